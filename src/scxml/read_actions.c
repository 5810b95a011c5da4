/* Executable content, <data> and <invoke>. */
#include "scxml/reader.h"

/* Reads siblings from `*at` on, up to the next part of an <if>, where it leaves `*at`. */
static action_list read_run(scxml_reader *self, const xml_node **at)
{
    const xml_node *first = *at;
    uint32_t count = 0;
    for (; *at && !imp_is_listed((*at)->name.local, "elseif else");
         *at = imp_next_element((*at)->next)) {
        count++;
    }
    action *items = ARENA_ARRAY(self->kept, action, count);
    for (uint32_t i = 0; i < count; i++, first = imp_next_element(first->next)) {
        imp_read_action(self, first, &items[i]);
    }
    return (action_list){items, count};
}

action_list imp_read_actions(scxml_reader *self, const xml_node *element)
{
    const xml_node *first = element ? imp_next_element(element->first_child) : NULL;
    return read_run(self, &first);
}

static void read_if(scxml_reader *self, const xml_node *element, action *out)
{
    uint32_t count = 1 + imp_count_children(element, "elseif else");
    action *branch = ARENA_ARRAY(self->kept, action, count);
    out->body = (action_list){branch, count};
    for (const xml_node *head = element; head; branch++) {
        *branch = (action){.kind = ACTION_BRANCH, .where = head->where};
        branch->value = is_named(head, "else") ? NULL : imp_read_condition(self, head);
        head = imp_next_element(head == element ? head->first_child : head->next);
        branch->body = read_run(self, &head);
    }
}

static void read_foreach(scxml_reader *self, const xml_node *element, action *out)
{
    scxml_code loop = {.role = CODE_LOOP,
                       .element = element,
                       .source = imp_read_source_code(self, element, "array"),
                       .second = attribute_of(element, "item"),
                       .counter = attribute_of(element, "index")};
    out->place = loop.item = imp_new_expression(self, loop.second);
    out->counter = imp_new_expression(self, loop.counter);
    out->value = imp_read_code(self, loop);
    out->body = imp_read_actions(self, element);
}

static void read_store(scxml_reader *self, const xml_node *element, action *out)
{
    bool is_data = out->kind == ACTION_DATA;
    const xml_text *computed = imp_read_source_code(self, element, "expr");
    const xml_text *literal = imp_read_literal_value(self, element);
    out->value = imp_new_expression(self, computed);
    out->literal = literal ? imp_arena_string(self->kept, literal->bytes) : NULL;
    out->place = imp_read_code(
        self, (scxml_code){.role = is_data ? CODE_DATA : CODE_ASSIGN,
                           .element = element,
                           .source = attribute_of(element, is_data ? "id" : "location"),
                           .second = computed ? computed : literal});
}

static void read_script(scxml_reader *self, const xml_node *element, action *out)
{
    const xml_text *src = attribute_of(element, "src");
    const xml_text *source = src ? imp_read_src(self, src) : imp_read_inner_text(self, element);
    if (source && !is_blank(source->bytes)) {
        out->value = imp_read_code(
            self, (scxml_code){.role = CODE_SCRIPT, .element = element, .source = source});
    } else {
        out->kind = ACTION_BLOCK;
    }
}

static void read_send(scxml_reader *self, const xml_node *element, action *out)
{
    send_spec *send = ARENA_NEW(self->kept, send_spec);
    send->event = imp_read_text_value(self, element, "event");
    send->target = imp_read_text_value(self, element, "target");
    send->type = imp_read_text_value(self, element, "type");
    send->delay = imp_read_text_value(self, element, "delay");
    send->id = imp_read_attribute(self, element, "id");
    send->id_location = imp_read_expression(self, CODE_ID_PLACE, element, "idlocation");
    imp_read_event_content(self, element, &send->content);
    out->send = send;
}

static void read_raise(scxml_reader *self, const xml_node *element, action *out)
{
    out->name.literal = imp_read_attribute(self, element, "event");
}

