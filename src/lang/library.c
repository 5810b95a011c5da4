/* The classes and methods that are built in. */
#include "lang/checker.h"

#include "lang/reflection.h"

#include <float.h>

enum { MOST_PARAMETERS = 2 };

/* A call that fits a method. The receiver, if there is one, is the first of the values. */
typedef struct invocation {
    const struct method *method;
    const expr_node *node;
    term *values[MOST_PARAMETERS + 1];
    size_t count;
} invocation;

typedef struct method {
    const char *owner; /* the class of a static method, or else one of the `receivers` */
    const char *name;
    type_tag parameters[MOST_PARAMETERS]; /* TYPE_VOID ends them */
    type_tag result;
    int detail; /* for `make`: an opcode, a builtin or a request */
    term *(*make)(checker *c, invocation *call);
} method;

static const char *const receivers[TYPE_STRUCT + 1] = {
    [TYPE_STRING] = "a String", [TYPE_AGENT] = "an agent", [TYPE_RANDOM] = "a Random",
    [TYPE_MEMORY] = "a memory", [TYPE_WME] = "a WME",      [TYPE_EVENT] = "an event",
    [TYPE_WME_LIST] = "a list",
};

/* As a parameter, it takes a value of any type. */
#define ANYTHING TYPE_INVALID

static term *operation(checker *c, invocation *call)
{
    const method *called = call->method;
    return imp_operation(c, (opcode)called->detail, imp_type(called->result), call->values[0],
                         call->values[1]);
}

static term *rounding(checker *c, invocation *call)
{
    term *rounded = imp_operation(c, OP_ROUND, imp_type(TYPE_DOUBLE), call->values[0], NULL);
    return imp_convert(c, rounded, imp_type(call->method->result));
}

static term *plain(checker *c, invocation *call)
{
    const method *called = call->method;
    term *made =
        imp_builtin(c, (uint32_t)called->detail, called->result, call->node->token->where, NULL);
    for (size_t i = 0; i < call->count; i++) {
        imp_attach(c, made, call->values[i]);
    }
    return made;
}

static term *printing(checker *c, invocation *call)
{
    call->values[0] = call->count > 0 ? imp_join_texts(c, call->values, 1)
                                      : imp_string(c, string_of(""), call->node->start);
    call->count = 1;
    return plain(c, call);
}

/* No role stands for all of them. */
static term *for_all_roles(checker *c, invocation *call)
{
    call->values[1] = call->values[0];
    call->values[0] = imp_constant(c, imp_type(TYPE_STRING), int_cell(0), call->node->start);
    call->count++;
    return plain(c, call);
}

static term *unchanged(checker *c, invocation *call)
{
    return imp_retype(c, call->values[0], imp_type(call->method->result));
}

static term *emptiness(checker *c, invocation *call)
{
    term *zero = imp_constant(c, imp_type(TYPE_INT), int_cell(0), call->node->start);
    return imp_comparison(c, OP_JUMP_EQUAL, false, call->values[0], zero);
}

/* The memory of an agent, or the one of a name. */
static term *memory_of(checker *c, term *owner, location where)
{
    term *memory = imp_term(c, TERM_INSTRUCTION, imp_type(TYPE_MEMORY), where);
    if (owner->op == OP_BUILTIN && owner->index == BUILTIN_THIS_AGENT) {
        memory->op = OP_OWN_MEMORY;
    } else if (owner->string.bytes && strlen(owner->string.bytes) == owner->string.length) {
        memory->op = OP_NAMED_MEMORY;
        memory->index = imp_pool_index(&c->memory_names, owner->string);
    } else {
        bool is_agent = owner->type->tag == TYPE_AGENT;
        return imp_builtin(c, is_agent ? BUILTIN_MEMORY_OF_AGENT : BUILTIN_MEMORY_BY_NAME,
                           TYPE_MEMORY, where, owner);
    }
    return memory;
}

static void require_loose(checker *c, const data_type *type, location where)
{
    if (imp_is_reflection_of(type, "StepWME") || imp_is_reflection_of(type, "BehaviorWME")) {
        imp_error(c->log, where,
                  "steps and behaviors come and go with the tree; end a step with 'succeed()' or "
                  "'fail()'");
    }
}

static term *on_memory(checker *c, invocation *call)
{
    require_loose(c, call->values[1]->type, call->node->token->where);
    call->values[0] = memory_of(c, call->values[0], call->node->token->where);
    return plain(c, call);
}

