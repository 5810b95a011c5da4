/* What an edit of its program takes from an agent. */
#ifndef IMPEL_SAVE_EDITS_H
#define IMPEL_SAVE_EDITS_H

#include "plan/tree.h"

/* A parallel or collection whose last step was a spawned goal that has gone succeeds, unless
 * it needs more successes. */
void imp_end_emptied_behaviors(agent *self);

#endif
