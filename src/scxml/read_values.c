/* Attributes, expressions, and the data that events carry. */
#include "scxml/reader.h"

uint32_t imp_count_children(const xml_node *element, const char *names)
{
    uint32_t count = 0;
    FOR_EACH_ELEMENT(child, element)
    {
        count += imp_is_listed(child->name.local, names);
    }
    return count;
}

state_refs imp_read_words(scxml_reader *self, const xml_text *list)
{
    VEC(state_ref) words = {0};
    xml_cursor cursor = {.text = list};
    const char *at = list ? list->bytes : "";
    for (size_t length; (length = next_word(&at)); at += length) {
        state_ref word = {imp_copy_text(&self->kept->allocator, at, length),
                          imp_xml_locate(&cursor, (size_t)(at - list->bytes))};
        (void)VEC_PUSH(&self->kept->allocator, &words, word);
    }
    return (state_refs){words.items, (uint32_t)words.count};
}

static char *keep_trimmed(scxml_reader *self, const char *bytes)
{
    bytes += strspn(bytes, XML_BLANKS);
    return imp_copy_text(&self->kept->allocator, bytes, imp_trimmed_length(bytes));
}

const char *imp_read_attribute(scxml_reader *self, const xml_node *element, const char *name)
{
    const xml_text *value = attribute_of(element, name);
    return value ? keep_trimmed(self, value->bytes) : NULL;
}

const xml_text *imp_read_inner_text(scxml_reader *self, const xml_node *element)
{
    arena *scratch = self->host->scratch;
    text joined = {.allocator = &scratch->allocator};
    VEC(xml_anchor) anchors = {0};
    NOTE(self, &anchors, (xml_anchor){0, element->where});
    for (const xml_node *child = element->first_child; child; child = child->next) {
        for (uint32_t i = 0; i < child->text.anchor_count; i++) {
            xml_anchor anchor = child->text.anchors[i];
            anchor.offset += (uint32_t)joined.bytes.count;
            NOTE(self, &anchors, anchor);
        }
        imp_text_printf(&joined, "%s", child->name.local ? "" : child->text.bytes);
    }
    xml_text *result = ARENA_NEW(scratch, xml_text);
    *result = (xml_text){imp_text_string(&joined), anchors.items, (uint32_t)anchors.count};
    return result;
}

expression *imp_new_expression(scxml_reader *self, const xml_text *source)
{
    if (!source) {
        return NULL;
    }
    expression *made = ARENA_NEW(self->kept, expression);
    made->text = keep_trimmed(self, source->bytes);
    made->where = imp_xml_locate(&(xml_cursor){.text = source}, strspn(source->bytes, XML_BLANKS));
    return made;
}

expression *imp_read_code(scxml_reader *self, scxml_code code)
{
    if (!code.source) {
        return NULL;
    }
    code.compiled = imp_new_expression(self, code.source);
    NOTE(self, &self->chart->code, code);
    self->needs_language |= code.role != CODE_TEST && code.role != CODE_STEPS;
    return code.compiled;
}

/* XML turns the line ends in an attribute into spaces. Those that end a `//` comment are put back,
 * or it would swallow the rest. */
const xml_text *imp_read_source_code(scxml_reader *self, const xml_node *element, const char *name)
{
    const xml_text *value = attribute_of(element, name);
    if (!value || !strstr(value->bytes, "//")) {
        return value;
    }
    char *bytes = imp_arena_string(self->host->scratch, value->bytes);
    xml_cursor cursor = {.text = value};
    for (char *at = bytes; *at; at += *at != '\0') {
        if (*at == '"' || *at == '\'') {
            at += imp_quoted_length(at) + 1;
        } else if (at[0] == '/' && at[1] == '/') {
            uint32_t line = imp_xml_locate(&cursor, (size_t)(at - bytes)).line;
            while (at[1] && *at != '\n' &&
                   imp_xml_locate(&cursor, (size_t)(at + 1 - bytes)).line == line) {
                at++;
            }
            *at = *at == ' ' ? '\n' : *at;
        }
    }
    xml_text *restored = ARENA_NEW(self->host->scratch, xml_text);
    *restored = (xml_text){bytes, value->anchors, value->anchor_count};
    return restored;
}

size_t imp_quoted_length(const char *quote)
{
    const char *at = quote + 1;
    while (*at && *at != '\n' && *at != *quote) {
        at += at[0] == '\\' && at[1] ? 2 : 1;
    }
    return (size_t)(at - quote - 1);
}

expression *imp_read_expression(scxml_reader *self, code_role role, const xml_node *element,
                                const char *attribute)
{
    return imp_read_code(self,
                         (scxml_code){.role = role,
                                      .element = element,
                                      .source = imp_read_source_code(self, element, attribute)});
}

/* The id in `In('id')`, `In("id")`, or `In(id)` if that is no variable. NULL for any other
 * condition. */
