/* Behaviors and blocks: their variables, conditions and steps. */
#include "lang/check_chart.h"
#include "lang/fingerprint.h"
#include "lang/teams.h"

/* A name that the precondition binds and the behavior declares is one variable. */
static variable *declare_variable(checker *c, const variable_node *node)
{
    variable *declared = imp_variable_of(c, BEHAVIOR_VARIABLE, node);
    variable *bound = imp_names_find(&c->visible, declared->name);
    if (bound && bound->position >= c->scope_start && !bound->node) {
        imp_require_binding(c, node->name, bound->type, declared->type);
        bound->node = node;
        if (bound->type->kind == KIND_WME && declared->type->kind == KIND_WME) {
            bound->type = declared->type;
        }
        return bound;
    }
    imp_lay_out(c, c->frame, declared);
    imp_declare(c, declared);
    return declared;
}

/* Where some variables lie among those in scope. */
typedef struct span {
    size_t first, end;
} span;

static bool reads_any(const checker *c, span variables)
{
    for (size_t i = 0; i < c->reads.count; i++) {
        size_t position = c->reads.items[i]->position;
        if (position >= variables.first && position < variables.end) {
            return true;
        }
    }
    return false;
}

/* The context condition runs early if an initializer uses what it binds. If it is false, the
 * behavior is about to fail, and the rest are not run. */
static void add_initializers(checker *c, const variable_list *declared, term *context,
                             span bindings, term *sequence)
{
    for (size_t i = 0; i < declared->count; i++) {
        variable *each = declared->items[i];
        c->reads.count = 0;
        term *value = each->node->value ? imp_check_as(c, each->node->value, each->type) : NULL;
        if (context && reads_any(c, bindings)) {
            term *nothing = imp_statement(c, TERM_SEQUENCE, each->where);
            term *choice = imp_term_of(c, TERM_CHOICE, nothing->type, context, nothing);
            imp_attach(c, choice, imp_statement(c, TERM_RETURN, each->where));
            imp_attach(c, sequence, choice);
            context = NULL;
        }
        if (value) {
            imp_attach(c, sequence, imp_assign(c, imp_read(c, each, each->where), value));
        }
        each->is_pending = false;
    }
}

/* A block's variables are its behavior's, and so keep their values from the last time. */
static void add_resets(checker *c, term *sequence)
{
    for (size_t i = c->scope_start; i < c->in_scope.count; i++) {
        variable *each = c->in_scope.items[i];
        term *zero = imp_constant(c, each->type, int_cell(0), each->where);
        imp_attach(c, sequence, imp_assign(c, imp_read(c, each, each->where), zero));
    }
}

/* The conditions see all the variables. An initializer sees those before it, and what they bind. */
static void check_variables_and_conditions(checker *c, const behavior_node *node, behavior_def *out)
{
    span fresh = {.first = c->in_scope.count};
    variable_list declared = {0};
    for (size_t i = 0; i < node->variables.count; i++) {
        variable *each = declare_variable(c, &node->variables.items[i]);
        APPEND(c->scratch, &declared, each);
    }
    fresh.end = c->in_scope.count;
    term *context = NULL;
    if (node->context_condition) {
        context = imp_check_test(c, node->context_condition, CONDITION);
        out->context_condition = imp_emit_test(&c->emitter, context);
    }
    span bindings = {fresh.end, c->in_scope.count};
    if (node->success_condition) {
        term *success = imp_check_test(c, node->success_condition, CONDITION);
        out->success_condition = imp_emit_test(&c->emitter, success);
    }

    term *initializer = imp_statement(c, TERM_SEQUENCE, node->where);
    if (!node->name) {
        add_resets(c, initializer);
    }
    for (size_t i = fresh.first; i < fresh.end; i++) {
        c->in_scope.items[i]->is_pending = true;
    }
    add_initializers(c, &declared, context, bindings, initializer);
    out->initializer = imp_emit_statements(&c->emitter, initializer);
}

static void check_needed(checker *c, const expr_node *node, behavior_def *out)
{
    int64_t needed;
    if (out->kind != PARALLEL && out->kind != COLLECTION) {
        imp_error(c->log, node->start,
                  "'number_needed_for_success' is only for a parallel or a collection");
    } else if (!imp_check_integer(c, node, TYPE_INT, "'number_needed_for_success'", &needed)) {
        return;
    } else if (needed < 1) {
        imp_error(c->log, node->start, "'number_needed_for_success' must be at least 1");
    } else {
        out->needed = (uint32_t)needed;
        imp_warn_of_needed(c, out, node->start);
    }
}

