/* A walk through an agent's subordinates: group by group, and in each in order of joining. */
#ifndef IMPEL_PLAN_MUSTER_H
#define IMPEL_PLAN_MUSTER_H

#include "memory/group.h"

typedef struct muster {
    const struct agent *commander;
    bool takes_all;
    const named_memory *role; /* NULL if nobody has ever played it */
    const group *group;
    const standing *at;
    size_t passed;        /* members, whatever their role */
    int64_t found;        /* of those, the ones that it has given */
    uint64_t regroupings; /* the store's, as it began */
} muster;

#endif
