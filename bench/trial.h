/* One timed run of a workload, the same for every driver. */
#ifndef IMPEL_BENCH_TRIAL_H
#define IMPEL_BENCH_TRIAL_H

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { TICK_MS = 16 };

/* All that the system under test has taken from the C library. For one thread only. */
typedef struct tally {
    size_t bytes;
    uint64_t allocations;
} tally;

/* An allocator for Impel or Lua, whose user pointer is a tally. */
static inline void *tally_reallocate(void *user, void *block, size_t old_size, size_t new_size)
{
    tally *self = (tally *)user;
    size_t released = block ? old_size : 0;
    void *moved = NULL;
    if (new_size == 0) {
        free(block);
    } else {
        moved = realloc(block, new_size);
        if (!moved) {
            return NULL;
        }
        self->allocations++;
    }
    self->bytes += new_size - released;
    return moved;
}

/* Each act adds to the checksum, which so proves that a driver did the work. */
typedef struct trial {
    const char *workload;
    int count, ticks;
    uint32_t checksum;
    uint64_t acts;
    clock_t started;
    const tally *heap;            /* NULL unless memory is measured */
    int agents;                   /* among whom the heap is divided; 0 leaves it unreported */
    uint64_t warm_up_allocations; /* those before the second half of the ticks */
} trial;

static inline uint32_t mix(int64_t a, int64_t b, int64_t c)
{
    uint32_t h = (uint32_t)a * 0x9E3779B1U + (uint32_t)b * 0x85EBCA77U + (uint32_t)c * 0xC2B2AE3DU;
    h = (h ^ (h >> 15)) * 0x2C1B3C6DU;
    return h ^ (h >> 12);
}

static inline int positive_argument(const char *written)
{
    char *end;
    long value = strtol(written, &end, 10);
    return *end == '\0' && value > 0 && value <= 100000000 ? (int)value : 0;
}

/* Whether the command line is `WORKLOAD N TICKS`, for that workload. */
static inline bool trial_parse(trial *self, const char *workload, int argc, char **argv)
{
    if (argc != 4 || strcmp(argv[1], workload) != 0) {
        return false;
    }
    *self = (trial){.workload = workload,
                    .count = positive_argument(argv[2]),
                    .ticks = positive_argument(argv[3])};
    return self->count != 0 && self->ticks != 0;
}

/* Zeroed memory. Exits if there is none. */
static inline void *allocate(int count, size_t size)
{
    void *items = calloc((size_t)count, size);
    if (!items) {
        fputs("out of memory\n", stderr);
        exit(1);
    }
    return items;
}

/* False once all the ticks have been played. The first starts the clock. */
static inline bool trial_begin_tick(trial *self, int tick)
{
    if (tick == 0) {
        self->started = clock();
    }
    if (tick == self->ticks / 2 && self->heap) {
        self->warm_up_allocations = self->heap->allocations;
    }
    return tick < self->ticks;
}

static inline void trial_record(trial *self, int tick, int64_t actor, uint32_t value)
{
    self->checksum += mix(tick, actor, value);
    self->acts++;
}

/* Prints the processor time since `started`, for one of the units that a tick has. */
static inline void trial_report(const trial *self, int units_per_tick)
{
    double nanoseconds = (double)(clock() - self->started) * 1e9 / CLOCKS_PER_SEC;
    printf("workload=%s n=%d ticks=%d checksum=%08" PRIx32 " ns_per_unit=%.2f acts=%" PRIu64,
           self->workload, self->count, self->ticks, self->checksum,
           nanoseconds / units_per_tick / self->ticks, self->acts);
    if (self->heap && self->agents != 0) {
        printf(" bytes_per_agent=%zu steady_allocations=%" PRIu64,
               self->heap->bytes / (size_t)self->agents,
               self->heap->allocations - self->warm_up_allocations);
    }
    putchar('\n');
}

#endif
