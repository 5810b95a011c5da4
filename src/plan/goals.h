/* Executing the steps that hold behaviors or add goals. */
#ifndef IMPEL_PLAN_GOALS_H
#define IMPEL_PLAN_GOALS_H

#include "plan/run.h"

/* Runs a step's own code, which leaves any arguments in the registers. False after a fault. */
static inline bool prepare_step(agent *self, step *at)
{
    if (at->def->code) {
        return run_code(self, at, at->def->code, scope_of(at));
    }
    if (at->is_spawned && origin_of(at)->arguments) {
        const variables *given = origin_of(at)->arguments;
        copy_cells(registers_of(self), given->cells, given->count);
    }
    return true;
}

/* For a goal whose arguments are in the registers. Sets `*bound` to the first variables of the one
 * that it chooses. NULL if none passes. */
const behavior_def *imp_choose_behavior(agent *self, step *goal, const cell **bound);

/* Gives an idle goal the behavior that was chosen for it. */
void imp_expand_goal(agent *self, step *goal, const behavior_def *def, const cell *bound);

void imp_execute_goal(agent *self, step *goal);

/* The same for a goal that has a screen, but NULL also if that does not apply. */
const behavior_def *imp_screen_goal(agent *self, step *goal, const cell **bound);

/* A block or an `if`. */
void imp_execute_block(agent *self, step *block);

void imp_execute_spawn(agent *self, step *spawner);

#endif
