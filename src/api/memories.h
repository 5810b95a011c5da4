/* The ids of memories, and the WMEs that the game pushes into them. */
#ifndef IMPEL_API_MEMORIES_H
#define IMPEL_API_MEMORIES_H

#include "api/world.h"

typedef struct opened_memory {
    const char *name;
    uint64_t id; /* with NAMED_MEMORY_BIT */
    bool is_group;
} opened_memory;

/* Groups have the odd slots, and a table of their own, so that a restore can give them back their
 * ids while the game keeps those of its memories. */
static inline bool is_group_id(uint64_t id)
{
    return id_slot(id) % 2 == 1;
}

static inline uint64_t id_within_table(uint64_t id)
{
    return pack_id(id_slot(id & ~NAMED_MEMORY_BIT) / 2, id_generation(id));
}

/* NULL for a stale id, or that of an agent's memory. */
static inline opened_memory *find_opened_memory(const impel_world *world, uint64_t id)
{
    const slots *opened = is_group_id(id) ? &world->groups : &world->memories;
    return id & NAMED_MEMORY_BIT ? slots_find(opened, id_within_table(id)) : NULL;
}

/* For a name that is not open. Tells the agents. NULL if memory ran out. */
opened_memory *imp_open_memory(impel_world *world, const char *name, bool is_group);

/* Writes the record that opens it. False if memory ran out. */
bool imp_announce_memory(frame *changes, const opened_memory *opened);

/* Does not tell the agents. */
void imp_forget_memory(impel_world *world, opened_memory *forgotten);

/* Fails with IMPEL_STALE_ID. */
impel_status imp_check_memory(impel_world *world, uint64_t id);

#endif
