/* What histories remember, and the sets of states that transitions and defaults lead to. */
#ifndef IMPEL_CHART_HISTORIES_H
#define IMPEL_CHART_HISTORIES_H

#include "chart/session.h"

typedef struct state_set {
    const uint32_t *items;
    uint32_t count;
} state_set;

static inline state_set targets_of(const transition_def *taken)
{
    return (state_set){taken->targets, taken->spec->targets.count};
}

static inline state_set initial_of(const state_def *state)
{
    return (state_set){state->initial, state->initial_count};
}

/* Where a history leads now. */
state_set imp_recall(const configuration *self, const state_def *history);

/* The domain of a transition that `recalls`. */
uint32_t imp_recalled_domain(const configuration *self, const transition_def *taken);

/* For each history of a state that is about to be left. */
void imp_record_histories(stint *self, const state_def *holder);

#endif
