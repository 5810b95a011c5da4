/* The decision cycle. */
#ifndef IMPEL_PLAN_CYCLE_H
#define IMPEL_PLAN_CYCLE_H

#include "plan/agent.h"

bool imp_wants_turn(const agent *self);

/* Runs an awake agent until nothing can run or its budget is spent. Between two cycles no object is
 * held outside the agents, so that is where it calls `collect` if a collection is due. */
void imp_take_turn(agent *self, void (*collect)(planner *shared));

#endif
