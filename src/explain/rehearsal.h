/* Runs a test in a way that leaves no mark, to see where it fails. */
#ifndef IMPEL_EXPLAIN_REHEARSAL_H
#define IMPEL_EXPLAIN_REHEARSAL_H

#include "plan/agent.h"

/* Appends "holds", or the furthest clause that was tried and what it saw, as in
 * "fails at (hp > 3), guard.abl:9, where hp = 2". It overwrites the registers; a precondition finds
 * its arguments there. `at` is the step that the test runs for, or NULL. */
void imp_say_rehearsal(text *out, agent *owner, step *at, const routine *test, variables *locals);

/* Likewise, for a test that has just failed. Chance may have it hold this time. */
void imp_say_failure(text *out, agent *owner, step *at, const routine *test, variables *locals);

/* Puts the planner's `arguments` in the registers, for a precondition. */
void imp_load_arguments(agent *owner, const goal_def *goal);

#endif
