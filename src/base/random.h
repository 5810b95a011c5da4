/* The agents' generator: SplitMix64, whose whole state is one number. */
#ifndef IMPEL_BASE_RANDOM_H
#define IMPEL_BASE_RANDOM_H

#include "base/table.h"

static inline uint64_t random_next(uint64_t *state)
{
    *state += UINT64_C(0x9E3779B97F4A7C15);
    return imp_hash_number(*state);
}

static inline uint32_t random_below(uint64_t *state, uint32_t bound)
{
    return (uint32_t)(random_next(state) % bound);
}

#endif
