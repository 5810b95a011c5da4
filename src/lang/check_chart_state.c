/* The states of a chart or a patch: which there are, in what order, and what each holds. */
#include "lang/chart_checker.h"

#include <stdlib.h>

#define SORT(vec, compare)                                                                       \
    ((vec)->count > 1 ? qsort((void *)(vec)->items, (vec)->count, sizeof *(vec)->items, compare) \
                      : (void)0)

typedef struct state_entry {
    const char *name;
    state_node *node;
    const state_node *holder;
} state_entry;

static void declare_state(chart_checker *self, state_node *node, const state_node *holder)
{
    checker *c = self->c;
    state_entry entry = {name_in(node->name), node, holder};
    const state_entry *earlier = imp_names_find(&self->states, entry.name);
    node->mention = node->where;
    if (earlier) {
        imp_error(c->log, node->where, "state '%s' is already declared %s", earlier->name,
                  imp_place_of(c, earlier->node->where, node->where));
    } else {
        file_by_name(c->scratch, &self->states, imp_keep(c->scratch, &entry, 1, sizeof entry));
    }
}

static void note_name(checker *c, table *names, const token *written)
{
    const char *name = name_in(written);
    if (!imp_names_find(names, name)) {
        file_by_name(c->scratch, names, imp_keep(c->scratch, (const void *)&name, 1, sizeof name));
    }
}

static void note_targets(chart_checker *self, const token_list *names)
{
    for (size_t i = 0; i < names->count; i++) {
        note_name(self->c, &self->targets, names->items[i]);
    }
}

static void gather(chart_checker *self, const state_node *node)
{
    note_targets(self, &node->initial);
    for (size_t i = 0; node->body && i < node->body->variables.count; i++) {
        note_name(self->c, &self->c->state_locals, node->body->variables.items[i].name);
    }
    for (size_t i = 0; i < node->rows.count; i++) {
        row_node *row = node->rows.items[i];
        APPEND(self->c->scratch, &self->rows, row);
        note_targets(self, &row->targets);
        if (row->during) {
            gather(self, row->during);
        }
    }
    for (size_t i = 0; i < node->children.count; i++) {
        if (!node->children.items[i]->is_extension) {
            declare_state(self, node->children.items[i], node);
        }
        gather(self, node->children.items[i]);
    }
}

static int compare_rows(const void *a, const void *b)
{
    return imp_compare_locations((*(row_node *const *)a)->where, (*(row_node *const *)b)->where);
}

/* In a patch, a source that nothing there leads to must be one of the chart's. */
static void mention_source(chart_checker *self, const token *name, state_node *holder)
{
    const state_entry *entry = imp_names_find(&self->states, name_in(name));
    if (!entry && (!self->is_patch || imp_names_find(&self->targets, name_in(name)))) {
        state_node *node = ARENA_NEW(self->c->scratch, state_node);
        *node = (state_node){.name = name, .where = name->where, .is_implied = true};
        declare_state(self, node, holder);
        APPEND(self->c->scratch, &holder->children, node);
    } else if (entry && entry->holder == holder &&
               imp_compare_locations(name->where, entry->node->mention) < 0) {
        entry->node->mention = name->where;
    }
}

static bool can_be_initial(const state_node *node)
{
    return node->kind == STATE_PLAIN || node->kind == STATE_PARALLEL;
}

static int compare_children(const void *a, const void *b)
{
    const state_node *left = *(state_node *const *)a;
    const state_node *right = *(state_node *const *)b;
    if (can_be_initial(left) != can_be_initial(right)) {
        return can_be_initial(left) ? -1 : 1;
    }
    return imp_compare_locations(left->mention, right->mention);
}

/* Adds the states that only rows declare, each to the innermost state that has such a row, and puts
 * the default initial states first. */
