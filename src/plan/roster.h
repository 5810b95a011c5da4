/* The agents in order of creation, and which of them have something to do. */
#ifndef IMPEL_PLAN_ROSTER_H
#define IMPEL_PLAN_ROSTER_H

#include "base/bits.h"
#include "base/vec.h"

typedef struct agent agent;

typedef struct roster {
    VEC(agent *) agents; /* NULL where one has left */
    VEC(uint64_t) awake; /* a bit for each */
    size_t gaps;
    bool has_newly_woken; /* for whoever cares to clear it */
} roster;

static inline bool roster_is_awake(const roster *self, uint32_t rank)
{
    return self->awake.items[rank / 64] >> (rank % 64) & 1;
}

static inline void roster_wake(roster *self, uint32_t rank)
{
    if (!roster_is_awake(self, rank)) {
        self->awake.items[rank / 64] |= (uint64_t)1 << (rank % 64);
        self->has_newly_woken = true;
    }
}

/* The agent begins awake. */
void imp_roster_add(roster *self, const impel_allocator *allocator, agent *added);

/* May change the ranks of the others. */
void imp_roster_remove(roster *self, const agent *removed);

/* The rank of the first awake agent from that one on, or SIZE_MAX. */
static inline size_t roster_next_awake(const roster *self, size_t rank)
{
    for (; rank < self->agents.count; rank = (rank | 63) + 1) {
        uint64_t bits = self->awake.items[rank / 64] >> (rank % 64);
        if (bits) {
            return rank + lowest_bit(bits);
        }
    }
    return SIZE_MAX;
}

/* Lists the awake agents from that rank on, up to `most`, and gives their number. */
size_t imp_roster_gather(const roster *self, size_t rank, agent **out, size_t most);

static inline void roster_rest(roster *self, uint32_t rank)
{
    self->awake.items[rank / 64] &= ~((uint64_t)1 << (rank % 64));
}

#endif
