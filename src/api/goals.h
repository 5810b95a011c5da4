/* The goals that the game has started and not yet heard the end of. */
#ifndef IMPEL_API_GOALS_H
#define IMPEL_API_GOALS_H

#include "api/agents.h"

void imp_deliver_goal_end(impel_world *world, const out_goal_end *end);

/* For an agent that is being destroyed. */
void imp_cancel_goals(impel_world *world, agent_proxy *proxy);

#endif
