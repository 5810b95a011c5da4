/* Tells the game of the states that charts enter and leave. */
#ifndef IMPEL_API_STATES_H
#define IMPEL_API_STATES_H

#include "api/programs.h"

void imp_deliver_event(impel_world *world, const out_event *heard);

/* Delivers a change and those like it that follow in the output, and gives the last. `latest` is
 * the last OUT_EVENT before them, if there is one. */
const record *imp_deliver_states(impel_world *world, const frame *output, const out_state *change,
                                 const out_event *latest);

#endif
