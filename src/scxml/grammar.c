#include "scxml/grammar.h"

#define SCXML_NAMESPACE "http://www.w3.org/2005/07/scxml"
#define XINCLUDE_NAMESPACE "http://www.w3.org/2001/XInclude"

#define ACTIONS "raise if foreach log assign script send cancel"
#define STATE_PARTS "onentry onexit transition state parallel history datamodel invoke"

/* Each member is a list of words, or NULL for none. */
typedef struct rule {
    const char *name;
    const char *attributes, *required;
    const char *exclusive; /* pairs of attributes */
    const char *children;  /* NULL if it holds a value, which may be any XML */
    const char *single;    /* children that may come only once */
    const char *extension; /* its attribute in Impel's namespace */
} rule;

static const rule rules[] = {
    {.name = "scxml",
     .attributes = "initial initialstate name version datamodel binding",
     .children = "state parallel final initial datamodel script",
     .single = "initial"},
    {.name = "state",
     .attributes = "id initial initialstate",
     .children = STATE_PARTS " initial final",
     .single = "initial"},
    {.name = "parallel", .attributes = "id", .children = STATE_PARTS},
    {.name = "final",
     .attributes = "id",
     .children = "onentry onexit donedata",
     .single = "donedata",
     .extension = "fails"},
    {.name = "initial", .attributes = "id", .children = "transition", .single = "transition"},
    {.name = "history", .attributes = "id type", .children = "transition", .single = "transition"},
    {.name = "transition", .attributes = "event cond target type", .children = ACTIONS},
    {.name = "onentry", .children = ACTIONS},
    {.name = "onexit", .children = ACTIONS},
    {.name = "datamodel", .children = "data"},
    {.name = "data",
     .attributes = "id src expr",
     .required = "id",
     .exclusive = "src expr",
     .extension = "type"},
    {.name = "donedata", .children = "content param", .single = "content"},
    {.name = "content", .attributes = "expr"},
    {.name = "param",
     .attributes = "name expr location",
     .required = "name",
     .exclusive = "expr location",
     .children = ""},
    {.name = "invoke",
     .attributes = "type typeexpr src srcexpr id idlocation namelist autoforward",
     .exclusive = "type typeexpr src srcexpr id idlocation",
     .children = "content param finalize",
     .single = "content finalize"},
    {.name = "finalize", .children = ACTIONS},
    {.name = "raise", .attributes = "event", .required = "event", .children = ""},
    {.name = "if", .attributes = "cond", .required = "cond", .children = ACTIONS " elseif else"},
    {.name = "elseif", .attributes = "cond", .required = "cond", .children = ""},
    {.name = "else", .children = ""},
    {.name = "foreach",
     .attributes = "array item index",
     .required = "array item",
     .children = ACTIONS},
    {.name = "log", .attributes = "label expr", .children = ""},
    {.name = "assign", .attributes = "location expr", .required = "location"},
    {.name = "script", .attributes = "src"},
    {.name = "send",
     .attributes = "event eventexpr target targetexpr type typeexpr id idlocation delay delayexpr "
                   "namelist",
     .exclusive = "event eventexpr target targetexpr type typeexpr id idlocation delay delayexpr",
     .children = "content param",
     .single = "content"},
    {.name = "cancel",
     .attributes = "sendid sendidexpr",
     .exclusive = "sendid sendidexpr",
     .children = ""},
};

static const struct {
    const char *element, *attribute, *values;
} choices[] = {
    {"scxml", "binding", "early late"},
    {"history", "type", "shallow deep"},
    {"transition", "type", "external internal"},
    {"invoke", "autoforward", "false true"},
};

typedef struct inspector {
    scxml_host *host;
    bool is_sound;
} inspector;

bool imp_is_listed(const char *word, const char *list)
{
    for (size_t length; list && (length = next_word(&list)); list += length) {
        if (strncmp(word, list, length) == 0 && !word[length]) {
            return true;
        }
    }
    return false;
}

static bool is_in_space(const xml_node *node, const char *space)
{
    return node->name.local && strcmp(node->name.space, space) == 0;
}

