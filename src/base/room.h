/* A little memory at the end of a struct, for the small things that belong to it. They stay in the
 * same few cache lines however often they come and go, where blocks of the pool would wander from
 * owner to owner. What does not fit comes from the pool. */
#ifndef IMPEL_BASE_ROOM_H
#define IMPEL_BASE_ROOM_H

#include "base/bits.h"
#include "base/pool.h"

enum { ROOM_GRAIN = 16, LARGEST_ROOM = 64 * ROOM_GRAIN };

/* It lies just after its owner, in the same block. */
struct room {
    uint64_t vacant; /* a bit for each grain */
    size_t size;
    char bytes[];
};

static inline size_t grains_for(size_t size)
{
    return (size + ROOM_GRAIN - 1) / ROOM_GRAIN;
}

#define ROOM_OF(owner) ((struct room *)(void *)((owner) + 1))

/* `size` is a whole number of grains, from one up to LARGEST_ROOM. */
static inline void room_init(struct room *self, size_t size)
{
    self->vacant = low_bits((unsigned)(size / ROOM_GRAIN));
    self->size = size;
    ASAN_POISON_MEMORY_REGION(self->bytes, size);
}

static inline bool room_holds(const struct room *self, const void *block)
{
    return (uintptr_t)block - (uintptr_t)self->bytes < self->size;
}

/* Where a run of that many vacant grains begins. */
static inline uint64_t room_gaps(const struct room *self, size_t grains)
{
    uint64_t starts = self->vacant;
    size_t run = 1;
    for (; run * 2 <= grains; run *= 2) {
        starts &= starts >> run;
    }
    return starts & starts >> (grains - run);
}

/* As pool_take. */
static inline void *room_take(struct room *self, pool *overflow, size_t size)
{
    uint64_t starts = size <= LARGEST_ROOM ? room_gaps(self, grains_for(size)) : 0;
    if (!starts) {
        return pool_take(overflow, size);
    }
    unsigned first = lowest_bit(starts);
    self->vacant ^= low_bits((unsigned)grains_for(size)) << first;
    char *block = self->bytes + (size_t)first * ROOM_GRAIN;
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    return block;
}

/* For a block that it holds. */
static inline void room_vacate(struct room *self, void *block, size_t size)
{
    size_t first = (size_t)((char *)block - self->bytes) / ROOM_GRAIN;
    self->vacant |= low_bits((unsigned)grains_for(size)) << first;
    ASAN_POISON_MEMORY_REGION(block, size);
}

static inline void room_give(struct room *self, pool *overflow, void *block, size_t size)
{
    if (room_holds(self, block)) {
        room_vacate(self, block, size);
    } else {
        pool_give(overflow, block, size);
    }
}

#endif
