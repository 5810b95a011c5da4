/* Executing the steps that hold behaviors or add goals. Each function takes an idle step. */
#ifndef IMPEL_PLAN_GOALS_H
#define IMPEL_PLAN_GOALS_H

#include "plan/tree.h"

/* Chooses a behavior by precondition and specificity. */
void imp_execute_goal(agent *self, step *goal);

/* A block or an `if`. */
void imp_execute_block(agent *self, step *block);

void imp_execute_spawn(agent *self, step *spawner);

#endif