/* People leave the namespace out, or mistype it on the root. */
const xml_node *imp_next_element(const xml_node *node)
{
    while (node && !is_in_space(node, SCXML_NAMESPACE) && !is_in_space(node, "") &&
           !is_in_space(node, node->parent->name.space)) {
        node = node->next;
    }
    return node;
}

const xml_node *imp_find_child(const xml_node *element, const char *name)
{
    FOR_EACH_ELEMENT(child, element)
    {
        if (is_named(child, name)) {
            return child;
        }
    }
    return NULL;
}

bool imp_has_content(const xml_node *element)
{
    for (const xml_node *child = element->first_child; child; child = child->next) {
        if (child->name.local ? !is_editor_note(child) : !is_blank(child->text.bytes)) {
            return true;
        }
    }
    return false;
}

bool imp_is_declaration(const xml_node *node)
{
    return is_in_space(node, IMPEL_NAMESPACE) && is_named(node, "declare");
}

PRINTF_LIKE(2, 3)
static const char *words(const inspector *self, const char *format, ...)
{
    text message = {.allocator = &self->host->scratch->allocator};
    va_list arguments;
    va_start(arguments, format);
    imp_text_vprintf(&message, format, arguments);
    va_end(arguments);
    return imp_text_string(&message);
}

static void reject_word(inspector *self, location where, const char *message, const char *unknown,
                        const char *known)
{
    self->is_sound = false;
    self->host->error(self->host, where, message, unknown, known);
}

static void reject(inspector *self, location where, const char *message)
{
    reject_word(self, where, message, NULL, NULL);
}

/* Takes the next word of a list; NULL at its end. */
static const char *take_word(const inspector *self, const char **list)
{
    size_t length = *list ? next_word(list) : 0;
    if (length == 0) {
        return NULL;
    }
    *list += length;
    return imp_copy_text(&self->host->scratch->allocator, *list - length, length);
}

static const rule *rule_of(const xml_node *element)
{
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (is_named(element, rules[i].name)) {
            return &rules[i];
        }
    }
    return NULL;
}

static void warn_of_unknown_attributes(inspector *self, const xml_node *element, const rule *form)
{
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        const xml_attribute *each = &element->attributes[i];
        bool is_impel = strcmp(each->name.space, IMPEL_NAMESPACE) == 0;
        const char *known = is_impel ? form->extension : form->attributes;
        if ((is_impel || !*each->name.space) && !imp_is_listed(each->name.local, known)) {
            const char *message = words(self, "<%s> has no attribute '%s', so it is ignored",
                                        form->name, each->name.local);
            self->host->warn(self->host, each->where, message, each->name.local, known);
        }
    }
}

static void check_attributes(inspector *self, const xml_node *element, const rule *form)
{
    warn_of_unknown_attributes(self, element, form);
    for (const char *name, *list = form->required; (name = take_word(self, &list));) {
        if (!attribute_of(element, name)) {
            reject(self, element->where, words(self, "<%s> needs '%s'", form->name, name));
        }
    }
    for (const char *one, *list = form->exclusive; (one = take_word(self, &list));) {
        const char *other = take_word(self, &list);
        if (attribute_of(element, one) && attribute_of(element, other)) {
            reject(self, element->where,
                   words(self, "<%s> cannot have both '%s' and '%s'", form->name, one, other));
        }
    }
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const char *values = choices[i].values;
        const xml_text *given = attribute_of(element, choices[i].attribute);
        if (is_named(element, choices[i].element) && given &&
            !imp_is_listed(given->bytes, values)) {
            const char *first = take_word(self, &values);
            reject(self, given->anchors->where,
                   words(self, "'%s' is either '%s' or '%s'", choices[i].attribute, first,
                         values + 1));
        }
    }
}

static void forbid_with(inspector *self, const xml_node *element, const char *attributes,
                        const char *what)
{
    for (const char *name; (name = take_word(self, &attributes));) {
        if (attribute_of(element, name)) {
            reject(
                self, element->where,
                words(self, "<%s> cannot have both '%s' and %s", element->name.local, name, what));
        }
    }
}

