/* A shortcut through the decision cycle. Most of what an agent does is to go from one plain step of
 * a sequence to the next, into a subgoal or out of it, with nothing else to attend to. A stride
 * does that without queueing each step and choosing it again. It hands back to the cycle at the
 * first step that is not plain or might not come next, so the tree ends up the same either way.
 *
 * A persistent goal keeps the nodes of its last behavior, as a husk, to use for the next. */
#ifndef IMPEL_PLAN_STRIDE_H
#define IMPEL_PLAN_STRIDE_H

#include "plan/tree.h"

/* What is to be done with the step that a stride has reached. */
typedef enum stage {
    TO_WAKE,    /* it has slept, and has just left the list of those */
    TO_SUCCEED, /* it is idle, and has no checks */
    TO_ENTER,   /* it is idle, and has just come up or restarted */
    TO_EXECUTE, /* it is idle, and has been chosen */
    TO_TEST,    /* it is a wait, whose check is neither due nor watching */
    /* The rest end a stride. */
    TO_QUEUE,
    TO_EXPAND,
    TO_FAIL,
    TO_END,
    AT_REST
} stage;

/* Observers are shown each step. */
static inline bool may_stride(const agent *self, const step *from)
{
    return from->def->is_plain && !from->annex && from->suspensions == 0 &&
           !self->planner->observers;
}

void imp_stride(agent *walker, step *from, stage next);

#endif
