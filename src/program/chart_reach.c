/* Finds the states that no sequence of transitions leads to, whatever their guards. */
#include "program/chart_site.h"

enum { IS_ACTIVE = 1, IS_TARGET = 2 };

typedef struct explorer {
    chart_site *site;
    uint8_t *marks; /* for each state */
    VEC(struct discovery {
        uint32_t state;
        uint8_t mark;
    })
    unexplored;
} explorer;

static void discover(explorer *self, uint32_t state, uint8_t mark)
{
    if (state != NO_INDEX && !(self->marks[state] & mark)) {
        self->marks[state] |= mark;
        (void)VEC_PUSH(&self->site->scratch->allocator, &self->unexplored,
                       (struct discovery){state, mark});
    }
}

static void discover_targets(explorer *self, const uint32_t *targets, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        discover(self, targets[i], IS_TARGET);
    }
}

static void explore(explorer *self, struct discovery found)
{
    const state_def *state = &self->site->states[found.state];
    if (found.mark == IS_TARGET || state->is_parallel) {
        discover(self, found.state, IS_ACTIVE);
        discover_targets(self, state->initial, state->initial_count);
    }
    if (found.mark == IS_ACTIVE) {
        discover(self, state->parent, IS_ACTIVE);
        for (uint32_t i = 0; i < state->transition_count; i++) {
            const transition_def *way = &state->transitions[i];
            discover_targets(self, way->targets, way->spec->targets.count);
        }
    }
}

void imp_warn_of_unreached(chart_site *self)
{
    explorer work = {.site = self};
    work.marks = ARENA_ARRAY(self->scratch, uint8_t, self->def->state_count);
    discover(&work, 0, IS_TARGET);
    while (work.unexplored.count > 0) {
        explore(&work, work.unexplored.items[--work.unexplored.count]);
    }
    for (uint32_t i = 1; i < self->def->state_count; i++) {
        const state_def *state = &self->states[i];
        if (!work.marks[i] && work.marks[state->parent] && state->leaving == NO_INDEX) {
            imp_site_warning(self, state->spec->where, "the %s '%s' cannot be reached",
                             state->is_history ? "history" : "state", state->name);
        }
    }
}
