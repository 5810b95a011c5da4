/* Groups: who an agent's teammates, commander and subordinates are.
 *
 * An agent is in one group, under one role. Changes reach the agents with the next tick, in the
 * order of the calls.
 *
 * By default agents are in the world's own group. A zeroed id stands for it as the group to join,
 * and nowhere else: it has no commander, and its memory is the one opened as "GroupMemory". */
#ifndef IMPEL_GROUP_H
#define IMPEL_GROUP_H

#include <impel/memory.h>

#ifdef __cplusplus
extern "C" {
#endif

/* `name` is that of the group's memory, by which traces and tools know the group; NULL makes one
 * up. Fails with IMPEL_IN_USE if the game has a group or an open memory of that name. */
IMPEL_API impel_status impel_group_create(impel_world *world, const char *name,
                                          impel_group_id *out);

/* Destroys its memory too. Its members go to the world's own group, under the same roles. */
IMPEL_API impel_status impel_group_destroy(impel_world *world, impel_group_id group);

/* Whether two ids are equal. */
IMPEL_API bool impel_group_is_same(impel_group_id a, impel_group_id b);

/* What its members know as `GroupMemory`. It is valid as long as the group is. */
IMPEL_API impel_memory_id impel_group_memory(impel_group_id group);

/* The commander may be any agent, a member or not; a zeroed id means nobody. A group outlives its
 * commander. */
IMPEL_API impel_status impel_group_set_commander(impel_world *world, impel_group_id group,
                                                 impel_agent_id commander);

/* Moves an agent to a group and a role, by default its entity's name. The joint goals that it had a
 * part in fail. */
IMPEL_API impel_status impel_agent_set_group(impel_world *world, impel_agent_id agent,
                                             impel_group_id group, const char *role);

#ifdef __cplusplus
}
#endif

#endif
