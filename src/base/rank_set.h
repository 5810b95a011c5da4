/* A set of small numbers that gives up its lowest quickly, however sparse it is. A zeroed one is
 * empty. */
#ifndef IMPEL_BASE_RANK_SET_H
#define IMPEL_BASE_RANK_SET_H

#include "base/bits.h"
#include "base/vec.h"

typedef struct rank_set {
    VEC(uint64_t) words;   /* a bit for each number */
    VEC(uint64_t) summary; /* a bit for each of those that is not zero */
} rank_set;

static inline uint64_t rank_bit(size_t rank)
{
    return (uint64_t)1 << rank % 64;
}

/* Makes room for the numbers up to `highest`. False if memory ran out. */
static inline bool rank_set_reserve(rank_set *self, const impel_allocator *allocator,
                                    size_t highest)
{
    return VEC_RESERVE(allocator, &self->words, highest / 64 + 1) &&
           VEC_RESERVE(allocator, &self->summary, highest / 64 / 64 + 1);
}

static inline void rank_set_free(rank_set *self, const impel_allocator *allocator)
{
    VEC_FREE(allocator, &self->words);
    VEC_FREE(allocator, &self->summary);
}

static inline bool rank_set_has(const rank_set *self, size_t rank)
{
    return self->words.items[rank / 64] & rank_bit(rank);
}

static inline void rank_set_add(rank_set *self, size_t rank)
{
    self->words.items[rank / 64] |= rank_bit(rank);
    self->summary.items[rank / 64 / 64] |= rank_bit(rank / 64);
}

static inline void rank_set_remove(rank_set *self, size_t rank)
{
    bool is_last = (self->words.items[rank / 64] &= ~rank_bit(rank)) == 0;
    self->summary.items[rank / 64 / 64] &= ~((uint64_t)is_last << rank / 64 % 64);
}

/* For one that is not empty. */
static inline size_t rank_set_lowest(const rank_set *self)
{
    size_t at = 0;
    while (!self->summary.items[at]) {
        at++;
    }
    size_t word = at * 64 + lowest_bit(self->summary.items[at]);
    return word * 64 + lowest_bit(self->words.items[word]);
}

#endif
