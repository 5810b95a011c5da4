/* Calls of procedures. Each has registers of its own, which stand in for its caller's until it
 * leaves, so the rest of the interpreter knows nothing of them. */
#ifndef IMPEL_VM_CALLS_H
#define IMPEL_VM_CALLS_H

#include "program/classes.h"
#include "vm/vm.h"

/* A run that waits for a procedure. */
typedef struct caller {
    struct caller *outer;
    const procedure *callee;
    const routine *routine;
    uint32_t next;
    register_file registers;
    cell *result;
    uint32_t depth;        /* this call included */
    size_t register_total; /* of all the procedures, likewise */
} caller;

/* These change the run's routine, its next instruction and its registers. */
vm_stop imp_enter(vm *self, const procedure *called, bool dispatches, cell *arguments);
void imp_leave(vm *self, const cell *result);

/* Appends a line for each call under way, innermost first. */
void imp_describe_calls(const vm *self, text *out);

/* Gives up all calls. The run still tells where it stopped. */
void imp_unwind(vm *self);

#endif
