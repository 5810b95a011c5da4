/* Fields, accessors and calls. */
#include "lang/members.h"
#include "lang/reflection.h"

/* A member of a variable or of a field is a narrower view of it, and so can be assigned. */
term *imp_field(checker *c, term *owner, variable *field, location where)
{
    if (is_invalid(field->type)) {
        return imp_invalid(c);
    }
    if (owner->type->tag != TYPE_STRUCT) {
        term *read = imp_term(c, TERM_FIELD, field->type, where);
        imp_attach(c, read, owner);
        read->op = OP_GET_FIELD;
        read->slot = field->slot;
        read->variable = field;
        return read;
    }
    if (owner->kind != TERM_VARIABLE && owner->kind != TERM_FIELD) {
        term *sequence = imp_statement(c, TERM_SEQUENCE, where);
        term *held = imp_temporary(c, sequence, owner->type, owner);
        return imp_yield(c, sequence, imp_field(c, held, field, where));
    }
    term *part = imp_retype(c, owner, field->type);
    part->slot += field->slot;
    return part;
}

bool imp_is_uncertain(const checker *c, const data_type *type)
{
    return is_invalid(type) || (type->record && type->record->damaged) || imp_enough_errors(c->log);
}

term *imp_select(checker *c, term *owner, const token *name)
{
    variable *field = imp_find_field(owner->type, name->text);
    if (field) {
        return imp_field(c, owner, field, name->where);
    }
    if (owner->type->element && token_is(name, "length")) {
        return imp_length_of(c, owner, name->where);
    }
    if (!imp_is_uncertain(c, owner->type)) {
        guess spelling = {.written = name->text};
        if (owner->type->element) {
            imp_guess_name(&spelling, "length");
        }
        for (const data_type *type = owner->type; type && type->record; type = type->parent) {
            imp_guess_among(&spelling, &type->record->own_fields);
        }
        imp_error(c->log, name->where, "%s has no field '%s'%s", owner->type->name, name->text,
                  imp_did_you_mean(c->scratch, &spelling));
    }
    return imp_invalid(c);
}

static term *check_static_constant(checker *c, const member_scope *scope, const token *name)
{
    variable *found = imp_find_constant(scope, name->text);
    if (found) {
        return imp_use_constant(c, found, name->where);
    }
    guess spelling = {.written = name->text};
    for (const member_scope *each = scope; each; each = imp_inherited_scope(each)) {
        imp_guess_among(&spelling, &each->constants);
    }
    if (!imp_in_doubt(c->log, name->text)) {
        imp_error(c->log, name->where, "%s has no constant '%s'%s", scope->name, name->text,
                  imp_did_you_mean(c->scratch, &spelling));
    }
    return imp_invalid(c);
}

/* Whether the expression, which may be NULL, is the `this` of an entity. */
static bool is_own_entity(const checker *c, const expr_node *node)
{
    return node && node->kind == EXPR_NAME && token_is(node->token, "this") && c->entity;
}

/* Even one that another variable hides. NULL if there is none. */
static variable *entity_variable(const checker *c, const char *name)
{
    variable *found = imp_names_find(&c->visible, name);
    while (found && found->storage != ENTITY_VARIABLE) {
        found = found->hidden;
    }
    return found;
}

term *imp_check_member(checker *c, const expr_node *node)
{
    term *status = imp_reflection_constant(c, node);
    if (status) {
        return status;
    }
    variable *own = is_own_entity(c, node->subject) ? entity_variable(c, node->token->text) : NULL;
    if (own) {
        return imp_read(c, own, node->token->where);
    }
    const member_scope *scope = imp_named_scope(c, node->subject);
    if (scope) {
        return check_static_constant(c, scope, node->token);
    }
    const char *owner = imp_library_class(c, node->subject);
    if (owner) {
        return imp_library_constant(c, owner, node->token);
    }
    return imp_select(c, imp_check_value(c, node->subject), node->token);
}

static const char *accessor_name(checker *c, const char *prefix, const char *field)
{
    int first = *field >= 'a' && *field <= 'z' ? *field - 'a' + 'A' : *field;
    return imp_format(c->scratch, "%s%c%s", prefix, first, field + 1);
}

