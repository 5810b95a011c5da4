/* The ids of memories, and the WMEs that the game pushes into them. */
#ifndef IMPEL_API_MEMORIES_H
#define IMPEL_API_MEMORIES_H

#include "api/world.h"

typedef struct opened_memory {
    const char *name;
    uint64_t id; /* with NAMED_MEMORY_BIT */
    bool is_group;
} opened_memory;

/* NULL for a stale id, or that of an agent's memory. */
static inline opened_memory *find_opened_memory(const impel_world *world, uint64_t id)
{
    return id & NAMED_MEMORY_BIT ? slots_find(&world->memories, id & ~NAMED_MEMORY_BIT) : NULL;
}

/* For a name that is not open. Tells the agents. NULL if memory ran out. */
opened_memory *imp_open_memory(impel_world *world, const char *name, bool is_group);

/* Does not tell the agents. */
void imp_forget_memory(impel_world *world, opened_memory *forgotten);

/* Fails with IMPEL_STALE_ID. */
impel_status imp_check_memory(impel_world *world, uint64_t id);

#endif
