/* What a trace that begins in the middle needs and a core does not know: the numbers in the agents'
 * names, and the patches in force. It follows the input as the core gets it, since the game's side
 * may be a frame ahead, and on another thread. */
#ifndef IMPEL_TRACE_CENSUS_H
#define IMPEL_TRACE_CENSUS_H

#include "trace/roll.h"

/* It cannot be moved. */
typedef struct census {
    const core *core;
    pool pool;
    table entities; /* by name */
    /* By slot, the last agent that had it, whose name a rollback may need again. */
    VEC(struct counted_agent {
        uint64_t id;
        uint64_t number;
        const struct counted_entity *entity;
    })
    agents;
    table patches; /* copies of their records, by serial */
    bool failed;   /* memory ran out, so it must be taken again */
} census;

void imp_census_init(census *self, const core *counted, const impel_allocator *allocator);
void imp_census_free(census *self);

/* Numbers the core's agents that it does not know, oldest first. `patches` has an IN_PATCH for each
 * that will be in force after the `pending` changes. */
void imp_census_take(census *self, payload patches, payload pending);

/* For changes that the core has just had. */
void imp_census_follow(census *self, payload changes);

/* These append, and return false if memory ran out, now or before: a ROLL_ENTITY for each entity
 * and a ROLL_AGENT for each agent; and an IN_PATCH for each patch, oldest first. */
bool imp_census_roll(const census *self, frame *roll);
bool imp_census_patches(const census *self, frame *patches);

#endif
