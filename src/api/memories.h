/* The ids of memories, and the WMEs that the game pushes into them. */
#ifndef IMPEL_API_MEMORIES_H
#define IMPEL_API_MEMORIES_H

#include "api/world.h"

typedef struct opened_memory {
    const char *name;
    uint64_t id; /* with NAMED_MEMORY_BIT */
} opened_memory;

/* NULL for a stale id, or that of an agent's memory. */
static inline opened_memory *find_opened_memory(const impel_world *world, uint64_t id)
{
    return id & NAMED_MEMORY_BIT ? slots_find(&world->memories, id & ~NAMED_MEMORY_BIT) : NULL;
}

/* Fails with IMPEL_STALE_ID. */
impel_status imp_check_memory(impel_world *world, uint64_t id);

#endif
