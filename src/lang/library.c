/* The classes that are built in, and finding their methods. */
#include "lang/library.h"

#include <float.h>

static const char *const receivers[TYPE_STRUCT + 1] = {
    [TYPE_BOOLEAN] = "a boolean", [TYPE_BYTE] = "a number",   [TYPE_SHORT] = "a number",
    [TYPE_CHAR] = "a char",       [TYPE_INT] = "a number",    [TYPE_LONG] = "a number",
    [TYPE_FLOAT] = "a number",    [TYPE_DOUBLE] = "a number", [TYPE_STRING] = "a String",
    [TYPE_AGENT] = "an agent",    [TYPE_RANDOM] = "a Random", [TYPE_MEMORY] = "a memory",
    [TYPE_LIST] = "a List",       [TYPE_ARRAY] = "an array",
};

static const struct {
    const char *owner, *name;
    type_tag type;
    cell value;
} constants[] = {
    {"Math", "PI", TYPE_DOUBLE, {.d = 3.141592653589793}},
    {"Math", "E", TYPE_DOUBLE, {.d = 2.718281828459045}},
    {"Integer", "MAX_VALUE", TYPE_INT, {.i = INT32_MAX}},
    {"Integer", "MIN_VALUE", TYPE_INT, {.i = INT32_MIN}},
    {"Long", "MAX_VALUE", TYPE_LONG, {.i = INT64_MAX}},
    {"Long", "MIN_VALUE", TYPE_LONG, {.i = INT64_MIN}},
    {"Byte", "MAX_VALUE", TYPE_BYTE, {.i = INT8_MAX}},
    {"Byte", "MIN_VALUE", TYPE_BYTE, {.i = INT8_MIN}},
    {"Short", "MAX_VALUE", TYPE_SHORT, {.i = INT16_MAX}},
    {"Short", "MIN_VALUE", TYPE_SHORT, {.i = INT16_MIN}},
    {"Boolean", "TRUE", TYPE_BOOLEAN, {.i = true}},
    {"Boolean", "FALSE", TYPE_BOOLEAN, {.i = false}},
    {"Float", "NaN", TYPE_FLOAT, {.d = NAN}},
    {"Float", "POSITIVE_INFINITY", TYPE_FLOAT, {.d = INFINITY}},
    {"Float", "NEGATIVE_INFINITY", TYPE_FLOAT, {.d = -INFINITY}},
    {"Double", "NaN", TYPE_DOUBLE, {.d = NAN}},
    {"Double", "POSITIVE_INFINITY", TYPE_DOUBLE, {.d = INFINITY}},
    {"Double", "NEGATIVE_INFINITY", TYPE_DOUBLE, {.d = -INFINITY}},
    {"Float", "MAX_VALUE", TYPE_FLOAT, {.d = FLT_MAX}},
    {"Float", "MIN_VALUE", TYPE_FLOAT, {.d = 0x1p-149}},
    {"Double", "MAX_VALUE", TYPE_DOUBLE, {.d = DBL_MAX}},
    {"Double", "MIN_VALUE", TYPE_DOUBLE, {.d = 0x1p-1074}},
};

static const char *const classes[] = {
    "Arrays", "BehavingEntity", "Boolean", "Byte",          "Character", "Collections",
    "Double", "Float",          "Group",   "Integer",       "Long",      "Math",
    "Short",  "String",         "System",  "WorkingMemory",
};

/* Whether it is `java.lang` or the like, as far as can be told. */
static bool is_package(checker *c, const expr_node *node)
{
    while (node->kind == EXPR_MEMBER) {
        node = node->subject;
    }
    return node->kind == EXPR_NAME && !imp_find_variable(c, node->token->text) &&
           (token_is(node->token, "java") || token_is(node->token, "abl") ||
            token_is(node->token, "wm"));
}

const char *imp_library_class(checker *c, const expr_node *node)
{
    const char *name = node->token->text;
    if (node->kind == EXPR_MEMBER && (same_name(name, "out") || same_name(name, "err"))) {
        const char *owner = imp_library_class(c, node->subject);
        return owner && same_name(owner, "System") ? "System.out" : NULL;
    }
    if (!is_among(name, classes, COUNT_OF(classes))) {
        return NULL;
    }
    bool is_class = node->kind == EXPR_NAME
                        ? !imp_find_variable(c, name) && !imp_names_find(&c->types, name)
                        : node->kind == EXPR_MEMBER && is_package(c, node->subject);
    return is_class ? name : NULL;
}

void imp_guess_library_class(guess *spelling)
{
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        imp_guess_name(spelling, classes[i]);
    }
}

static bool is_static(const method *self)
{
    return same_name(self->owner, "System.out") ||
           is_among(self->owner, classes, COUNT_OF(classes));
}

static bool is_memory_method(const method *self)
{
    return same_name(self->owner, receivers[TYPE_MEMORY]);
}

const char *imp_library_owner(const checker *c, const char *name)
{
    const method *each;
    for (size_t i = 0; (each = imp_library_method(i)); i++) {
        if (same_name(each->name, name) && is_memory_method(each)) {
            return c->entity && !c->within ? "this" : "BehavingEntity.getBehavingEntity()";
        }
        if (same_name(each->name, name) && is_static(each)) {
            return each->owner;
        }
    }
    return NULL;
}

