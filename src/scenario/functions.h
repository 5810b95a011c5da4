/* The stand-in for every host function. */
#ifndef IMPEL_SCENARIO_FUNCTIONS_H
#define IMPEL_SCENARIO_FUNCTIONS_H

#include "scenario/stage.h"

bool imp_bind_stand_in_functions(stage *self);

#endif
