/* Calls of the game's functions. Each serves a REQUEST_FUNCTION, and gives VM_RUNNING or a stop. */
#ifndef IMPEL_PLAN_FUNCTIONS_H
#define IMPEL_PLAN_FUNCTIONS_H

#include "plan/agent.h"

/* The call and its result go into the output, so that a trace can stand in for the game. */
vm_stop imp_call_function(agent *self, vm *machine);

/* Leaves no mark. Gives VM_REQUEST if the result is not known. */
vm_stop imp_recall_function(agent *self, vm *machine);

#endif
