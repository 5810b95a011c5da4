/* Serves what the interpreter stops to ask for: see program/requests.h. */
#ifndef IMPEL_PLAN_REQUESTS_H
#define IMPEL_PLAN_REQUESTS_H

#include "plan/tree.h"

/* For one before FIRST_TREE_CHANGE. `at` is the step that the code runs for, which for a chart's
 * code is its goal; it may be NULL. Returns VM_RUNNING or a fault. */
vm_stop imp_serve_request(agent *self, step *at, vm *machine);

/* Takes a test that must leave no mark from its first stop to its end. It prints nothing and never
 * calls the game: where a function's result is not known, it ends with VM_REQUEST, and the message
 * names the function. */
vm_stop imp_serve_queries(agent *self, step *at, vm *machine, vm_stop stop);

/* Likewise from its start, for a run that has been begun. It may have a reader. */
vm_stop imp_peek(agent *self, step *at, vm *machine);

#endif