/* The last argument names a type. */
static term *on_type(checker *c, invocation *call)
{
    const char *name = call->values[1]->string.bytes;
    location where = call->node->operands.items[call->node->operands.count - 1]->start;
    if (!name) {
        imp_error(c->log, where, "the name of the type must be a constant String");
        return imp_invalid(c);
    }
    const char *last_dot = strrchr(name, '.');
    const data_type *type = imp_resolve_wme_type(c, last_dot ? last_dot + 1 : name, where);
    if (type->tag == TYPE_EVENT) {
        imp_error(c->log, where, "'%s' is an event, and events are never in a memory", type->name);
    }
    if (type->tag != TYPE_WME) {
        return imp_invalid(c);
    }
    if (call->method->detail == BUILTIN_DELETE_ALL) {
        require_loose(c, type, where);
    }
    call->values[1] = imp_constant(c, imp_type(TYPE_INT), int_cell(type->record->index), where);
    return on_memory(c, call);
}

/* Of the overloads that fit a call, the first is taken. */
static const method methods[] = {
    {"Math", "abs", {TYPE_INT}, TYPE_INT, OP_ABS_INT, operation},
    {"Math", "abs", {TYPE_LONG}, TYPE_LONG, OP_ABS_LONG, operation},
    {"Math", "abs", {TYPE_FLOAT}, TYPE_FLOAT, OP_ABS_REAL, operation},
    {"Math", "abs", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_ABS_REAL, operation},
    {"Math", "min", {TYPE_INT, TYPE_INT}, TYPE_INT, OP_MIN, operation},
    {"Math", "min", {TYPE_LONG, TYPE_LONG}, TYPE_LONG, OP_MIN, operation},
    {"Math", "min", {TYPE_FLOAT, TYPE_FLOAT}, TYPE_FLOAT, OP_MIN_REAL, operation},
    {"Math", "min", {TYPE_DOUBLE, TYPE_DOUBLE}, TYPE_DOUBLE, OP_MIN_REAL, operation},
    {"Math", "max", {TYPE_INT, TYPE_INT}, TYPE_INT, OP_MAX, operation},
    {"Math", "max", {TYPE_LONG, TYPE_LONG}, TYPE_LONG, OP_MAX, operation},
    {"Math", "max", {TYPE_FLOAT, TYPE_FLOAT}, TYPE_FLOAT, OP_MAX_REAL, operation},
    {"Math", "max", {TYPE_DOUBLE, TYPE_DOUBLE}, TYPE_DOUBLE, OP_MAX_REAL, operation},
    {"Math", "round", {TYPE_FLOAT}, TYPE_INT, 0, rounding},
    {"Math", "round", {TYPE_DOUBLE}, TYPE_LONG, 0, rounding},
    {"Math", "floor", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_FLOOR, operation},
    {"Math", "ceil", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_CEIL, operation},
    {"Math", "sqrt", {TYPE_DOUBLE}, TYPE_DOUBLE, OP_SQRT, operation},
    {"Math", "pow", {TYPE_DOUBLE, TYPE_DOUBLE}, TYPE_DOUBLE, OP_POWER, operation},
    {"Math", "random", {0}, TYPE_DOUBLE, BUILTIN_MATH_RANDOM, plain},

    {"System", "currentTimeMillis", {0}, TYPE_LONG, BUILTIN_TIME, plain},
    {"System.out", "print", {ANYTHING}, TYPE_VOID, BUILTIN_PRINT, printing},
    {"System.out", "println", {0}, TYPE_VOID, BUILTIN_PRINT_LINE, printing},
    {"System.out", "println", {ANYTHING}, TYPE_VOID, BUILTIN_PRINT_LINE, printing},

    {"a String", "length", {0}, TYPE_INT, BUILTIN_STRING_LENGTH, plain},
    {"a String", "equals", {TYPE_STRING}, TYPE_BOOLEAN, BUILTIN_STRING_EQUALS, plain},
    {"a WME", "equals", {TYPE_WME}, TYPE_BOOLEAN, BUILTIN_EQUALS, plain},
    {"an event", "equals", {TYPE_EVENT}, TYPE_BOOLEAN, BUILTIN_EQUALS, plain},

    {"a Random", "nextBoolean", {0}, TYPE_BOOLEAN, BUILTIN_NEXT_BOOLEAN, plain},
    {"a Random", "nextInt", {0}, TYPE_INT, BUILTIN_NEXT_INT, plain},
    {"a Random", "nextInt", {TYPE_INT}, TYPE_INT, BUILTIN_NEXT_INT_BELOW, plain},
    {"a Random", "nextLong", {0}, TYPE_LONG, BUILTIN_NEXT_LONG, plain},
    {"a Random", "nextFloat", {0}, TYPE_FLOAT, BUILTIN_NEXT_FLOAT, plain},
    {"a Random", "nextDouble", {0}, TYPE_DOUBLE, BUILTIN_NEXT_DOUBLE, plain},

    {"BehavingEntity", "getBehavingEntity", {0}, TYPE_AGENT, BUILTIN_THIS_AGENT, plain},
    {"BehavingEntity", "getBehavingEntity", {TYPE_STRING}, TYPE_AGENT, BUILTIN_FIND_AGENT, plain},
    {"BehavingEntity", "broadcast", {TYPE_EVENT}, TYPE_VOID, BUILTIN_BROADCAST, plain},
    {"an agent", "send", {TYPE_EVENT}, TYPE_VOID, BUILTIN_SEND, plain},

    {"Group", "role", {0}, TYPE_STRING, REQUEST_ROLE, plain},
    {"Group", "member", {TYPE_STRING}, TYPE_AGENT, REQUEST_MEMBER, plain},
    {"Group", "size", {0}, TYPE_INT, REQUEST_MEMBER_COUNT, for_all_roles},
    {"Group", "size", {TYPE_STRING}, TYPE_INT, REQUEST_MEMBER_COUNT, plain},
    {"Group", "commander", {0}, TYPE_AGENT, REQUEST_COMMANDER, plain},
    {"Group", "subordinate", {TYPE_INT}, TYPE_AGENT, REQUEST_SUBORDINATE, for_all_roles},
    {"Group", "subordinate", {TYPE_STRING, TYPE_INT}, TYPE_AGENT, REQUEST_SUBORDINATE, plain},
    {"Group", "subordinateCount", {0}, TYPE_INT, REQUEST_SUBORDINATE_COUNT, for_all_roles},
    {"Group", "subordinateCount", {TYPE_STRING}, TYPE_INT, REQUEST_SUBORDINATE_COUNT, plain},
    {"Group", "order", {TYPE_EVENT}, TYPE_VOID, REQUEST_ORDER, for_all_roles},
    {"Group", "order", {TYPE_STRING, TYPE_EVENT}, TYPE_VOID, REQUEST_ORDER, plain},
    {"Group", "report", {TYPE_EVENT}, TYPE_VOID, REQUEST_REPORT, plain},

    {"a chart", "In", {TYPE_STRING}, TYPE_BOOLEAN, REQUEST_IN_STATE, plain},
    {"a chart", "raise", {TYPE_EVENT}, TYPE_VOID, REQUEST_RAISE, plain},

    {"WorkingMemory", "lookupRegisteredMemory", {TYPE_STRING}, TYPE_MEMORY, 0, unchanged},
    {"a list", "size", {0}, TYPE_INT, 0, unchanged},
    {"a list", "isEmpty", {0}, TYPE_BOOLEAN, 0, emptiness},

    /* An agent has these too, as does the class, with the name of a memory first. */
    {"a memory", "addWME", {TYPE_WME}, TYPE_VOID, BUILTIN_ADD_WME, on_memory},
    {"a memory", "deleteWME", {TYPE_WME}, TYPE_VOID, BUILTIN_DELETE_WME, on_memory},
    {"a memory", "deleteAllWMEClass", {TYPE_STRING}, TYPE_VOID, BUILTIN_DELETE_ALL, on_type},
    {"a memory", "lookupWME", {TYPE_STRING}, TYPE_WME_LIST, BUILTIN_COUNT_WMES, on_type},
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
    {"Float", "MAX_VALUE", TYPE_FLOAT, {.d = FLT_MAX}},
    {"Float", "MIN_VALUE", TYPE_FLOAT, {.d = 0x1p-149}},
    {"Double", "MAX_VALUE", TYPE_DOUBLE, {.d = DBL_MAX}},
    {"Double", "MIN_VALUE", TYPE_DOUBLE, {.d = 0x1p-1074}},
};

