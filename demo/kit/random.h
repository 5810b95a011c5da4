/* Seeded chance, the same on every machine. */
#ifndef KIT_RANDOM_H
#define KIT_RANDOM_H

#include <stdint.h>

/* Advances a generator, and returns a number from `low` up to `high`. */
static inline float random_between(uint64_t *state, float low, float high)
{
    uint64_t bits = *state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 31) * UINT64_C(0xBF58476D1CE4E5B9);
    return low + (high - low) * (float)(bits >> 40) / (float)(1 << 24);
}

#endif
