/* Fetches the awake agents into the cache a few turns before they think. It changes nothing. */
#ifndef IMPEL_PLAN_SCOUT_H
#define IMPEL_PLAN_SCOUT_H

#include "plan/agent.h"

enum { SCOUTED = 16, TURNS_AHEAD = 3 };

/* Start one with the rank to begin from, or SIZE_MAX for one that does nothing. */
typedef struct scout {
    size_t rank; /* after that of the last that it has found */
    size_t found, fetched, passed;
    const agent *agents[2 * SCOUTED]; /* a ring */
} scout;

/* Many at a time, so that the waits for their places in the roster overlap. */
static inline void scout_find(scout *self, const roster *all, size_t least_rank)
{
    size_t rank = self->rank > least_rank ? self->rank : least_rank;
    for (int i = 0; i < SCOUTED && (rank = roster_next_awake(all, rank)) != SIZE_MAX; i++) {
        self->agents[self->found++ % COUNT_OF(self->agents)] = all->agents.items[rank++];
    }
    self->rank = rank;
}

/* Before each turn. A size is guessed from the thinker's, as reading it would be the very wait that
 * this is to spare. */
static inline void scout_ahead(scout *self, const roster *all, const agent *thinker)
{
    enum { PART = 4 * CACHE_LINE };
    if (self->rank != SIZE_MAX && self->found - self->fetched <= TURNS_AHEAD) {
        scout_find(self, all, thinker->rank + 1U);
    }
    if (self->passed < self->fetched) {
        /* The next to think has arrived by now. */
        const agent *next = self->agents[self->passed % COUNT_OF(self->agents)];
        prefetch_bytes(next->mind.memory.first_bucket.oldest, sizeof(wme) + sizeof(cell));
    }
    size_t size = agent_size(thinker->entity);
    for (self->passed++;
         self->fetched < self->found && self->fetched < self->passed + TURNS_AHEAD;) {
        const agent *coming = self->agents[self->fetched++ % COUNT_OF(self->agents)];
        for (size_t offset = offsetof(agent, planner); offset < size; offset += PART) {
            prefetch_at((uintptr_t)coming + offset, PART - CACHE_LINE + 1);
        }
    }
}

#endif
