/* Acts, as the game sees them. The agents decide on news that may be a tick old, so it is here that
 * each act is made to end exactly once.
 *
 * Any callback may destroy any agent. So after one, an act or an agent is looked up again by id. */
#ifndef IMPEL_API_ACTS_H
#define IMPEL_API_ACTS_H

#include "api/agents.h"

/* Before anything that must come after the outcomes that the game has already given. */
static inline void catch_up_on_mail(impel_world *world)
{
    if (has_mail(&world->mailbox)) {
        imp_read_mail(world, false);
    }
}

void imp_deliver_start(impel_world *world, const out_start *start);
void imp_deliver_abort(impel_world *world, const out_abort *order);

/* Starts the acts that were held back for one that has now stopped. */
void imp_start_unblocked_acts(impel_world *world);

/* Calls no callback. */
void imp_take_outcome(impel_world *world, const mail_outcome *mail);

/* For an agent that is being destroyed. */
void imp_abort_acts(impel_world *world, agent_proxy *proxy);

#endif
