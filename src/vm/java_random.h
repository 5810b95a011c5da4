/* The generator that the documentation of java.util.Random specifies, so that a seeded `Random`
 * gives the numbers that it gives in Java. */
#ifndef IMPEL_VM_JAVA_RANDOM_H
#define IMPEL_VM_JAVA_RANDOM_H

#include <stdint.h>

#define JAVA_RANDOM_MULTIPLIER UINT64_C(0x5DEECE66D)
#define JAVA_RANDOM_MASK ((UINT64_C(1) << 48) - 1)

static inline uint64_t java_random_seed(uint64_t seed)
{
    return (seed ^ JAVA_RANDOM_MULTIPLIER) & JAVA_RANDOM_MASK;
}

static inline int32_t java_random_bits(uint64_t *state, int count)
{
    *state = (*state * JAVA_RANDOM_MULTIPLIER + 11) & JAVA_RANDOM_MASK;
    return (int32_t)(uint32_t)(*state >> (48 - count));
}

/* `bound` is positive. */
static inline int32_t java_random_below(uint64_t *state, int32_t bound)
{
    int64_t drawn = java_random_bits(state, 31);
    if ((bound & (bound - 1)) == 0) {
        return (int32_t)(drawn * bound >> 31);
    }
    /* Draws from the last, incomplete run of `bound` numbers would favour the low results. */
    while (drawn - drawn % bound + bound - 1 > INT32_MAX) {
        drawn = java_random_bits(state, 31);
    }
    return (int32_t)(drawn % bound);
}

static inline uint64_t java_random_long(uint64_t *state)
{
    uint64_t high = (uint64_t)java_random_bits(state, 32) << 32;
    return high + (uint64_t)java_random_bits(state, 32);
}

static inline double java_random_double(uint64_t *state)
{
    int64_t high = (int64_t)java_random_bits(state, 26) << 27;
    return (double)(high + java_random_bits(state, 27)) * 0x1p-53;
}

#endif
