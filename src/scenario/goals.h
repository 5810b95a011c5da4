/* What abilities share with the goals that a test starts. */
#ifndef IMPEL_SCENARIO_GOALS_H
#define IMPEL_SCENARIO_GOALS_H

#include "scenario/verbs.h"

#define ENDING_WORDS "succeeded", "failed", "cancelled"

typedef impel_status goal_starter(impel_world *world, impel_agent_id agent,
                                  const impel_goal_desc *desc, impel_goal_id *out);

/* Starts what the line names, and listens for its end. */
impel_status imp_begin_goal(stage *self, const order *line, goal_starter *starter);

/* Makes the line a claim that its goal ends so. `ending` is an index into ENDING_WORDS. */
void imp_claim_end(reader *self, order *line, const token *name, size_t ending);

#endif
