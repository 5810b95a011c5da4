/* Tells the game of the states that charts enter and leave. */
#ifndef IMPEL_API_STATES_H
#define IMPEL_API_STATES_H

#include "api/programs.h"

void imp_deliver_event(impel_world *world, const out_event *heard);

/* `latest` is the last OUT_EVENT before it in the output, if there is one. */
void imp_deliver_state(impel_world *world, const out_state *change, const out_event *latest);

#endif