static void complete(chart_checker *self, state_node *node)
{
    for (size_t i = 0; i < node->children.count; i++) {
        complete(self, node->children.items[i]);
    }
    for (size_t i = 0; i < node->rows.count && node->kind == STATE_PLAIN; i++) {
        const row_node *row = node->rows.items[i];
        for (size_t k = 0; k < row->sources.count && !row->is_join; k++) {
            mention_source(self, row->sources.items[k], node);
        }
    }
    SORT(&node->children, compare_children);
}

/* Where a state first has variables, headers or steps; line zero if it has none. */
static location start_of_body(const state_node *node)
{
    const behavior_node *body = node->body;
    if (!body) {
        return (location){0};
    }
    if (body->variables.count > 0) {
        return body->variables.items[0].name->where;
    }
    const test_node *const tests[] = {body->entry_condition, body->context_condition,
                                      body->success_condition};
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        if (tests[i]) {
            return tests[i]->where;
        }
    }
    if (body->needed) {
        return body->needed->start;
    }
    return body->steps.count > 0 ? body->steps.items[0]->where : (location){0};
}

static void refuse_own_code(checker *c, const state_node *node, const char *message)
{
    const statement_node *actions = node->on_entry ? node->on_entry : node->on_exit;
    location where = actions ? actions->where : start_of_body(node);
    if (where.line == 0 && node->is_extension && node->initial.count > 0) {
        where = node->initial.items[0]->where;
    }
    if (where.line > 0) {
        imp_error(c->log, where, "%s", message);
    }
}

static void refuse_states_during(checker *c, const state_node *during)
{
    if (during->children.count > 0 || during->initial.count > 0) {
        location where = during->children.count > 0 ? during->children.items[0]->where
                                                    : during->initial.items[0]->where;
        imp_error(c->log, where, "a 'during' cannot hold states");
    }
    for (size_t i = 0; i < during->rows.count; i++) {
        const row_node *row = during->rows.items[i];
        if (row->sources.count > 0 || row->from_each) {
            imp_error(c->log, row->where, "a row in a 'during' has no source; begin it with '->'");
        }
    }
}

static action_list check_actions(chart_checker *self, const statement_node *node)
{
    if (!node) {
        return (action_list){0};
    }
    term *sequence = imp_statement(self->c, TERM_SEQUENCE, node->where);
    imp_add_actions(self, node, sequence);
    return imp_emit_actions(self->c, sequence);
}

static void refuse_idle_body(checker *c, const state_node *node)
{
    location start = start_of_body(node);
    if (start.line > 0 && node->kind == STATE_FINAL) {
        imp_error(c->log, start, "a final state has only 'on_entry' and 'on_exit'");
    } else if (start.line > 0 && node->body->steps.count == 0) {
        imp_error(c->log, start,
                  "this is only for the state's steps, and it has none; put it in the behavior");
    }
}

static const step_def *check_body(checker *c, const state_node *node)
{
    if (start_of_body(node).line == 0) {
        return NULL;
    }
    step_node block = {.kind = STEP_BLOCK, .where = node->where, .body = node->body};
    step_def *body = ARENA_NEW(c->memory, step_def);
    imp_check_step(c, &block, SEQUENTIAL, body);
    return body;
}

static void resolve_ability(checker *c, const token *name)
{
    family *goals = imp_names_find(&c->entity->goals.families, name->text);
    const data_type *type = imp_find_type(c, name->text);
    if (goals) {
        goals->is_registered = true;
    } else if (imp_names_find(&c->entity->joint_goals.families, name->text)) {
        imp_error(c->log, name->where,
                  "the game cannot start the joint goal '%s'; name a goal that pursues it",
                  name->text);
    } else if (!imp_names_find(&c->entity->acts.families, name->text) &&
               !(type && type->tag == TYPE_EVENT && type->record) &&
               !imp_in_doubt(c->log, name->text)) {
        guess spelling = {.written = name->text};
        imp_guess_among(&spelling, &c->entity->goals.families);
        imp_guess_among(&spelling, &c->entity->acts.families);
        imp_guess_event(c, &spelling);
        imp_error(c->log, name->where, "no goal, act or event is named '%s'%s", name->text,
                  imp_did_you_mean(c->scratch, &spelling));
    }
}

