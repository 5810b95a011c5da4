/* The statements of mental acts, functions and the like. */
#include "lang/members.h"

/* A `var` takes the type of its value, which is then given. */
static variable *new_local(checker *c, const variable_node *node, const term *value)
{
    if (!value) {
        return imp_variable_of(c, LOCAL_VARIABLE, node);
    }
    const data_type *type = value->type;
    if (type->tag == TYPE_NULL) {
        imp_error(c->log, node->type->where, "null has no type for 'var' to take; write the type");
        type = imp_type(TYPE_INVALID);
    }
    variable *local = imp_new_variable(c, LOCAL_VARIABLE, node->name, type);
    local->node = node;
    return local;
}

static bool is_inferred(checker *c, const variable_node *node)
{
    return token_is(node->type, "var") && !imp_find_type(c, "var");
}

/* A switch can jump past a declaration, so its locals are declared in `hoisted`, before it. */
static void add_locals(checker *c, const statement_node *node, term *sequence, term *hoisted)
{
    for (size_t i = 0; i < node->variables.count; i++) {
        const variable_node *each = &node->variables.items[i];
        term *value = each->value && is_inferred(c, each) ? imp_check_value(c, each->value) : NULL;
        variable *local = new_local(c, each, value);
        term *zero = imp_constant(c, local->type, int_cell(0), local->where);
        if (!value) {
            value = each->value ? imp_check_as(c, each->value, local->type) : zero;
        }
        imp_declare(c, local);
        imp_declare_in(c, hoisted ? hoisted : sequence, local, hoisted ? zero : value);
        if (hoisted) {
            imp_attach(c, sequence, imp_assign(c, imp_read(c, local, local->where), value));
        }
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

static void add_loop_body(checker *c, const statement_node *node, term *body)
{
    c->loop_depth++;
    imp_attach(c, body, imp_check_statement(c, node->body));
    c->loop_depth--;
}

static term *check_loop(checker *c, const statement_node *node)
{
    term *body = imp_statement(c, TERM_SEQUENCE, node->where);
    term *tail = imp_statement(c, TERM_SEQUENCE, node->where);
    add_break_unless(c, node->condition, node->kind == STATEMENT_DO ? tail : body);
    add_effects(c, &node->expressions, tail);
    add_loop_body(c, node, body);
    return imp_term_of(c, TERM_LOOP, body->type, body, tail);
}

/* The WMEs of a List are cast to the type of the variable. */
static void add_for_each(checker *c, const statement_node *node, term *sequence)
{
    const variable_node *each = &node->variables.items[0];
    location where = node->condition->start;
    term *items = imp_check_value(c, node->condition);
    bool is_list = items->type->tag == TYPE_LIST;
    bool has_items = is_list || items->type->element;
    if (!has_items && !is_invalid(items->type)) {
        imp_error(c->log, where, "expected an array or a List, found %s", items->type->name);
    }
    items = imp_temporary(c, sequence, items->type, items);
    term *index;
    term *body = imp_count_up(c, sequence, imp_length_of(c, items, where), &index);
    term *value = has_items ? imp_element(c, items, index, where) : imp_invalid(c);
    variable *local = new_local(c, each, is_inferred(c, each) ? value : NULL);
    imp_declare(c, local);
    imp_declare_in(c, body, local,
                   (is_list ? imp_cast : imp_coerce)(c, value, local->type, local->where));
    add_loop_body(c, node, body);
    imp_end_counting(c, sequence, body, index);
}

typedef struct label {
    const char *name;
    location where;
} label;

static void note_label(checker *c, table *seen, const char *name, location where)
{
    const label *earlier = imp_names_find(seen, name);
    if (earlier) {
        imp_error(c->log, where, "this case is already there, %s",
                  imp_place_of(c, earlier->where, where));
    } else {
        file_by_name(c->scratch, seen,
                     imp_keep(c->scratch, &(label){name, where}, 1, sizeof(label)));
    }
}

static void add_case(checker *c, const statement_node *node, term *subject, table *seen,
                     term *cases)
{
    for (size_t i = 0; i < node->expressions.count; i++) {
        location where = node->expressions.items[i]->start;
        term *value = imp_check_as(c, node->expressions.items[i], subject->type);
        if (is_constant(value) && (value->string.bytes || value->type->tag != TYPE_STRING)) {
            note_label(c, seen,
                       imp_format(c->scratch, "=%s%lld",
                                  value->string.bytes ? value->string.bytes : "",
                                  (long long)value->value.i),
                       where);
        } else if (!is_invalid(value->type)) {
            imp_error(c->log, where,
                      "a case must be made of literals and constants, and not be null");
        }
        imp_attach(c, cases,
                   imp_term_of(c, TERM_CASE, cases->type,
                               imp_binary(c, "==", where, subject, value), NULL));
    }
    if (node->expressions.count == 0) {
        note_label(c, seen, "default", node->where);
        imp_attach(c, cases, imp_statement(c, TERM_CASE, node->where));
    }
    if (node->body) {
        term *arm =
            imp_term_of(c, TERM_SEQUENCE, cases->type, imp_check_statement(c, node->body), NULL);
        imp_attach(c, cases, arm);
        if (imp_can_complete(arm)) {
            imp_attach(c, cases, imp_statement(c, TERM_BREAK, node->where));
        }
    }
}

static term *check_subject(checker *c, const expr_node *node)
{
    term *subject = imp_check_value(c, node);
    if (subject->type->tag == TYPE_STRING) {
        return imp_builtin(c, BUILTIN_NOT_NULL, TYPE_STRING, node->start, subject);
    }
    if (!is_integral(subject->type) && !is_invalid(subject->type)) {
        imp_error(c->log, node->start, "'switch' needs an integer, a char or a String, not %s",
                  subject->type->name);
        return imp_invalid(c);
    }
    return subject;
}

static void add_statement(checker *c, const statement_node *node, term *sequence);

static void add_switch(checker *c, const statement_node *node, term *sequence)
{
    term *subject = check_subject(c, node->condition);
    subject = imp_temporary(c, sequence, subject->type, subject);
    term *cases = imp_statement(c, TERM_SWITCH, node->where);
    table seen = {0};
    c->switch_depth++;
    for (size_t i = 0; i < node->children.count; i++) {
        const statement_node *each = node->children.items[i];
        if (each->kind == STATEMENT_CASE) {
            add_case(c, each, subject, &seen, cases);
        } else if (each->kind == STATEMENT_VARIABLES) {
            add_locals(c, each, cases, sequence);
        } else {
            add_statement(c, each, cases);
        }
    }
    c->switch_depth--;
    imp_attach(c, sequence, cases);
}

static term *check_jump(checker *c, const statement_node *node)
{
    bool is_break = node->kind == STATEMENT_BREAK;
    if (c->loop_depth == 0 && (!is_break || c->switch_depth == 0)) {
        imp_error(c->log, node->where,
                  is_break ? "'break' is not inside a loop or a switch"
                           : "'continue' is not inside a loop");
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
        add_locals(c, node, sequence, NULL);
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
        imp_attach(c, sequence, imp_check_return(c, node));
        break;
    case STATEMENT_SYNCHRONIZED: /* nothing interrupts statements anyway */
        imp_attach(c, sequence, imp_check_value(c, node->condition));
        imp_attach(c, sequence, imp_check_statement(c, node->body));
        break;
    case STATEMENT_CASE:
        break; /* its switch takes it */
    case STATEMENT_FOR_EACH:
    case STATEMENT_SWITCH:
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
    } else if (node->kind == STATEMENT_FOR_EACH) {
        add_for_each(c, node, sequence);
    } else if (node->kind == STATEMENT_SWITCH) {
        add_switch(c, node, sequence);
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
