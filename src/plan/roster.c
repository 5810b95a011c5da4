#include "plan/roster.h"

#include "plan/agent.h"

void imp_roster_add(roster *self, const impel_allocator *allocator, agent *added)
{
    added->rank = (uint32_t)self->agents.count;
    (void)VEC_RESERVE(allocator, &self->awake, (size_t)added->rank / 64 + 1);
    (void)VEC_RESERVE_SNUGLY(allocator, &self->agents, (size_t)added->rank + 1);
    self->agents.items[self->agents.count++] = added;
    roster_wake(self, added->rank);
}

static void close_gaps(roster *self)
{
    uint32_t kept = 0;
    for (size_t i = 0; i < self->agents.count; i++) {
        agent *moved = self->agents.items[i];
        if (!moved) {
            continue;
        }
        if (roster_is_awake(self, moved->rank)) {
            roster_rest(self, moved->rank);
            roster_wake(self, kept);
        }
        moved->rank = kept;
        self->agents.items[kept++] = moved;
    }
    self->agents.count = kept;
    self->gaps = 0;
}

void imp_roster_remove(roster *self, const agent *removed)
{
    roster_rest(self, removed->rank);
    self->agents.items[removed->rank] = NULL;
    if (++self->gaps > self->agents.count / 2) {
        close_gaps(self);
    }
}

size_t imp_roster_gather(const roster *self, size_t rank, agent **out, size_t most)
{
    size_t count = 0;
    for (; rank < self->agents.count && count < most; rank = (rank | 63) + 1) {
        agent *const *agents = &self->agents.items[rank];
        uint64_t bits = self->awake.items[rank / 64] >> (rank % 64);
        for (; bits && count < most; bits &= bits - 1) {
            out[count++] = agents[lowest_bit(bits)];
        }
    }
    return count;
}