/* The field that `getX` or the like stands for, or NULL. */
static variable *accessed_field(checker *c, const data_type *type, const char *method,
                                const char *prefix)
{
    if (strncmp(method, prefix, strlen(prefix)) != 0) {
        return NULL;
    }
    const char *rest = method + strlen(prefix);
    if (!*rest || (*rest >= 'a' && *rest <= 'z')) {
        return NULL;
    }
    char *lowered = imp_arena_string(c->scratch, rest);
    *lowered = (char)(*rest >= 'A' && *rest <= 'Z' ? *rest - 'A' + 'a' : *rest);
    variable *field = imp_find_field(type, lowered);
    return field ? field : imp_find_field(type, rest);
}

static void guess_accessor(checker *c, const data_type *type, guess *spelling)
{
    const variable_list *fields = &type->record->fields.members;
    for (size_t i = 0; i < fields->count; i++) {
        const variable *field = fields->items[i];
        const char *getter = accessor_name(c, "get", field->name);
        if (same_name(field->name, spelling->written)) {
            spelling->nearest = getter;
            return;
        }
        imp_guess_name(spelling, getter);
        imp_guess_name(spelling, accessor_name(c, "set", field->name));
        if (field->type->tag == TYPE_BOOLEAN) {
            imp_guess_name(spelling, accessor_name(c, "is", field->name));
        }
    }
}

static variable *read_field(checker *c, const data_type *type, const char *method)
{
    variable *field = accessed_field(c, type, method, "is");
    return field && imp_is_subtype(field->type, imp_type(TYPE_BOOLEAN))
               ? field
               : accessed_field(c, type, method, "get");
}

bool imp_is_accessor(checker *c, const data_type *type, const char *name, size_t argument_count)
{
    return argument_count == 0 ? read_field(c, type, name) != NULL
                               : argument_count == 1 && accessed_field(c, type, name, "set");
}

term *imp_check_accessor(checker *c, term *owner, const expr_node *call, const term_list *arguments)
{
    const token *name = call->token;
    variable *written = accessed_field(c, owner->type, name->text, "set");
    variable *field = written ? written : read_field(c, owner->type, name->text);
    if (!field) {
        return NULL;
    }
    if (call->operands.count != (written ? 1U : 0U)) {
        imp_error(c->log, name->where, "'%s' takes %s", name->text,
                  written ? "one argument" : "no arguments");
        return imp_invalid(c);
    }
    term *place = imp_field(c, owner, field, name->where);
    if (!written) {
        return place;
    }
    term *value = imp_coerce(c, arguments->items[0], field->type, call->operands.items[0]->start);
    return imp_assign(c, imp_require_place(c, place, name->where), value);
}

/* What a declared type has, or is given by its fields; else NULL. */
static term *call_own_method(checker *c, term *receiver, const expr_node *call,
                             term_list *arguments)
{
    const record *type = receiver->type->record;
    term *result = type ? imp_call_member(c, &type->members, receiver, call, arguments) : NULL;
    result = result ? result : imp_reflection_call(c, receiver, call, arguments);
    return result ? result : imp_check_accessor(c, receiver, call, arguments);
}

term *imp_call_getter(checker *c, term *owner, const token *name)
{
    static const char *const prefixes[] = {"get", "is"};
    term *value = NULL;
    for (size_t i = 0; !value && i < COUNT_OF(prefixes); i++) {
        token getter = {.where = name->where, .text = accessor_name(c, prefixes[i], name->text)};
        expr_node call = {.kind = EXPR_CALL, .start = name->where, .token = &getter};
        value = call_own_method(c, owner, &call, &(term_list){0});
    }
    return value && value->type->tag != TYPE_VOID ? value : NULL;
}