static void require_either(inspector *self, const xml_node *element, const char *one,
                           const char *other)
{
    if (!attribute_of(element, one) && !attribute_of(element, other)) {
        reject(self, element->where,
               words(self, "<%s> needs '%s' or '%s'", element->name.local, one, other));
    }
}

/* The rules that the table cannot state. */
static void check_combinations(inspector *self, const xml_node *element, const rule *form)
{
    const xml_node *content = form->children ? imp_find_child(element, "content") : NULL;
    if (!form->children && imp_has_content(element)) {
        forbid_with(self, element, "src expr", "contents");
    } else if (content && is_named(element, "invoke")) {
        forbid_with(self, element, "src srcexpr", "<content>");
    } else if (content && imp_find_child(element, "param")) {
        reject(self, content->where,
               words(self, "<%s> cannot have both <param> and <content>", form->name));
    } else if (content) {
        forbid_with(self, element, "namelist", "<content>");
    } else if (is_named(element, "send")) {
        require_either(self, element, "event", "eventexpr");
    } else if (is_named(element, "cancel")) {
        require_either(self, element, "sendid", "sendidexpr");
    } else if (is_named(element, "param")) {
        require_either(self, element, "expr", "location");
    } else if (is_named(element, "transition") &&
               imp_is_listed(element->parent->name.local, "initial history") &&
               (attribute_of(element, "cond") || !attribute_of(element, "target"))) {
        reject(self, element->where,
               words(self, "the transition in <%s> needs a 'target', and cannot have a 'cond'",
                     element->parent->name.local));
    } else if (is_named(element, "else")) {
        for (const xml_node *at = element; (at = imp_next_element(at->next));) {
            if (imp_is_listed(at->name.local, "elseif else")) {
                reject(self, at->where, words(self, "<%s> cannot follow <else>", at->name.local));
                break;
            }
        }
    }
}

static void check_foreign(inspector *self, const xml_node *node)
{
    if (is_in_space(node, XINCLUDE_NAMESPACE)) {
        self->host->warn(self->host, node->where, "XInclude is not supported, so this is ignored",
                         NULL, NULL);
    } else if (imp_is_declaration(node) && !is_named(node->parent, "scxml")) {
        reject(self, node->where, "declarations belong directly in <scxml>");
    } else if (is_in_space(node, IMPEL_NAMESPACE) && !imp_is_declaration(node)) {
        reject(self, node->where, "the only element of '" IMPEL_NAMESPACE "' is <declare>");
    }
}

static void check_element(inspector *self, const xml_node *element, const rule *form);

static void check_children(inspector *self, const xml_node *element, const rule *form)
{
    for (const xml_node *child = element->first_child; child; child = child->next) {
        check_foreign(self, child);
    }
    uint32_t seen = 0;
    FOR_EACH_ELEMENT(child, element)
    {
        const char *name = child->name.local;
        const rule *inner = rule_of(child);
        if (!inner) {
            reject_word(self, child->where, words(self, "SCXML has no element <%s>", name), name,
                        form->children);
        } else if (!imp_is_listed(name, form->children)) {
            reject(self, child->where, words(self, "<%s> cannot be in <%s>", name, form->name));
        } else if (seen >> (inner - rules) & 1 && imp_is_listed(name, form->single)) {
            reject(self, child->where, words(self, "<%s> has only one <%s>", form->name, name));
        } else {
            seen |= 1U << (inner - rules);
            check_element(self, child, inner);
        }
    }
}

static void check_element(inspector *self, const xml_node *element, const rule *form)
{
    check_attributes(self, element, form);
    check_combinations(self, element, form);
    if (form->children) {
        check_children(self, element, form);
    }
}

bool imp_check_grammar(scxml_host *host, const xml_node *root)
{
    inspector self = {host, true};
    if (is_named(root, "scxml")) {
        check_element(&self, root, rule_of(root));
    } else {
        reject(&self, root->where,
               words(&self, "expected a chart, which is an <scxml>, found <%s>", root->name.local));
    }
    return self.is_sound;
}
