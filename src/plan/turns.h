/* The turns of a tick in which each awake agent simply takes one. */
#ifndef IMPEL_PLAN_TURNS_H
#define IMPEL_PLAN_TURNS_H

#include "plan/planner.h"

/* In order of creation. */
void imp_take_turns(planner *shared, collector *collect);

#endif
