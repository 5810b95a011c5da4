/* Runs an agent's code, and carries what it did back to the tree. Each function takes the step that
 * the code runs for, or NULL, and reports any fault before it returns. */
#ifndef IMPEL_PLAN_RUN_H
#define IMPEL_PLAN_RUN_H

#include "plan/tree.h"
#include "vm/pure.h"

typedef enum verdict { VERDICT_FALSE, VERDICT_TRUE, VERDICT_FAULT } verdict;

static inline cell *registers_of(const agent *self)
{
    return self->planner->vm.registers.items;
}

verdict imp_finish_run(agent *self, step *at, vm_stop stop);
verdict imp_run_observed(agent *self, step *at, vm *machine);

/* Most runs are short and only read, and then there is nothing to finish. */
static inline verdict run_unobserved(agent *self, step *at, vm *machine)
{
    vm_stop stop = imp_vm_run(machine);
    if (stop <= VM_TRUE && !machine->has_written &&
        machine->fuel > LIMIT_INSTRUCTIONS - LIMIT_STEP_INSTRUCTIONS) {
        return stop == VM_TRUE ? VERDICT_TRUE : VERDICT_FALSE;
    }
    return imp_finish_run(self, at, stop);
}

static inline verdict run_prepared(agent *self, step *at, vm *machine)
{
    return self->planner->observers ? imp_run_observed(self, at, machine)
                                    : run_unobserved(self, at, machine);
}

bool imp_run_impure(agent *self, step *at, const routine *code, variables *locals);

/* False after a fault. */
static inline bool run_code(agent *self, step *at, const routine *code, variables *locals)
{
    if (!code->is_pure || self->planner->observers) {
        return imp_run_impure(self, at, code, locals);
    }
    evaluate_pure(code, registers_of(self), &self->mind, locals);
    return true;
}

/* For run_prepared. `reader`, unless it is NULL, will be woken when the result may have changed. */
static inline vm *prepare_test(agent *self, const routine *code, variables *locals, watcher *reader)
{
    vm *machine = &self->planner->vm;
    vm_begin(machine, &self->mind, code, locals);
    machine->is_test = true;
    machine->has_sole_access = code->has_sole_access;
    machine->reader = reader;
    return machine;
}

/* One that is asked once, and so watches nothing. */
static inline verdict run_test(agent *self, step *at, const routine *code, variables *locals)
{
    return run_prepared(self, at, prepare_test(self, code, locals, NULL));
}

/* Ends an output record, so that the budget bounds the memory that a tick's output takes. */
static inline void end_costly_output(agent *self)
{
    enum { BYTES_PER_STEP = 4096 };
    const frame *output = self->planner->output;
    end_output(self->planner);
    self->steps_left -= (int64_t)((output->bytes.count - output->open) / BYTES_PER_STEP);
}

/* Sends what the agent has printed without ending the line. */
void imp_emit_unfinished_line(agent *self);

static inline void flush_line(agent *self)
{
    if (self->planner->vm.line.bytes.count > 0) {
        imp_emit_unfinished_line(self);
    }
}

/* After a limit has been reported: ends the turn, which could otherwise meet it again at once. */
void imp_forfeit_turn(agent *self);

/* Counts as a change in every pass that the step is part of. */
void imp_mark_passes_changed(step *at);

#endif
