/* The groups of a test, as other lines name them. */
#ifndef IMPEL_SCENARIO_GROUPS_H
#define IMPEL_SCENARIO_GROUPS_H

#include "scenario/reader.h"

/* NULL if there is none of that name, or no longer. */
troupe *imp_find_troupe(const reader *self, const char *name);

troupe *imp_read_group(reader *self);

/* Reads any `role ROLE` into the line's detail, and notes that its agent is in its group. */
void imp_read_role(reader *self, order *line);

/* NULL for the world's own. */
static inline troupe *current_group(const actor *member)
{
    return member->group && !member->group->disbanded_on ? member->group : NULL;
}

static inline impel_group_id group_id_of(const order *line)
{
    return line->group ? line->group->id : (impel_group_id){0};
}

#endif