static void reject_function(checker *c, const token *name)
{
    const char *advice = NULL;
    if (token_is(name, "this") || token_is(name, "super")) {
        advice = "only the first statement of a constructor can";
    } else if (c->entity && imp_names_find(&c->entity->goals.families, name->text)) {
        advice = "it is a goal, which only a 'subgoal' or 'spawngoal' step can start";
    } else if (c->entity && imp_names_find(&c->entity->acts.families, name->text)) {
        advice = "it is an act, which only an 'act' step can start";
    } else if (imp_find_type(c, name->text)) {
        advice = "write 'new' before it";
    } else if (imp_library_owner(c, name->text)) {
        advice =
            imp_format(c->scratch, "write '%s.%s'", imp_library_owner(c, name->text), name->text);
    } else if (imp_in_doubt(c->log, name->text) || c->log->file_missing) {
        return;
    }
    if (advice) {
        imp_error(c->log, name->where, "cannot call '%s'; %s", name->text, advice);
        return;
    }
    guess spelling = {.written = name->text};
    imp_guess_function(&spelling, c->entity ? &c->entity->members : c->within);
    imp_guess_function(&spelling, &c->top);
    imp_error(c->log, name->where, "no function is named '%s'%s", name->text,
              spelling.nearest ? imp_did_you_mean(c->scratch, &spelling)
                               : "; write it in ABL, or 'register function' if it is the game's");
}

static void reject_method(checker *c, const char *owner, const term *receiver, const token *name)
{
    guess spelling = {.written = name->text};
    imp_guess_library_method(&spelling, owner, receiver);
    if (receiver && receiver->type->record) {
        imp_guess_reflection_method(&spelling, receiver);
        imp_guess_function(&spelling, &receiver->type->record->members);
        guess_accessor(c, receiver->type, &spelling);
    }
    bool java_may_have_it = !receiver || (!receiver->type->record && !is_primitive(receiver->type));
    imp_error(c->log, name->where, "%s has no %smethod '%s'%s",
              receiver ? receiver->type->name : owner,
              java_may_have_it && !spelling.nearest ? "supported " : "", name->text,
              imp_did_you_mean(c->scratch, &spelling));
}

static term *call_unqualified(checker *c, const expr_node *node, term_list *arguments)
{
    term *result = imp_call_by_name(c, node, arguments);
    result = result ? result : imp_reflection_call(c, NULL, node, arguments);
    result = result ? result : imp_chart_call(c, node, arguments);
    if (!result) {
        reject_function(c, node->token);
    }
    return result;
}

static term *call_static(checker *c, const member_scope *scope, const expr_node *node,
                         term_list *arguments)
{
    term *result = imp_call_member(c, scope, NULL, node, arguments);
    if (!result && !imp_in_doubt(c->log, node->token->text)) {
        guess spelling = {.written = node->token->text};
        imp_guess_function(&spelling, scope);
        imp_error(c->log, node->token->where, "%s has no static method '%s'%s", scope->name,
                  spelling.written, imp_did_you_mean(c->scratch, &spelling));
    }
    return result;
}

/* A method of `receiver`, or else one of the library's class `owner`. */
static term *call_method(checker *c, const char *owner, term *receiver, const expr_node *node,
                         term_list *arguments)
{
    term *result = receiver ? call_own_method(c, receiver, node, arguments) : NULL;
    result = result ? result : imp_library_call(c, owner, receiver, node, arguments);
    if (!result && !(receiver && imp_is_uncertain(c, receiver->type))) {
        reject_method(c, owner, receiver, node->token);
    }
    return result;
}

term *imp_check_call(checker *c, const expr_node *node)
{
    const expr_node *subject = node->subject;
    const member_scope *scope = subject ? imp_named_scope(c, subject) : NULL;
    if (is_own_entity(c, subject) &&
        imp_names_find(&c->entity->members.functions.families, node->token->text)) {
        scope = &c->entity->members;
    }
    const char *owner = subject && !scope ? imp_library_class(c, subject) : NULL;
    term *receiver = subject && !scope && !owner ? imp_check_value(c, subject) : NULL;
    term_list arguments = imp_check_values(c, &node->operands);
    term *result;
    if (scope) {
        result = call_static(c, scope, node, &arguments);
    } else {
        result = subject ? call_method(c, owner, receiver, node, &arguments)
                         : call_unqualified(c, node, &arguments);
    }
    return result ? result : imp_invalid(c);
}
