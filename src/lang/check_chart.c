/* An `fsm behavior` as a whole. */
#include "lang/chart_checker.h"

#include "lang/scxml.h"

const chart_def *imp_define_chart(checker *c, const chart_spec *spec)
{
    chart_builder builder = imp_chart_builder(c->log, c->memory);
    c->log->latest = spec->where;
    chart_def *built = imp_build_chart(&builder, spec);
    if (built) {
        imp_add_chart(c->program, built);
    }
    return built;
}

/* These are not errors, since a patch may add the state. */
void imp_warn_of_asked(const chart_checker *self, const chart_def *def)
{
    checker *c = self->c;
    for (size_t i = 0; i < self->asked.count && !imp_enough_warnings(c->log); i++) {
        state_ref asked = self->asked.items[i];
        if (chart_find_state(def, asked.name) == NO_INDEX) {
            guess spelling = {.written = asked.name};
            imp_guess_among(&spelling, &def->by_name);
            imp_warning(c->log, asked.where, "unknown state '%s'%s", asked.name,
                        imp_did_you_mean(c->scratch, &spelling));
        }
    }
}

static void warn_of_outcomes(checker *c, const chart_def *def)
{
    for (uint32_t i = 0; i < def->state_count; i++) {
        const state_def *state = &def->states[i];
        for (uint32_t k = 0; state->is_atomic && !state->spec->body && k < state->transition_count;
             k++) {
            const transition_spec *row = state->transitions[k].spec;
            if (!row->from_each_child &&
                (row->trigger == TRIGGER_SUCCESS || row->trigger == TRIGGER_FAILURE)) {
                imp_warning(c->log, row->source.where,
                            "'%s' has no steps and no states in it, so it never succeeds or fails",
                            state->name);
            }
        }
    }
}

/* Where a top first has a state, a row or the like; line zero if it is empty. */
static location start_of_contents(const state_node *top)
{
    if (top->children.count > 0) {
        return top->children.items[0]->where;
    }
    if (top->rows.count > 0) {
        return top->rows.items[0]->where;
    }
    if (top->initial.count > 0) {
        return top->initial.items[0]->where;
    }
    if (top->on_entry) {
        return top->on_entry->where;
    }
    return top->abilities.count > 0 ? top->abilities.items[0].name->where : (location){0};
}

static const chart_def *check_document(checker *c, const behavior_node *node)
{
    location start = start_of_contents(&node->chart->top);
    if (start.line > 0) {
        imp_error(c->log, start,
                  "this behavior has its chart from a file, so it can hold none itself");
    }
    return imp_check_scxml(c, node);
}

static const chart_def *check_own_chart(checker *c, const behavior_node *node)
{
    chart_checker self = {.c = c, .damaged = node->chart->damaged};
    imp_draft_chart(&self, &node->chart->top);
    if (self.damaged) {
        return NULL;
    }
    size_t errors = c->log->errors.count;
    chart_spec *spec = ARENA_NEW(c->memory, chart_spec);
    *spec = imp_flatten_draft(c->log, c->memory, self.draft, NULL).added;
    spec->name = node->name->text;
    spec->where = node->where;
    const chart_def *def = c->log->errors.count == errors ? imp_define_chart(c, spec) : NULL;
    if (def) {
        imp_warn_of_asked(&self, def);
        warn_of_outcomes(c, def);
    }
    return def;
}

void imp_check_chart(checker *c, const behavior_node *node, behavior_def *out)
{
    const chart_node *written = node->chart;
    out->chart =
        written->from || written->scxml ? check_document(c, node) : check_own_chart(c, node);
    if (written->job) {
        imp_check_patch(c, written->job);
    }
}
