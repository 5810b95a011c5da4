/* A shortcut for the busiest turn there is. A persistent goal chooses among behaviors that are each
 * one act, the act has succeeded, and the agent has nothing else to do. The next act then takes the
 * place of the last, in the same nodes. */
#ifndef IMPEL_PLAN_REPEAT_H
#define IMPEL_PLAN_REPEAT_H

#include "plan/stride.h"

/* For the first of the agent's completed acts. False, with nothing done, if this does not apply. */
bool imp_repeat_in_place(agent *self, step *act);

static inline bool repeat_in_place(agent *self, step *act)
{
    const step *goal = goal_above(act);
    return goal && goal->def->repeats_acts && imp_repeat_in_place(self, act);
}

#endif
