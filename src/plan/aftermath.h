/* What must follow each change from outside, before the next is applied. */
#ifndef IMPEL_PLAN_AFTERMATH_H
#define IMPEL_PLAN_AFTERMATH_H

#include "plan/planner.h"

void imp_settle_change(planner *shared);

static inline void settle_change(planner *shared)
{
    if (shared->store.woken.first || shared->unsettled.first) {
        imp_settle_change(shared);
    }
}

#endif