static void read_log(scxml_reader *self, const xml_node *element, action *out)
{
    out->name.literal = imp_read_attribute(self, element, "label");
    out->value = imp_read_expression(self, CODE_LOG, element, "expr");
}

static void read_cancel(scxml_reader *self, const xml_node *element, action *out)
{
    out->name = imp_read_text_value(self, element, "sendid");
}

static void read_block(scxml_reader *self, const xml_node *element, action *out)
{
    out->body = imp_read_actions(self, element);
}

static const struct {
    const char *name;
    action_kind kind;
    void (*read)(scxml_reader *self, const xml_node *element, action *out);
} forms[] = {
    {"onentry", ACTION_BLOCK, read_block},
    {"onexit", ACTION_BLOCK, read_block},
    {"script", ACTION_SCRIPT, read_script},
    {"data", ACTION_DATA, read_store},
    {"assign", ACTION_ASSIGN, read_store},
    {"raise", ACTION_RAISE, read_raise},
    {"log", ACTION_LOG, read_log},
    {"if", ACTION_IF, read_if},
    {"foreach", ACTION_FOREACH, read_foreach},
    {"send", ACTION_SEND, read_send},
    {"cancel", ACTION_CANCEL, read_cancel},
};

void imp_read_action(scxml_reader *self, const xml_node *element, action *out)
{
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (is_named(element, forms[i].name)) {
            *out = (action){.kind = forms[i].kind, .where = element->where};
            forms[i].read(self, element, out);
        }
    }
}

static void read_steps(scxml_reader *self, const xml_node *element, invoke_spec *out)
{
    const xml_node *content = imp_find_child(element, "content");
    const xml_text *src = attribute_of(element, "src");
    if (!src && !(content && imp_has_content(content))) {
        self->host->error(self->host, element->where,
                          "an <invoke> of the type 'impel' needs steps, in <content> or by 'src'",
                          NULL, NULL);
        return;
    }
    const xml_text *steps = src ? imp_read_src(self, src) : imp_read_inner_text(self, content);
    (void)imp_read_code(
        self, (scxml_code){.role = CODE_STEPS, .element = element, .source = steps, .invoke = out});
}

/* What `src` means for another type is unknown, and invoking it is an error at run time. */
static bool may_start_chart(const invoke_spec *invoke)
{
    return !invoke->type.literal ||
           imp_is_listed(invoke->type.literal,
                         "scxml http://www.w3.org/TR/scxml/ http://www.w3.org/TR/scxml");
}

static void read_invoked_chart(scxml_reader *self, const xml_node *element, invoke_spec *out)
{
    const xml_node *content = imp_find_child(element, "content");
    scxml_invocation call = {out, attribute_of(element, "src"), NULL};
    if (content) {
        out->document = imp_read_expression(self, CODE_STRING, content, "expr");
        call.inline_chart = imp_chart_in(content);
    }
    if (!may_start_chart(out)) {
        return;
    }
    if (content && !call.inline_chart && imp_has_content(content)) {
        self->host->error(self->host, content->where,
                          "expected an <scxml> in here; for steps of ABL, write type=\"impel\"",
                          NULL, NULL);
    }
    NOTE(self, &self->chart->invocations, call);
}

void imp_read_invoke(scxml_reader *self, const xml_node *element, invoke_spec *out)
{
    const char *forwards = imp_read_attribute(self, element, "autoforward");
    out->where = element->where;
    out->forwards = forwards && strcmp(forwards, "true") == 0;
    out->type = imp_read_text_value(self, element, "type");
    out->id = imp_read_attribute(self, element, "id");
    out->id_location = imp_read_expression(self, CODE_ID_PLACE, element, "idlocation");
    imp_read_params(self, element, &out->arguments);
    if (out->type.literal && strcmp(out->type.literal, "impel") == 0) {
        read_steps(self, element, out);
    } else {
        out->source = imp_read_text_value(self, element, "src");
        read_invoked_chart(self, element, out);
    }
    const xml_node *finalize = imp_find_child(element, "finalize");
    out->finalize = imp_read_actions(self, finalize);
    out->copies_back = finalize && out->finalize.count == 0;
}
