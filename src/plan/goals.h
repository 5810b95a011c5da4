/* Executing the steps that hold behaviors or add goals. */
#ifndef IMPEL_PLAN_GOALS_H
#define IMPEL_PLAN_GOALS_H

#include "plan/tree.h"

/* Chooses a behavior by precondition and specificity. */
void imp_execute_goal(agent *self, step *goal);

/* For a goal that has a screen, and its arguments in the registers: sets the goal's `candidate`,
 * and
 * `*bound` to that one's first variables. False if the screen does not apply or passes none. */
bool imp_screen_goal(agent *self, step *goal, const cell **bound);

/* A block or an `if`. */
void imp_execute_block(agent *self, step *block);

void imp_execute_spawn(agent *self, step *spawner);

#endif
