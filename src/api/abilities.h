#ifndef IMPEL_API_ABILITIES_H
#define IMPEL_API_ABILITIES_H

#include "api/world.h"

/* impel_ability_invoke, but leaving it to the agent to refuse: a replay must get that far. */
impel_status imp_order_ability(impel_world *world, impel_agent_id agent_id,
                               const impel_goal_desc *desc, impel_goal_id *out);

#endif
