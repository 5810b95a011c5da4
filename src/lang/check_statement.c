/* The statements of mental acts and of `on_exit`. */
#include "lang/checker.h"

static void add_locals(checker *c, const statement_node *node, term *sequence)
{
    for (size_t i = 0; i < node->variables.count; i++) {
        const variable_node *each = &node->variables.items[i];
        variable *local = imp_variable_of(c, LOCAL_VARIABLE, each);
        term *value = each->value ? imp_check_as(c, each->value, local->type)
                                  : imp_constant(c, local->type, int_cell(0), local->where);
        imp_declare(c, local);
        imp_declare_in(c, sequence, local, value);
    }
}

static void add_effects(checker *c, const expr_list *effects, term *sequence)
{
    for (size_t i = 0; i < effects->count; i++) {
        imp_attach(c, sequence, imp_check_effect(c, effects->items[i]));
    }
}

static term *check_if(checker *c, const statement_node *node)
{
    term *choice = imp_statement(c, TERM_CHOICE, node->where);
    for (size_t i = 0; i < node->children.count; i++) {
        if (i < node->expressions.count) {
            imp_attach(c, choice, imp_check_condition(c, node->expressions.items[i]));
        }
        imp_attach(c, choice, imp_check_statement(c, node->children.items[i]));
    }
    return choice;
}

static void add_break_unless(checker *c, const expr_node *condition, term *sequence)
{
    if (condition) {
        term *stop = imp_not(c, imp_check_condition(c, condition));
        term *leave = imp_statement(c, TERM_BREAK, condition->start);
        imp_attach(c, sequence, imp_term_of(c, TERM_CHOICE, leave->type, stop, leave));
    }
}

static term *check_loop(checker *c, const statement_node *node)
{
    term *body = imp_statement(c, TERM_SEQUENCE, node->where);
    term *tail = imp_statement(c, TERM_SEQUENCE, node->where);
    add_break_unless(c, node->condition, node->kind == STATEMENT_DO ? tail : body);
    add_effects(c, &node->expressions, tail);
    c->loop_depth++;
    imp_attach(c, body, imp_check_statement(c, node->body));
    c->loop_depth--;
    return imp_term_of(c, TERM_LOOP, body->type, body, tail);
}

static term *check_jump(checker *c, const statement_node *node)
{
    bool is_break = node->kind == STATEMENT_BREAK;
    if (c->loop_depth == 0) {
        imp_error(c->log, node->where, "'%s' is not inside a loop",
                  is_break ? "break" : "continue");
    }
    return imp_statement(c, is_break ? TERM_BREAK : TERM_CONTINUE, node->where);
}

static term *check_act(checker *c, const statement_node *node)
{
    if (c->chart_code != IN_CHART_ACTION) {
        imp_error(c->log, node->where,
                  "a step cannot go among Java statements; end the mental act before it");
        return imp_invalid(c);
    }
    step_node call = {.kind = STEP_ACT,
                      .where = node->where,
                      .name = node->condition->token,
                      .arguments = node->condition->operands};
    term_list arguments = imp_check_values(c, &call.arguments);
    const overload *called = imp_resolve_act(c, &call, &arguments);
    return called ? imp_request_of(c, REQUEST_ACT, called->act, &arguments, node->where)
                  : imp_invalid(c);
}

static void add_statement(checker *c, const statement_node *node, term *sequence)
{
    switch (node->kind) {
    case STATEMENT_VARIABLES:
        add_locals(c, node, sequence);
        break;
    case STATEMENT_EXPRESSION:
        add_effects(c, &node->expressions, sequence);
        break;
    case STATEMENT_IF:
        imp_attach(c, sequence, check_if(c, node));
        break;
    case STATEMENT_ACT:
        imp_attach(c, sequence, check_act(c, node));
        break;
    case STATEMENT_BREAK:
    case STATEMENT_CONTINUE:
        imp_attach(c, sequence, check_jump(c, node));
        break;
    case STATEMENT_RETURN:
        imp_attach(c, sequence, imp_statement(c, TERM_RETURN, node->where));
        break;
    case STATEMENT_BLOCK:
    case STATEMENT_WHILE:
    case STATEMENT_DO:
        imp_attach(c, sequence, imp_check_statement(c, node));
        break;
    }
}

/* What the statement declares ends with it. */
term *imp_check_statement(checker *c, const statement_node *node)
{
    term *sequence = imp_statement(c, TERM_SEQUENCE, node->where);
    size_t outer = imp_open_scope(c);
    bool is_loop = node->kind == STATEMENT_WHILE || node->kind == STATEMENT_DO;
    if (is_loop || node->kind == STATEMENT_BLOCK) {
        for (size_t i = 0; i < node->children.count; i++) {
            add_statement(c, node->children.items[i], sequence);
        }
    } else {
        add_statement(c, node, sequence);
    }
    if (is_loop) {
        imp_attach(c, sequence, check_loop(c, node));
    }
    imp_close_scope(c, outer);
    term *only = sequence->operands.count == 1 ? sequence->operands.items[0] : NULL;
    return only && only->kind != TERM_DECLARE ? only : sequence;
}
