/* Runs an agent's code, and carries what it did back to the tree. Each function takes the step that
 * the code runs for, or NULL, and reports any fault before it returns. */
#ifndef IMPEL_PLAN_RUN_H
#define IMPEL_PLAN_RUN_H

#include "plan/tree.h"

typedef enum verdict { VERDICT_FALSE, VERDICT_TRUE, VERDICT_FAULT } verdict;

static inline cell *registers_of(const agent *self)
{
    return self->planner->vm.registers.items;
}

/* False after a fault. */
bool imp_run(agent *self, step *at, const routine *code, variables *locals);

/* `reader`, unless it is NULL, will be woken when the result may have changed. */
verdict imp_test(agent *self, step *at, const routine *code, variables *locals, watcher *reader);

/* Sends what the agent has printed without ending the line. */
void imp_flush_line(agent *self);

/* After a limit has been reported: ends the turn, which could otherwise meet it again at once. */
void imp_forfeit_turn(agent *self);

/* Counts as a change in every pass that the step is part of. */
void imp_mark_passes_changed(step *at);

#endif
