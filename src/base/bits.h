/* Words as sets of small numbers. */
#ifndef IMPEL_BASE_BITS_H
#define IMPEL_BASE_BITS_H

#include <stdint.h>

/* For a set that is not empty. */
static inline unsigned lowest_bit(uint64_t set)
{
#ifdef __GNUC__
    return (unsigned)__builtin_ctzll(set);
#else
    unsigned found = 0;
    for (; !(set & 1); set >>= 1) {
        found++;
    }
    return found;
#endif
}

/* The lowest `count`, from 1 to 64. */
static inline uint64_t low_bits(unsigned count)
{
    return UINT64_MAX >> (64 - count);
}

#endif