term *imp_library_constant(checker *c, const char *owner, const token *name)
{
    guess spelling = {.written = name->text};
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        if (!same_name(constants[i].owner, owner)) {
            continue;
        }
        if (token_is(name, constants[i].name)) {
            return imp_constant(c, imp_type(constants[i].type), constants[i].value, name->where);
        }
        imp_guess_name(&spelling, constants[i].name);
    }
    if (same_name(owner, "System")) {
        imp_guess_name(&spelling, "out");
    }
    imp_error(c->log, name->where, "%s has no %sconstant '%s'%s", owner,
              spelling.nearest ? "" : "supported ", name->text,
              imp_did_you_mean(c->scratch, &spelling));
    return imp_invalid(c);
}

static size_t parameter_count(const method *self)
{
    size_t count = 0;
    while (count < MOST_PARAMETERS && self->parameters[count] != TYPE_VOID) {
        count++;
    }
    return count;
}

static bool fits(const method *self, const term_list *arguments)
{
    bool all_fit = arguments->count == parameter_count(self);
    for (size_t i = 0; all_fit && i < arguments->count; i++) {
        const data_type *type = arguments->items[i]->type;
        all_fit =
            type->tag == self->parameters[i] || imp_widens(type, imp_type(self->parameters[i]));
    }
    return all_fit;
}

static term *invoke(checker *c, const method *called, term *receiver, const expr_node *node,
                    const term_list *arguments)
{
    invocation call = {
        .method = called, .node = node, .values = {receiver}, .count = receiver != NULL};
    for (size_t i = 0; i < arguments->count; i++) {
        term *value = arguments->items[i];
        if (is_invalid(value->type)) {
            return value;
        }
        if (is_memory_method(called) && called->detail == BUILTIN_ADD_WME) {
            imp_note_in_own_memory(value->type);
        }
        type_tag wanted = called->parameters[i];
        call.values[call.count++] =
            wanted == ANYTHING || (wanted == TYPE_ARRAY && value->type->element)
                ? value
                : imp_convert(c, value, imp_type(wanted));
    }
    return called->make(c, &call);
}

static const char *describe(type_tag parameter)
{
    if (parameter == ANYTHING) {
        return "a value";
    }
    return parameter == TYPE_DOUBLE ? "a number" : imp_type(parameter)->name;
}

static void reject_arguments(checker *c, const method *nearest, const token *name,
                             const term_list *arguments)
{
    size_t count = parameter_count(nearest);
    if (count > 0 && count == arguments->count && nearest->parameters[count - 1] == TYPE_WME &&
        arguments->items[count - 1]->type->tag == TYPE_EVENT) {
        imp_error(c->log, name->where, "an event is never in a memory; use 'send' or 'broadcast'");
        return;
    }
    text wanted = {.allocator = &c->scratch->allocator};
    for (size_t i = 0; i < count; i++) {
        imp_text_printf(&wanted, "%s%s", i > 0 ? ", " : "", describe(nearest->parameters[i]));
    }
    imp_error(c->log, name->where, "'%s' takes (%s), not %s", name->text, imp_text_string(&wanted),
              imp_signature(c, "", arguments));
}

/* The method as this class or this receiver has it; with no name if it has not. */
static method as_seen_from(method self, const char *owner, const term *receiver)
{
    if (receiver && same_name(self.owner, "anything") && !is_invalid(receiver->type)) {
        return self;
    }
    owner = receiver ? receivers[receiver->type->tag] : owner;
    if (owner && is_memory_method(&self) && same_name(owner, "WorkingMemory")) {
        self.parameters[1] = self.parameters[0];
        self.parameters[0] = TYPE_STRING;
        return self;
    }
    bool is_agents_memory = is_memory_method(&self) && owner == receivers[TYPE_AGENT];
    return is_agents_memory || (owner && same_name(self.owner, owner)) ? self : (method){0};
}

void imp_guess_library_method(guess *spelling, const char *owner, const term *receiver)
{
    const method *each;
    for (size_t i = 0; (each = imp_library_method(i)); i++) {
        if (as_seen_from(*each, owner, receiver).name) {
            imp_guess_name(spelling, each->name);
        }
    }
}

term *imp_library_call(checker *c, const char *owner, term *receiver, const expr_node *call,
                       const term_list *arguments)
{
    method nearest = {0};
    const method *row;
    for (size_t i = 0; (row = imp_library_method(i)); i++) {
        method each =
            token_is(call->token, row->name) ? as_seen_from(*row, owner, receiver) : (method){0};
        if (!each.name) {
            continue;
        }
        if (fits(&each, arguments)) {
            return invoke(c, &each, receiver, call, arguments);
        }
        if (!nearest.name || parameter_count(&nearest) != arguments->count ||
            parameter_count(&each) == arguments->count) {
            nearest = each;
        }
    }
    if (!nearest.name) {
        return NULL;
    }
    reject_arguments(c, &nearest, call->token, arguments);
    return imp_invalid(c);
}

term *imp_chart_call(checker *c, const expr_node *call, const term_list *arguments)
{
    term *made = imp_library_call(c, "a chart", NULL, call, arguments);
    bool only_asks = token_is(call->token, "In");
    if (made && c->chart_code < (only_asks ? IN_CHART_GUARD : IN_CHART_ACTION)) {
        imp_error(c->log, call->token->where, "'%s' is only for the %s of a chart",
                  call->token->text, only_asks ? "guards and actions" : "actions");
    }
    return made;
}
