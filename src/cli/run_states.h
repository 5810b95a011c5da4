/* Which states are active, as far as the changes that the world has delivered tell. */
#ifndef IMPEL_CLI_RUN_STATES_H
#define IMPEL_CLI_RUN_STATES_H

#include "base/vec.h"

#include <impel/chart.h>

/* A zeroed one is empty. Invoked charts are left out. */
typedef struct active_states {
    VEC(struct active_state {
        impel_agent_id agent;
        const char *name;
        bool is_atomic;
    })
    entered;
    const char *final; /* the last that ended a chart which ran within no other, or NULL */
} active_states;

/* These two give false if memory ran out. */
bool imp_states_follow(active_states *self, const impel_state_change *change);
bool imp_print_configuration(const active_states *self);

void imp_states_free(active_states *self);

#endif
