/* The methods of steps and behaviors, beyond the getters that any WME has. */
#include "lang/reflection.h"

typedef struct reflection_call {
    const struct reflection_method *method;
    const expr_node *node;
    term *receiver;
    term *const *arguments;
} reflection_call;

typedef struct reflection_method {
    const char *owner; /* NULL for steps and behaviors alike */
    const char *name;
    size_t parameter_count;
    term *(*make)(checker *c, const reflection_call *call);
    int detail; /* for `make`: a request, or step_modifiers */
} reflection_method;

static bool is_in_tree(const data_type *type)
{
    return imp_is_reflection_of(type, "StepWME") || imp_is_reflection_of(type, "BehaviorWME");
}

static location place_of_argument(const reflection_call *call, size_t index)
{
    return call->node->operands.items[index]->start;
}

static term *argument_as(checker *c, const reflection_call *call, type_tag type)
{
    return imp_coerce(c, call->arguments[0], imp_type(type), place_of_argument(call, 0));
}

static term *ask(checker *c, const reflection_call *call, request_kind which, type_tag result)
{
    return imp_builtin(c, which, result, call->node->token->where, call->receiver);
}

static term *change_step(checker *c, const reflection_call *call)
{
    return ask(c, call, (request_kind)call->method->detail, TYPE_VOID);
}

static term *set_priority(checker *c, const reflection_call *call)
{
    term *request = ask(c, call, REQUEST_SET_PRIORITY, TYPE_VOID);
    imp_attach(c, request, argument_as(c, call, TYPE_INT));
    return request;
}

static term *set_modifiers(checker *c, const reflection_call *call)
{
    term *request = ask(c, call, REQUEST_SET_MODIFIERS, TYPE_VOID);
    imp_attach(c, request,
               imp_constant(c, imp_type(TYPE_INT), int_cell(call->method->detail), request->where));
    imp_attach(c, request, argument_as(c, call, TYPE_BOOLEAN));
    return request;
}

static term *is_parent(checker *c, const reflection_call *call)
{
    const data_type *type = call->arguments[0]->type;
    if (!is_in_tree(type) && !imp_is_subtype(type, call->receiver->type)) {
        imp_error(c->log, place_of_argument(call, 0), "expected a step or a behavior, found %s",
                  type->name);
    }
    term *request = ask(c, call, REQUEST_IS_PARENT, TYPE_BOOLEAN);
    imp_attach(c, request, call->arguments[0]);
    return request;
}

static term *get_children(checker *c, const reflection_call *call)
{
    location where = call->node->token->where;
    const data_type *step = imp_find_type(c, "StepWME");
    const data_type *steps = imp_array_of(c, step, 1, where);
    term *sequence = imp_statement(c, TERM_SEQUENCE, where);
    term *parent = imp_temporary(c, sequence, call->receiver->type, call->receiver);
    term *count = imp_builtin(c, REQUEST_CHILD_COUNT, TYPE_INT, where, parent);
    term *children = imp_temporary(c, sequence, steps, imp_new_array(c, steps, count, where));
    term *index;
    term *body = imp_count_up(c, sequence, imp_length_of(c, children, where), &index);
    term *child = imp_builtin(c, REQUEST_CHILD, TYPE_WME, where, parent);
    imp_attach(c, child, index);
    imp_attach(c, body, imp_assign(c, imp_element(c, children, index, where), child));
    imp_end_counting(c, sequence, body, index);
    return imp_yield(c, sequence, children);
}

/* The one that the first argument names; NULL after an error. */
static const record *named_property(checker *c, const reflection_call *call)
{
    const term *name = call->arguments[0];
    if (is_constant(name) && name->string.bytes) {
        return imp_resolve_property(c, name->string.bytes, place_of_argument(call, 0));
    }
    if (!is_invalid(name->type)) {
        imp_error(c->log, place_of_argument(call, 0),
                  "the name of the property must be a constant String");
    }
    return NULL;
}

static term *get_property(checker *c, const reflection_call *call)
{
    const record *property = named_property(c, call);
    return property ? imp_get_property(c, call->receiver, property) : imp_invalid(c);
}

static term *set_property(checker *c, const reflection_call *call)
{
    const record *property = named_property(c, call);
    if (!property) {
        return imp_invalid(c);
    }
    return imp_set_property(c, call->receiver, property, call->arguments[1],
                            place_of_argument(call, 1));
}

static term *delete_property(checker *c, const reflection_call *call)
{
    const record *property = named_property(c, call);
    return property ? imp_delete_property(c, call->receiver, property) : imp_invalid(c);
}

/* A field whose name already reads as a question is a method too. */
static term *read_namesake(checker *c, const reflection_call *call)
{
    return imp_select(c, call->receiver, call->node->token);
}

