/* The bodies of functions, methods and constructors. */
#include "lang/members.h"

/* Whether a statement has a `break` or a `continue` that leaves it. */
static bool has_jump(const term *self, term_kind kind)
{
    if (self->kind == kind) {
        return true;
    }
    bool holds_statements = self->kind == TERM_SEQUENCE || self->kind == TERM_CHOICE ||
                            (self->kind == TERM_SWITCH && kind == TERM_CONTINUE);
    for (size_t i = 0; holds_statements && i < self->operands.count; i++) {
        const term *each = self->operands.items[i];
        if (self->kind == TERM_CHOICE && is_constant(each) && !each->value.i) {
            i++; /* as in `while (true)` */
        } else if (has_jump(each, kind)) {
            return true;
        }
    }
    return false;
}

static bool switch_can_complete(const term *self)
{
    bool has_default = false;
    bool reaches_end = true;
    for (size_t i = 0; i < self->operands.count; i++) {
        const term *each = self->operands.items[i];
        if (has_jump(each, TERM_BREAK)) {
            return true;
        }
        has_default |= each->kind == TERM_CASE && each->operands.count == 0;
        reaches_end = each->kind == TERM_CASE || (reaches_end && imp_can_complete(each));
    }
    return reaches_end || !has_default;
}

bool imp_can_complete(const term *self)
{
    size_t count = self->operands.count;
    term *const *parts = self->operands.items;
    switch (self->kind) {
    case TERM_BREAK:
    case TERM_CONTINUE:
    case TERM_RETURN:
        return false;
    case TERM_SEQUENCE:
        while (count > 0 && imp_can_complete(parts[count - 1])) {
            count--;
        }
        return count == 0;
    case TERM_CHOICE:
        for (size_t i = 1; i < count; i += 2) {
            if (imp_can_complete(parts[i])) {
                return true;
            }
        }
        return count % 2 == 0 || imp_can_complete(parts[count - 1]);
    case TERM_LOOP:
        return has_jump(parts[0], TERM_BREAK) ||
               (has_jump(parts[1], TERM_BREAK) &&
                (has_jump(parts[0], TERM_CONTINUE) || imp_can_complete(parts[0])));
    case TERM_SWITCH:
        return switch_can_complete(self);
    default:
        return true;
    }
}

/* A constructor gives its WME. */
static term *leave(checker *c, term *value, location where)
{
    term *made = imp_statement(c, TERM_RETURN, where);
    made->op = OP_LEAVE;
    imp_attach(c, made, c->function->node->is_constructor ? imp_this(c, where) : value);
    return made;
}

term *imp_check_return(checker *c, const statement_node *node)
{
    const function *self = c->function;
    const expr_node *value = node->condition;
    if (self && self->node->result && value) {
        return leave(c, imp_check_as(c, value, self->overload->result), node->where);
    }
    if (value && self) {
        imp_error(c->log, value->start, "'%s' returns no value", self->node->name->text);
    } else if (value) {
        imp_error(c->log, value->start, "a mental act returns no value");
    } else if (self && self->node->result && !is_invalid(self->overload->result)) {
        imp_error(c->log, node->where, "'%s' must return a value of type %s",
                  self->node->name->text, self->overload->result->name);
    }
    return self ? leave(c, NULL, node->where) : imp_statement(c, TERM_RETURN, node->where);
}

/* The `this(...)` or `super(...)` that the body begins with, or NULL. */
static const expr_node *first_call(const statement_node *body)
{
    const statement_node *first = body->children.count > 0 ? body->children.items[0] : NULL;
    if (!first || first->kind != STATEMENT_EXPRESSION || first->expressions.count != 1) {
        return NULL;
    }
    const expr_node *call = first->expressions.items[0];
    return call->kind == EXPR_CALL && !call->subject &&
                   (token_is(call->token, "this") || token_is(call->token, "super"))
               ? call
               : NULL;
}

/* Runs the constructor that this one builds on. Returns the rest of the body. */
static statement_node begin_constructor(checker *c, const function *self, term *sequence)
{
    statement_node rest = *self->node->body;
    const expr_node *call = first_call(&rest);
    location where = self->node->name->where;
    term *made = imp_this(c, where);
    if (!call) {
        imp_attach(c, sequence, imp_construct_by_default(c, made->type->parent, made, where));
        return rest;
    }
    const data_type *type = token_is(call->token, "this") ? made->type : made->type->parent;
    imp_attach(c, sequence, imp_construct(c, type, made, call));
    rest.children.items++;
    rest.children.count--;
    return rest;
}

static void take_input(checker *c, variable *input, term *sequence)
{
    imp_declare(c, input);
    imp_declare_in(c, sequence, input, NULL);
}

static void check_body(checker *c, const function *self)
{
    const function_node *node = self->node;
    term *sequence = imp_statement(c, TERM_SEQUENCE, node->name->where);
    size_t outer = imp_open_scope(c);
    if (self->receiver) {
        take_input(c, imp_new_variable(c, LOCAL_VARIABLE, &(token){.text = "this"}, self->receiver),
                   sequence);
    }
    const variable_list *parameters = &self->overload->parameters.members;
    for (size_t i = 0; i < parameters->count; i++) {
        take_input(c, parameters->items[i], sequence);
    }
    bool builds = node->is_constructor && self->receiver;
    statement_node body = builds ? begin_constructor(c, self, sequence) : *node->body;
    imp_attach(c, sequence, imp_check_statement(c, &body));
    if (node->result && !node->is_damaged && imp_can_complete(sequence)) {
        imp_error(c->log, node->name->where, "'%s' can end without returning a value",
                  node->name->text);
    }
    imp_attach(c, sequence, leave(c, NULL, node->name->where));
    imp_close_scope(c, outer);
    self->procedure->code = imp_emit_statements(&c->emitter, sequence);
}

static void check_functions(checker *c, const member_scope *scope)
{
    const table *entity_constants = c->entity_constants;
    c->within = scope->name ? scope : NULL;
    for (size_t i = 0; i < scope->declared.count; i++) {
        const function *each = c->function = scope->declared.items[i];
        c->entity_constants = each->entity_constants;
        if (each->node->is_registered) {
            imp_define_external(c, "a function of the game's", &each->overload->parameters,
                                each->node->result, each->overload->act);
        } else if (each->node->body) {
            check_body(c, each);
        }
    }
    c->function = NULL;
    c->within = NULL;
    c->entity_constants = entity_constants;
}

void imp_check_shared_functions(checker *c)
{
    for (size_t i = 0; i < c->shared_scopes.count; i++) {
        check_functions(c, c->shared_scopes.items[i]);
    }
}

void imp_check_entity_functions(checker *c)
{
    check_functions(c, &c->entity->members);
}
