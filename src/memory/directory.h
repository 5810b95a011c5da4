/* Finding memories: by name, and by the id of the agent that owns one.
 *
 * An agent in the role `Bob` plays it under the name `BobMemory`. While any agent of the world's
 * own group plays a role, the name means the memory of the longest-standing of them. */
#ifndef IMPEL_MEMORY_DIRECTORY_H
#define IMPEL_MEMORY_DIRECTORY_H

#include "memory/memory.h"

typedef struct named_memory {
    const char *name;
    memory shared;
    list players; /* agents' memories, oldest first */
    list watches; /* of those who care which memory the name means */
    uint32_t users, player_count;
} named_memory;

static inline memory *memory_meant_by(named_memory *name)
{
    return name->players.first ? LIST_FIRST(&name->players, memory, role_link) : &name->shared;
}

/* NULL if the name has not been mentioned. */
named_memory *imp_named_find(const store *shared, const char *name);

/* One with no user, which lasts until the next sweep at least. */
named_memory *imp_named_create(store *shared, const char *name);

/* Finds the memory or makes it, and counts one more user. */
named_memory *imp_named_open(store *shared, const char *name);

/* Frees the memory if that was its last user, it holds nothing, and nothing watches it. */
void imp_named_close(store *shared, named_memory *closed);

/* Frees all such memories. An agent that names one again cannot tell. */
void imp_directory_sweep(store *shared);

#define ROLE_SUFFIX "Memory"

/* Appends the name under which a role is played. */
void imp_role_name(text *out, const char *role);

/* Into and out of the world's own group, under the memory's `role`. */
void imp_role_enter(store *shared, memory *owned);
void imp_role_leave(store *shared, memory *owned);

void imp_directory_enter(store *shared, memory *owned, uint64_t owner);

/* Also frees what the memory holds. */
void imp_directory_leave(store *shared, memory *owned);

/* Calls `visit` for each memory, named or owned, in no promised order. */
void imp_directory_visit(store *shared, void (*visit)(store *shared, memory *each, void *context),
                         void *context);

#endif
