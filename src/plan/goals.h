/* Executing the steps that hold behaviors or add goals. */
#ifndef IMPEL_PLAN_GOALS_H
#define IMPEL_PLAN_GOALS_H

#include "base/random.h"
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

/* Counts one more candidate that passes. Each is equally likely to be the last that this takes. */
static inline bool takes_next_passing(agent *self, uint32_t *passing)
{
    return ++*passing == 1 || random_below(&self->mind.random, *passing) == 0;
}

/* Chooses among those that a goal's screen has just passed, of which there are some. */
static inline const behavior_def *choose_screened(agent *self, const goal_def *def,
                                                  const cell **bound)
{
    uint64_t passed = registers_of(self)[def->screen->passed].bits;
    unsigned chosen = lowest_bit(passed);
    for (uint32_t passing = 1; (passed &= passed - 1);) {
        chosen = takes_next_passing(self, &passing) ? lowest_bit(passed) : chosen;
    }
    *bound = registers_of(self) + def->screen->windows[chosen];
    return def->candidates[chosen];
}

const behavior_def *imp_choose_by_preconditions(agent *self, step *goal, const cell **bound);

/* For a goal whose arguments are in the registers. Sets `*bound` to the first variables of the one
 * that it chooses. NULL if none passes. */
static inline const behavior_def *choose_behavior(agent *self, step *goal, const cell **bound)
{
    const goal_def *def = goal->def->goal;
    if (def->candidate_count == 1 && !def->candidates[0]->precondition && !def->is_joint &&
        !goal->annex && !self->planner->observers) {
        *bound = registers_of(self);
        return def->candidates[0];
    }
    return imp_choose_by_preconditions(self, goal, bound);
}

/* Whether the limits let the tree have that many more steps, at that depth. */
static inline bool has_room_for(const agent *self, uint32_t depth, uint32_t steps)
{
    return depth <= LIMIT_TREE_DEPTH && self->step_count + steps <= LIMIT_TREE_STEPS &&
           self->mind.tree_bytes <= LIMIT_TREE_BYTES;
}

/* Gives an idle goal the behavior that was chosen for it. */
void imp_expand_goal(agent *self, step *goal, const behavior_def *def, const cell *bound);

void imp_execute_goal(agent *self, step *goal);

/* A block or an `if`. */
void imp_execute_block(agent *self, step *block);

void imp_execute_spawn(agent *self, step *spawner);

#endif
