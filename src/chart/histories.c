#include "chart/histories.h"

state_set imp_recall(const configuration *self, const state_def *history)
{
    const history_record *kept = &self->histories[history->first_history];
    return kept->count > 0 ? (state_set){kept->states, kept->count} : initial_of(history);
}

static void widen(const configuration *self, state_range *range, state_set states)
{
    for (uint32_t i = 0; i < states.count; i++) {
        uint32_t state = states.items[i];
        if (self->def->states[state].is_history) {
            widen(self, range, imp_recall(self, &self->def->states[state]));
        } else {
            widen_range(range, state);
        }
    }
}

uint32_t imp_recalled_domain(const configuration *self, const transition_def *taken)
{
    state_range range = NO_STATES;
    widen(self, &range, targets_of(taken));
    return imp_domain_for(self->def, taken, range);
}

/* What a history keeps for a transit state: where it began, or NO_INDEX if that is not inside. */
static uint32_t origin_within(const chart_def *def, uint32_t holder, uint32_t transit, bool is_deep)
{
    uint32_t origin = def->states[transit].leaving;
    if (!state_holds(def, holder, origin)) {
        return NO_INDEX;
    }
    while (!is_deep && def->states[origin].parent != holder) {
        origin = def->states[origin].parent;
    }
    return origin;
}

static void record_history(stint *self, uint32_t history)
{
    configuration *at = &self->session->at;
    const state_def *states = at->def->states;
    uint32_t holder = states[history].parent;
    bool is_deep = states[history].spec->kind == STATE_DEEP_HISTORY;
    history_record *kept = imp_history_record(at, self->chart->store, history);
    kept->count = 0;
    for (uint32_t i = states[holder].seat + 1; i < states[holder].seat_end; i++) {
        uint32_t state = at->seats[i].state;
        if (state == NO_INDEX) {
            continue;
        }
        bool is_transit = states[state].leaving != NO_INDEX;
        if (is_transit || !is_deep || states[state].is_atomic) {
            i = states[state].seat_end - 1;
            state = is_transit ? origin_within(at->def, holder, state, is_deep) : state;
            kept->states[kept->count] = state;
            kept->count += state != NO_INDEX;
        }
    }
}

void imp_record_histories(stint *self, const state_def *holder)
{
    for (uint32_t i = 0; i < holder->history_count; i++) {
        record_history(self, self->session->at.def->histories[holder->first_history + i]);
    }
}