static const char *state_asked_for(scxml_reader *self, const char *condition)
{
    if (strncmp(condition, "In", 2) != 0) {
        return NULL;
    }
    const char *open = condition + 2 + strspn(condition + 2, XML_BLANKS);
    if (*open != '(' || open[strlen(open) - 1] != ')') {
        return NULL;
    }
    char *id = keep_trimmed(
        self, imp_copy_text(&self->host->scratch->allocator, open + 1, strlen(open) - 2));
    size_t length = strlen(id);
    if (length > 2 && strchr("'\"", id[0]) && id[length - 1] == id[0]) {
        id[length - 1] = '\0';
        id++;
    } else if (!imp_names_find(&self->state_ids, id) || imp_names_find(&self->data_ids, id)) {
        return NULL;
    }
    return *id && !strpbrk(id, "'\"()\\") ? id : NULL;
}

expression *imp_read_condition(scxml_reader *self, const xml_node *element)
{
    expression *condition = imp_read_expression(self, CODE_TEST, element, "cond");
    const char *id = condition ? state_asked_for(self, condition->text) : NULL;
    if (id) {
        text usual = {.allocator = &self->kept->allocator};
        imp_text_printf(&usual, "In('%s')", id);
        condition->text = imp_text_string(&usual);
    } else if (condition) {
        self->needs_language = true;
        if (self->is_null) {
            self->host->warn(self->host, condition->where,
                             "the only condition of the null data model is In('id'), so this one "
                             "is an error.execution",
                             NULL, NULL);
        }
    }
    return condition;
}

text_value imp_read_text_value(scxml_reader *self, const xml_node *element, const char *name)
{
    text twin = {.allocator = &self->host->scratch->allocator};
    imp_text_printf(&twin, "%sexpr", name);
    code_role role = strcmp(name, "delay") == 0 ? CODE_DELAY : CODE_STRING;
    return (text_value){imp_read_attribute(self, element, name),
                        imp_read_expression(self, role, element, imp_text_string(&twin))};
}

const xml_node *imp_chart_in(const xml_node *element)
{
    for (const xml_node *child = element->first_child; child; child = child->next) {
        if (child->name.local && is_named(child, "scxml")) {
            return child;
        }
    }
    return NULL;
}

static bool is_markup(const xml_node *node)
{
    return node->name.local && !is_editor_note(node);
}

/* NULL if there is only text in it. */
static const char *write_markup(scxml_reader *self, const xml_node *element)
{
    text markup = {.allocator = &self->host->scratch->allocator};
    bool has_markup = false;
    for (const xml_node *child = element->first_child; child; child = child->next) {
        has_markup |= is_markup(child);
        if (!is_editor_note(child)) {
            imp_xml_write(&markup, child);
        }
    }
    return has_markup ? keep_trimmed(self, imp_text_string(&markup)) : NULL;
}

const xml_text *imp_read_src(scxml_reader *self, const xml_text *src)
{
    const xml_text *read = self->host->read(self->host, src);
    if (read) {
        NOTE(self, &self->chart->files, read);
    }
    return read;
}

const xml_text *imp_read_literal_value(scxml_reader *self, const xml_node *element)
{
    const xml_text *src = attribute_of(element, "src");
    const xml_text *value = NULL;
    if (src) {
        value = imp_read_src(self, src);
    } else if (imp_has_content(element)) {
        const char *markup = write_markup(self, element);
        value = markup ? imp_xml_text_at(self->host->scratch, markup, element->where)
                       : imp_read_inner_text(self, element);
    }
    if (value && (src || imp_chart_in(element))) {
        NOTE(self, &self->chart->values, (scxml_value){value->bytes, imp_chart_in(element), src});
    }
    return value;
}

static void read_field(scxml_reader *self, const xml_node *element, const xml_text *source,
                       event_field *out)
{
    out->value = imp_read_code(
        self, (scxml_code){.role = CODE_FIELD, .element = element, .source = source, .field = out});
}

void imp_read_params(scxml_reader *self, const xml_node *element, event_content *out)
{
    state_refs names = imp_read_words(self, attribute_of(element, "namelist"));
    out->field_count = names.count + imp_count_children(element, "param");
    event_field *field = ARENA_ARRAY(self->kept, event_field, out->field_count);
    out->fields = field;
    for (const state_ref *each = names.items; field < out->fields + names.count; each++) {
        *field = (event_field){.name = each->name, .is_location = true};
        read_field(self, element, imp_xml_text_at(self->host->scratch, each->name, each->where),
                   field++);
    }
    FOR_EACH_ELEMENT(child, element)
    {
        if (is_named(child, "param")) {
            bool is_location = !attribute_of(child, "expr");
            *field = (event_field){.name = imp_read_attribute(self, child, "name"),
                                   .is_location = is_location};
            read_field(self, child,
                       imp_read_source_code(self, child, is_location ? "location" : "expr"),
                       field++);
        }
    }
}

void imp_read_event_content(scxml_reader *self, const xml_node *element, event_content *out)
{
    imp_read_params(self, element, out);
    const xml_node *content = imp_find_child(element, "content");
    if (content) {
        read_field(self, content, imp_read_source_code(self, content, "expr"), &out->computed);
        const xml_text *value = imp_read_literal_value(self, content);
        out->literal = value ? imp_arena_string(self->kept, value->bytes) : NULL;
    }
}
