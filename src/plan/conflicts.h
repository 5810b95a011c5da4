/* Conflicts: the winner of one holds the loser, and all below it, suspended until it lets go. */
#ifndef IMPEL_PLAN_CONFLICTS_H
#define IMPEL_PLAN_CONFLICTS_H

#include "plan/tree.h"

/* Give a step one suspension more, and one less. */
void imp_suspend_step(agent *self, step *top);
void imp_release_step(agent *self, step *top);

void imp_hold_step(agent *self, step *winner, step *loser);

/* Suspends the step if an executing rival has at least its priority, and says whether it did. */
bool imp_yield_to_rivals(agent *self, step *challenger);

/* Suspends the step's executing rivals. */
void imp_suspend_rivals(agent *self, step *winner);

/* Both of those, for an act that a chart has called, as if it were under the chart. Returns whether
 * it has won. */
bool imp_contend_for(agent *self, step *called, const step *caller);

/* For a step that ends: lets go of those that it holds, and is no longer held. */
void imp_leave_conflicts(agent *self, step *leaving);

/* Lets one released goal carry on, if it wins its conflicts again. */
void imp_resume_goal(agent *self);

#endif