static ability_spec check_ability(chart_checker *self, const ability_node *node, state_ref holder)
{
    checker *c = self->c;
    resolve_ability(c, node->name);
    ability_spec spec = {node->name->text, holder, node->name->where, node->is_disabled, NULL};
    if (node->guard) {
        term *test = imp_check_guard(self, node->guard, SUCCESS_TEST);
        spec.guard =
            imp_emit_guard(c, test, imp_kept_phrase(c, node->guard_text), node->guard->where);
    }
    return spec;
}

void imp_draft_contents(chart_checker *self, const state_node *node, state_spec *spec,
                        draft_lists *into)
{
    checker *c = self->c;
    if (!self->damaged) {
        refuse_idle_body(c, node);
    }
    if (!self->damaged && !spec->name) {
        refuse_states_during(c, node);
    }
    spec->on_entry = check_actions(self, node->on_entry);
    spec->on_exit = check_actions(self, node->on_exit);
    spec->body = check_body(c, node);
    for (size_t i = 0; i < node->rows.count; i++) {
        const row_node *row = node->rows.items[i];
        if (spec->name || row->sources.count == 0) {
            imp_draft_row(self, row, (state_ref){spec->name, row->where}, into);
        }
    }
    for (size_t i = 0; i < node->abilities.count; i++) {
        const ability_node *each = &node->abilities.items[i];
        ability_spec ability =
            check_ability(self, each, (state_ref){spec->name, each->name->where});
        APPEND(c->memory, &into->abilities, ability);
    }
}

static void draft_state(chart_checker *self, const state_node *node, const char *parent)
{
    checker *c = self->c;
    state_spec spec = {.name = node->name ? imp_kept_name(c, node->name) : "",
                       .parent = parent,
                       .kind = node->kind,
                       .where = node->where,
                       .initial = imp_state_refs(c, node->initial.items, node->initial.count),
                       .fails = node->fails};
    imp_draft_contents(self, node, &spec, &self->draft->contents);
    if (!node->is_extension) {
        APPEND(c->memory, &self->draft->states, (state_draft){spec, node->is_implied});
    } else if (node->name) {
        APPEND(c->memory, &self->draft->extended, (state_ref){spec.name, node->where});
    }
    for (size_t i = 0; i < node->children.count; i++) {
        draft_state(self, node->children.items[i], spec.name);
    }
}

static int compare_drafts(const void *a, const void *b)
{
    const transition_spec *left = &((const row_draft *)a)->spec;
    const transition_spec *right = &((const row_draft *)b)->spec;
    int order = imp_compare_locations(left->where, right->where);
    return order != 0 ? order : imp_compare_locations(left->source.where, right->source.where);
}

/* Rows bind their names, and are tried, in the order of the source, whichever states hold them. */
void imp_draft_chart(chart_checker *self, state_node *top)
{
    checker *c = self->c;
    refuse_own_code(c, top,
                    self->is_patch ? "a patch holds only states, rows, abilities and edits"
                                   : "'on_entry' belongs in a state");
    for (size_t i = 0; i < top->children.count; i++) {
        if (top->children.items[i]->is_extension) {
            refuse_own_code(
                c, top->children.items[i],
                "'in' adds only states, rows and abilities; to replace the rest, write 'state'");
        }
    }
    gather(self, top);
    complete(self, top);
    SORT(&self->rows, compare_rows);
    imp_check_triggers(self);
    self->draft = ARENA_NEW(c->memory, chart_draft);
    draft_state(self, top, NULL);
    SORT(&self->draft->contents.rows, compare_drafts);
    c->state_locals = (table){0};
}
