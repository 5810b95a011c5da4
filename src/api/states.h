/* Tells the game of the states that charts enter and leave. */
#ifndef IMPEL_API_STATES_H
#define IMPEL_API_STATES_H

#include "api/programs.h"

/* Delivers a run of OUT_EVENT and OUT_STATE records, and gives the last. `latest` follows the last
 * OUT_EVENT of the output. */
const record *imp_deliver_states(impel_world *world, const frame *output, const record *first,
                                 const out_event **latest);

#endif
