/* Calls of the functions, methods and constructors that a program declares. */
#include "lang/members.h"

/* The overloads of a name in a scope, with those that it inherits and does not override. */
static family gather(checker *c, const member_scope *scope, const char *name)
{
    family all = {.name = name};
    table seen = {0};
    for (; scope; scope = imp_inherited_scope(scope)) {
        const family *named = imp_names_find(&scope->functions.families, name);
        for (size_t i = 0; named && i < named->overloads.count; i++) {
            overload *each = named->overloads.items[i];
            if (!imp_names_find(&seen, each->signature)) {
                file_by_name(c->scratch, &seen, each);
                APPEND(c->scratch, &all.overloads, each);
            }
            all.damaged |= named->damaged;
        }
    }
    return all;
}

/* NULL after an error. */
static const function *choose(checker *c, const family *named, const token *name,
                              term_list *arguments, const char *sort)
{
    for (size_t i = 0; i < arguments->count; i++) {
        if (is_invalid(arguments->items[i]->type)) {
            return NULL;
        }
    }
    const overload *chosen = imp_choose_overload(c, named, name, arguments);
    if (!chosen && !named->damaged && !imp_in_doubt(c->log, named->name)) {
        imp_error(c->log, name->where, "no %s fits %s; there %s", sort,
                  imp_signature(c, named->name, arguments), imp_list_overloads(c, named));
    }
    return chosen ? chosen->function : NULL;
}

/* With `dispatches`, the type of the receiver picks among the overrides. */
static term *invoke(checker *c, const function *called, term *receiver, bool dispatches,
                    const term_list *arguments, location where)
{
    const data_type *result = called->overload->result;
    if (!called->procedure) {
        return imp_retype(
            c, imp_request_of(c, REQUEST_FUNCTION, called->overload->act, arguments, where),
            result);
    }
    term *made = imp_term(c, TERM_INSTRUCTION, result, where);
    made->op = OP_CALL;
    made->procedure = called->procedure;
    made->index = dispatches && receiver && receiver->type->tag != TYPE_STRUCT;
    made->assigns = true; /* perhaps, to a variable of the entity */
    imp_attach(c, made, receiver);
    for (size_t i = 0; i < arguments->count; i++) {
        imp_attach(c, made, arguments->items[i]);
    }
    return is_invalid(result) ? imp_invalid(c) : made;
}

static bool any_takes(const family *named, size_t count)
{
    for (size_t i = 0; i < named->overloads.count; i++) {
        if (named->overloads.items[i]->parameters.members.count == count) {
            return true;
        }
    }
    return false;
}

term *imp_call_member(checker *c, const member_scope *scope, term *receiver, const expr_node *call,
                      term_list *arguments)
{
    const token *name = call->token;
    family named = gather(c, scope, name->text);
    if (named.overloads.count == 0 ||
        (receiver && !any_takes(&named, arguments->count) &&
         imp_is_accessor(c, receiver->type, name->text, arguments->count))) {
        return NULL;
    }
    const function *called =
        choose(c, &named, name, arguments, scope->record ? "method" : "function");
    if (!called) {
        return imp_invalid(c);
    }
    if (called->receiver && !receiver) {
        imp_error(c->log, name->where, "'%s' is not static; call it on a value of type %s",
                  name->text, scope->name);
        return imp_invalid(c);
    }
    if (called->receiver || !receiver) {
        return invoke(c, called, receiver, !imp_is_super(c, call->subject), arguments, name->where);
    }
    term *sequence = imp_term_of(c, TERM_SEQUENCE, imp_type(TYPE_VOID), receiver, NULL);
    return imp_yield(c, sequence, invoke(c, called, NULL, false, arguments, name->where));
}

term *imp_call_by_name(checker *c, const expr_node *call, term_list *arguments)
{
    term *receiver = imp_this(c, call->start);
    term *made = NULL;
    if (c->within) {
        made = imp_call_member(c, c->within, receiver, call, arguments);
    } else if (c->entity) {
        made = imp_call_member(c, &c->entity->members, NULL, call, arguments);
    }
    if (!made && receiver) {
        made = imp_check_accessor(c, receiver, call, arguments);
    }
    made = made ? made : imp_call_member(c, &c->top, NULL, call, arguments);
    for (size_t i = 0; !made && i < c->opened.count; i++) {
        made = imp_call_member(c, c->opened.items[i], NULL, call, arguments);
    }
    return made;
}

term *imp_call_constructor(checker *c, const record *type, term *made, const expr_node *call,
                           term_list *arguments)
{
    const family *named = imp_names_find(&type->members.constructors.families, type->type.name);
    if (!named) {
        return NULL;
    }
    const function *called = choose(c, named, call->token, arguments, "constructor");
    return called ? invoke(c, called, made, false, arguments, call->token->where) : imp_invalid(c);
}

term *imp_construct_by_default(checker *c, const data_type *type, term *made, location where)
{
    while (type->record && type->record->members.constructors.families.count == 0) {
        type = type->parent;
    }
    if (!type->record) {
        return made;
    }
    const overload *plain = imp_names_find(&type->record->members.constructors.overloads,
                                           imp_signature(c, type->name, &(term_list){0}));
    if (!plain) {
        imp_error(c->log, where,
                  "%s has no constructor without parameters, so %s needs one that begins with "
                  "'super(...)'",
                  type->name, made->type->name);
        return imp_invalid(c);
    }
    return imp_retype(c, invoke(c, plain->function, made, false, &(term_list){0}, where),
                      made->type);
}

term *imp_declared_text(checker *c, term *value)
{
    const overload *found = NULL;
    for (const member_scope *scope = value->type->record ? &value->type->record->members : NULL;
         scope && !found; scope = imp_inherited_scope(scope)) {
        found = imp_names_find(&scope->functions.overloads, "toString()");
    }
    if (!found || !found->function->receiver || found->result->tag != TYPE_STRING) {
        return NULL;
    }
    term *sequence = imp_statement(c, TERM_SEQUENCE, value->where);
    term *held = imp_temporary(c, sequence, value->type, value);
    term *words = invoke(c, found->function, held, true, &(term_list){0}, value->where);
    if (value->type->tag != TYPE_STRUCT) {
        term *null = imp_constant(c, words->type, int_cell(0), value->where);
        term *is_there = imp_comparison(c, OP_JUMP_UNEQUAL, false, held, null);
        words = imp_term_of(c, TERM_CHOICE, words->type, is_there, words);
        imp_attach(c, words, null);
    }
    return imp_yield(c, sequence, words);
}

void imp_guess_function(guess *spelling, const member_scope *scope)
{
    for (; scope; scope = imp_inherited_scope(scope)) {
        imp_guess_among(spelling, &scope->functions.families);
    }
}
