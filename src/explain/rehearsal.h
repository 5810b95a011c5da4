/* Runs a test in a way that leaves no mark, to see where it fails. */
#ifndef IMPEL_EXPLAIN_REHEARSAL_H
#define IMPEL_EXPLAIN_REHEARSAL_H

#include "plan/agent.h"

/* Appends "holds", or the furthest clause that was tried and what it saw, as in
 * "fails at (hp > 3), guard.abl:9, where hp = 2". It overwrites the registers; a precondition finds
 * its arguments there. */
void imp_say_rehearsal(text *out, agent *owner, const routine *test, variables *locals);

#endif