/* An entry condition is a first step that waits for it. */
static void check_steps(checker *c, const behavior_node *node, behavior_def *out)
{
    size_t first = node->entry_condition != NULL;
    step_def *steps = ARENA_ARRAY(c->memory, step_def, first + node->steps.count);
    if (node->entry_condition) {
        step_node wait = {.kind = STEP_WAIT,
                          .where = node->entry_condition->where,
                          .success_test = node->entry_condition};
        imp_check_step(c, &wait, node->kind, &steps[0]);
    }
    for (size_t i = 0; i < node->steps.count; i++) {
        imp_check_step(c, node->steps.items[i], node->kind, &steps[first + i]);
        steps[first + i].modifiers |= imp_check_team_effect(c, node->steps.items[i], node);
    }
    out->steps = steps;
    out->step_count = (uint32_t)(first + node->steps.count);
    for (size_t i = first; i < out->step_count; i++) {
        out->needed += node->kind != SEQUENTIAL && !(steps[i].modifiers & EFFECT_ONLY);
    }
    /* It must not be the one success that ends steps which would otherwise all be waited for. */
    if (node->entry_condition && out->needed > 0) {
        out->needed++;
    } else if (node->entry_condition && node->kind != SEQUENTIAL) {
        steps[0].modifiers |= EFFECT_ONLY;
    }
}

static void check_body(checker *c, const behavior_node *node, behavior_def *out)
{
    out->kind = node->kind;
    out->atomic = node->atomic;
    out->where = node->where;
    check_variables_and_conditions(c, node, out);
    if (node->on_exit) {
        out->on_exit = imp_emit_statements(&c->emitter, imp_check_statement(c, node->on_exit));
    }
    if (!node->chart) {
        check_steps(c, node, out);
    } else if (node->entry_condition) {
        imp_error(
            c->log, node->entry_condition->where,
            "an fsm behavior has no 'entry_condition'; begin in a state that waits with 'when'");
    } else {
        imp_check_chart(c, node, out);
    }
    if (node->needed && node->entry_condition &&
        (node->kind == PARALLEL || node->kind == COLLECTION)) {
        imp_error(c->log, node->needed->start,
                  "'number_needed_for_success' cannot go with an 'entry_condition'; put it and the "
                  "steps in a '%s { }' block",
                  node->kind == PARALLEL ? "parallel" : "collection");
    } else if (node->needed) {
        check_needed(c, node->needed, out);
    }
}

const behavior_def *imp_check_block(checker *c, const behavior_node *node)
{
    behavior_def *block = ARENA_NEW(c->memory, behavior_def);
    size_t outer = imp_open_scope(c);
    check_body(c, node, block);
    imp_close_scope(c, outer);
    return block;
}

void imp_check_behavior(checker *c, const behavior_node *node, const layout *parameters,
                        behavior_def *out)
{
    if (node->is_skipped) {
        return;
    }
    layout frame = {.owner = "this behavior", .is_full = parameters->is_full};
    c->frame = &frame;
    c->test_locals = (table){0};
    size_t outer = imp_open_scope(c);
    for (size_t i = 0; i < parameters->members.count; i++) {
        imp_lay_out(c, &frame, parameters->members.items[i]);
        imp_declare(c, parameters->members.items[i]);
    }
    if (node->precondition) {
        c->entering = node;
        term *test = imp_check_test(c, node->precondition, PRECONDITION);
        c->entering = NULL;
        out->precondition = imp_emit_precondition(&c->emitter, test, frame.width);
    }
    if (node->is_joint) {
        imp_check_team(c, node, out);
    }
    out->entry_slots = frame.width;
    imp_need_registers(&c->emitter.out, frame.width);
    uint32_t first_site = c->program->spawn_site_count;
    check_body(c, node, out);
    out->variables = imp_make_shape(c, &frame);
    out->shape_fingerprint = imp_shape_fingerprint(&out->variables);
    imp_scope_spawn_sites(c, first_site, &out->variables, imp_signature_fingerprint(out));
    imp_close_scope(c, outer);
    c->frame = NULL;
}
