/* Leaving states, taking transitions and entering states.
 *
 * A state is entered in two steps. It is first given its seat, with its ancestors. One pass over
 * the seats then enters each in document order, and seats the children that it still lacks. */
#ifndef IMPEL_CHART_MICROSTEP_H
#define IMPEL_CHART_MICROSTEP_H

#include "chart/session.h"

/* Takes the transitions that the stint's cause enables, or the eventless ones if it has none. False
 * if there are none. `awaited` is the topic of either, and may be NULL. */
bool imp_try_microstep(stint *self, const chart_topic *awaited);

/* Enters whatever is seated from that state down and is not yet active, and all that it implies. */
void imp_enter_within(stint *self, uint32_t outermost);

/* Leaves the state that is active in that seat, if there is one. */
void imp_leave_seat(stint *self, uint32_t index);

#endif
