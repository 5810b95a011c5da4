/* Groups of agents, each agent under a role. To a member, `BobMemory` means the memory of the
 * group's longest-standing Bob, and `GroupMemory` the group's own; any other name, and a role that
 * nobody in the group plays, means what it means in the world. The world's own group is NULL. */
#ifndef IMPEL_MEMORY_GROUP_H
#define IMPEL_MEMORY_GROUP_H

#include "memory/directory.h"

#define GROUP_MEMORY_NAME "GroupMemory"

typedef struct group {
    uint64_t id;
    named_memory *common; /* under a name of the game's side's choosing */
    named_memory *alias;  /* GROUP_MEMORY_NAME */
    list members;         /* standings, in order of joining */
    uint32_t member_count;
    table roles;
    list watches; /* of those who care who is in it or commands it */
    memory *commander;
    list_link command_link;
} group;

/* What only an agent that has joined or commanded a group needs. */
typedef struct standing {
    memory *owner;
    group *group;
    list_link member_link;
    list commands; /* groups */
} standing;

static inline group *group_of(const memory *owned)
{
    return owned->standing ? owned->standing->group : NULL;
}

/* `common` must outlive it. */
group *imp_group_create(store *shared, uint64_t id, named_memory *common);

/* For a group with no members. */
void imp_group_destroy(store *shared, group *self);

/* `commander` may be NULL. */
void imp_group_set_commander(store *shared, group *self, memory *commander);

/* Moves an agent, and takes over the caller's use of `role`. */
void imp_group_join(store *shared, group *self, memory *owned, named_memory *role);

/* For an agent that is going: it leaves its group and its commands. */
void imp_group_forget(store *shared, memory *owned);

/* The agents' memories that play a role in a group, linked by `role_link`; NULL if none does. */
const list *imp_group_players(const group *self, const named_memory *role);

/* How many those are. */
uint32_t imp_group_count(const group *self, const named_memory *role);

/* What a name means to the members of a group. */
memory *imp_group_resolve(const group *self, named_memory *name);

/* What it means to the owner of a memory. */
static inline memory *memory_meant_to(const memory *owned, named_memory *name)
{
    const group *own = group_of(owned);
    return own ? imp_group_resolve(own, name) : memory_meant_by(name);
}

#endif
