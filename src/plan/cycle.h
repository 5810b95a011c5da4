/* The decision cycle. */
#ifndef IMPEL_PLAN_CYCLE_H
#define IMPEL_PLAN_CYCLE_H

#include "plan/agent.h"

bool imp_wants_turn(const agent *self);

/* Whether a turn in this tick would get anything done. */
bool imp_can_think(const agent *self);

/* Whether the thinking agent has steps of its own left, but must stop for the world's budget. */
bool imp_is_cut_short(const agent *self);

/* Runs an awake agent until nothing can run or its budget is spent. Between two cycles no object is
 * held outside the agents, so that is where it calls `collect` if a collection is due. */
void imp_take_turn(agent *self, collector *collect);

/* A turn that is cut short after `share` steps. Returns what it cost, which is at least one. */
int64_t imp_take_share(agent *self, int64_t share, collector *collect);

#endif
