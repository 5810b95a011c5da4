/* What the charts of a test do. */
#ifndef IMPEL_SCENARIO_STATES_H
#define IMPEL_SCENARIO_STATES_H

#include "scenario/stage.h"

/* Makes occurrences of the states that are entered and left, and of the events that are ignored. */
bool imp_follow_states(stage *self);

#endif
