/* The goals and abilities that the game has asked for, and waits to hear the end of. */
#ifndef IMPEL_PLAN_ERRANDS_H
#define IMPEL_PLAN_ERRANDS_H

#include "plan/nodes.h"

/* For a step that has a request, as it comes into the tree. */
void imp_note_errand(agent *self, step *asked);

/* NULL if it is not in the agent's tree. */
step *imp_find_errand(const agent *self, uint64_t request);

/* Each leaves a step with no request. The second also tells the game. */
void imp_forget_errand(agent *self, step *asked);
void imp_end_errand(agent *self, step *asked, impel_outcome outcome);

/* For one that has no step. `reason` may be NULL. */
void imp_tell_game(agent *self, uint64_t request, impel_outcome outcome, const char *reason);

#endif
