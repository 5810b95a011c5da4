/* The game's side of what a save brings: its agents, groups, patches, goals and acts. This is the
 * part of a restore that may fail, and so it calls only the callbacks that map. */
#ifndef IMPEL_API_ARRIVALS_H
#define IMPEL_API_ARRIVALS_H

#include "api/agents.h"
#include "archive/archive.h"

/* An agent, a group, a goal or an act. */
typedef struct arrival {
    uint64_t saved_id, id;
    const char *name;
    uint64_t group;     /* of an agent */
    agent_proxy *agent; /* it, or its owner; only until the game is first told */
    const act_def *act; /* until the act is admitted */
} arrival;

typedef struct arrival_list {
    VEC(arrival *) all;
    table by_saved_id;
} arrival_list;

typedef struct arrivals {
    impel_world *world;
    const impel_restore_desc *desc;
    loader loader;
    const datum *game; /* its part of the save */
    arrival_list agents, groups, goals, acts;
    frame restarts;
    impel_status failure; /* if there is a message already */
} arrivals;

/* Its memory is all in the loader's scratch. For a whole save, the world has no agents, groups or
 * patches; for any, nothing is pending. If this fails, with a message, the world must be reverted.
 */
impel_status imp_admit_arrivals(arrivals *self);

#endif
