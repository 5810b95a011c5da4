/* Blocks nest to a small limit, so a walk over steps may recurse into them. But each `else if` is a
 * block within the one before, and a chain of those must be followed by a loop. */
#ifndef IMPEL_PROGRAM_BRANCHES_H
#define IMPEL_PROGRAM_BRANCHES_H

#include "program/program.h"

/* The plain `if` that is all of the step's `else`, or NULL. */
static inline const step_def *else_if_of(const step_def *def)
{
    const behavior_def *block = def->otherwise;
    bool is_link = block && block->step_count == 1 && block->steps->kind == STEP_IF &&
                   !block->steps->modifiers && !block->initializer && !block->on_exit &&
                   !block->context_condition && !block->success_condition;
    return is_link ? block->steps : NULL;
}

/* Its `else`, if that ends the chain; otherwise NULL. */
static inline const behavior_def *last_else_of(const step_def *def)
{
    return else_if_of(def) ? NULL : def->otherwise;
}

/* The step, and then each `else if` after it. */
#define FOR_EACH_BRANCH(branch, def) \
    for (const step_def *branch = (def); branch; (branch) = else_if_of(branch))

#endif
