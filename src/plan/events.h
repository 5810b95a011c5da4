/* Events. One is offered by putting it in the agent's memory for just as long as it takes to test
 * the checks that this wakes. */
#ifndef IMPEL_PLAN_EVENTS_H
#define IMPEL_PLAN_EVENTS_H

#include "plan/agent.h"

/* False if the receiver has too many waiting. */
bool imp_queue_event(agent *receiver, wme *event);

/* To one agent, which may be gone, or with a `receiver` of zero to all but the sender. */
bool imp_send_event(const agent *sender, uint64_t receiver, wme *event);

/* Offers the oldest event, while no check is due. It is used up if a check takes it, or if this is
 * its `last_chance`. */
void imp_offer_event(agent *self, bool last_chance);

void imp_discard_events(agent *self);
void imp_mark_events(const agent *self);

#endif
