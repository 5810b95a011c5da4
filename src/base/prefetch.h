/* Hints to the processor's cache. None changes what a program does. */
#ifndef IMPEL_BASE_PREFETCH_H
#define IMPEL_BASE_PREFETCH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
/* Without the empty asm, gcc takes a function that only prefetches for one that does nothing. */
#define PREFETCH(address)            \
    do {                             \
        __builtin_prefetch(address); \
        __asm__ volatile("");        \
    } while (0)
#define UNROLL _Pragma("GCC unroll 32")
#else
#define PREFETCH(address) ((void)(address))
#define UNROLL
#endif

enum { CACHE_LINE = 64 };

/* Asks for bytes that will soon be read. As a hint, it may reach outside any block, which a pointer
 * may not. A constant size unrolls the loop. */
static inline void prefetch_at(uintptr_t start, size_t size)
{
    UNROLL
    for (size_t offset = 0; offset < size + CACHE_LINE - 1; offset += CACHE_LINE) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        PREFETCH((const void *)(start + (offset < size ? offset : size - 1)));
    }
}

/* For both, the address may be NULL. */

static inline void prefetch_bytes(const void *start, size_t size)
{
    prefetch_at((uintptr_t)start, size);
}

static inline void prefetch_around(const void *address, size_t before, size_t after)
{
    prefetch_at((uintptr_t)address - before, before + after);
}

#endif