static const char *const classes[] = {
    "BehavingEntity", "Double", "Float",  "Group",  "Integer",
    "Long",           "Math",   "String", "System", "WorkingMemory",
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

const char *imp_library_owner(const char *name)
{
    for (const method *each = methods; each < methods + COUNT_OF(methods); each++) {
        if (same_name(each->name, name) && is_memory_method(each)) {
            return "BehavingEntity.getBehavingEntity()";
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
        all_fit = imp_widens(arguments->items[i]->type, imp_type(self->parameters[i]));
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
        if (called->make == on_memory && called->detail == BUILTIN_ADD_WME) {
            imp_note_in_own_memory(value->type);
        }
        type_tag wanted = called->parameters[i];
        call.values[call.count++] =
            wanted == ANYTHING ? value : imp_convert(c, value, imp_type(wanted));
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
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (as_seen_from(methods[i], owner, receiver).name) {
            imp_guess_name(spelling, methods[i].name);
        }
    }
}

term *imp_library_call(checker *c, const char *owner, term *receiver, const expr_node *call,
                       const term_list *arguments)
{
    method nearest = {0};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        method each = as_seen_from(methods[i], owner, receiver);
        if (!each.name || !token_is(call->token, each.name)) {
            continue;
        }
        if (fits(&each, arguments)) {
            return invoke(c, &each, receiver, call, arguments);
        }
        nearest = each;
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
