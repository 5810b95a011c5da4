/* A group is, to the game's side, an opened memory. */
#ifndef IMPEL_API_GROUPS_H
#define IMPEL_API_GROUPS_H

#include "api/world.h"

/* Checks a group, which may be zero, and a role, which may be NULL. */
impel_status imp_check_membership(impel_world *world, impel_group_id group_id, const char *role);

#endif