static const reflection_method methods[] = {
    {"StepWME", "succeed", 0, change_step, REQUEST_SUCCEED},
    {"StepWME", "fail", 0, change_step, REQUEST_FAIL},
    {"ExecutableStepWME", "resetStep", 0, change_step, REQUEST_RESET},
    {"ExecutableStepWME", "suspend", 0, change_step, REQUEST_SUSPEND},
    {"ExecutableStepWME", "unsuspend", 0, change_step, REQUEST_UNSUSPEND},
    {"StepWME", "setPriority", 1, set_priority, 0},
    {"StepWME", "setIgnoreFailure", 1, set_modifiers, IGNORES_FAILURE},
    {"StepWME", "setEffectOnly", 1, set_modifiers, EFFECT_ONLY},
    {"StepWME", "setPersistent", 1, set_modifiers, RESTARTS_ON_SUCCESS | RESTARTS_ON_FAILURE},
    {"StepWME", "setPersistentWhenFails", 1, set_modifiers, RESTARTS_ON_FAILURE},
    {"StepWME", "setPersistentWhenSucceeds", 1, set_modifiers, RESTARTS_ON_SUCCESS},
    {"StepWME", "isSuspended", 0, read_namesake, 0},
    {"ExecutableStepWME", "isExecuting", 0, read_namesake, 0},
    {"GoalStepWME", "isExpanded", 0, read_namesake, 0},
    {"StepWME", "hasSuccessTest", 0, read_namesake, 0},
    {"BehaviorWME", "hasContextCondition", 0, read_namesake, 0},
    {"MultiStepBehaviorWME", "getChildren", 0, get_children, 0},
    {NULL, "isParent", 1, is_parent, 0},
    {NULL, "getProperty", 1, get_property, 0},
    {NULL, "setProperty", 2, set_property, 0},
    {NULL, "deleteProperty", 1, delete_property, 0},
};

static bool has_method(const data_type *type, const reflection_method *method)
{
    return method->owner ? imp_is_reflection_of(type, method->owner) : is_in_tree(type);
}

static bool takes(checker *c, const token *name, size_t wanted, size_t given)
{
    static const char *const counts[] = {"no arguments", "one argument", "two arguments"};
    if (given != wanted) {
        imp_error(c->log, name->where, "'%s' takes %s", name->text, counts[wanted]);
    }
    return given == wanted;
}

static term *own_step(checker *c, const token *name, const term_list *arguments)
{
    const data_type *type = imp_need_reflection_type(c, "StepWME", name->where);
    if (!takes(c, name, 0, arguments->count)) {
        return imp_invalid(c);
    }
    return imp_retype(c, imp_builtin(c, REQUEST_OWN_STEP, TYPE_WME, name->where, NULL), type);
}

static void reject_receiver(checker *c, const data_type *type, const reflection_method *method,
                            location where)
{
    bool has_goal = imp_is_reflection_of(type, "BehaviorWME");
    imp_error(c->log, where, "%s has no method '%s'; %s", type->name, method->name,
              has_goal ? "use that of its goal, which 'getParent()' gives"
                       : imp_format(c->scratch, "%s has", method->owner));
}

term *imp_reflection_call(checker *c, term *receiver, const expr_node *call,
                          const term_list *arguments)
{
    const token *name = call->token;
    if (!receiver) {
        return token_is(name, "getReflectionWME") ? own_step(c, name, arguments) : NULL;
    }
    for (const reflection_method *each = methods; each < methods + COUNT_OF(methods); each++) {
        if (!token_is(name, each->name) || !is_in_tree(receiver->type)) {
            continue;
        }
        if (!has_method(receiver->type, each)) {
            reject_receiver(c, receiver->type, each, name->where);
        } else if (takes(c, name, each->parameter_count, arguments->count)) {
            return each->make(c, &(reflection_call){each, call, receiver, arguments->items});
        }
        return imp_invalid(c);
    }
    return NULL;
}

void imp_guess_reflection_method(guess *spelling, const term *receiver)
{
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (has_method(receiver->type, &methods[i])) {
            imp_guess_name(spelling, methods[i].name);
        }
    }
}

static bool names_posted_type(checker *c, const expr_node *node)
{
    if (node->kind != EXPR_NAME || imp_find_variable(c, node->token->text)) {
        return false;
    }
    const data_type *type = imp_find_type(c, node->token->text);
    return imp_is_reflection_of(type, "CompletedStepWME");
}

term *imp_reflection_constant(checker *c, const expr_node *node)
{
    const token *name = node->token;
    bool is_status = token_is(name, "SUCCESS") || token_is(name, "FAILURE");
    if (!is_status || (node->kind == EXPR_MEMBER && !names_posted_type(c, node->subject))) {
        return NULL;
    }
    return imp_constant(c, imp_type(TYPE_INT), int_cell(token_is(name, "FAILURE")), name->where);
}
