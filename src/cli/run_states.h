/* Which states are active, as far as the changes that the world has delivered tell. */
#ifndef IMPEL_CLI_RUN_STATES_H
#define IMPEL_CLI_RUN_STATES_H

#include "base/list.h"
#include "base/table.h"
#include "base/vec.h"

#include <impel/chart.h>

/* A zeroed one is empty. It holds the atomic states, but not those of invoked charts. */
typedef struct active_states {
    table by_name;
    list names;
    size_t count;
    VEC(size_t) counts; /* for each agent, by its slot */
    char *final;        /* the last that ended a chart which ran within no other, or NULL */
} active_states;

/* These two give false if memory ran out. */
bool imp_states_follow(active_states *self, const impel_state_change *change);
bool imp_print_configuration(const active_states *self);

void imp_states_free(active_states *self);

#endif
