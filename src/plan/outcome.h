/* How results travel up the tree. */
#ifndef IMPEL_PLAN_OUTCOME_H
#define IMPEL_PLAN_OUTCOME_H

#include "plan/errands.h"
#include "plan/tree.h"

static inline impel_outcome outcome_of(bool succeeded)
{
    return succeeded ? IMPEL_SUCCESS : IMPEL_FAILURE;
}

/* A pass that changed nothing, and that waited for nothing or has just acted, would only repeat
 * itself until the world moves on. */
static inline bool would_only_repeat(const agent *self, const step *persistent)
{
    return !persistent->pass_changed && persistent->pass_tick == self->planner->tick;
}

/* Ends a step, and each behavior and goal above it that this settles. */
void imp_end_step(agent *self, step *ended, impel_outcome outcome);

/* Has the behavior that a goal holds succeed, whatever steps it has left. */
void imp_complete_behavior(agent *self, step *goal);

/* Each fails a behavior, after which its goal is ready to try another: the one that the goal holds,
 * or one that was chosen for it and could not start. */
void imp_fall_back(agent *self, step *goal);
void imp_pass_over(agent *self, step *goal, const behavior_def *failed);

#endif
