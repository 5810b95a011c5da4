/* Answers the agents' calls of host functions with the results on record. */
#ifndef IMPEL_REPLAY_CALLS_H
#define IMPEL_REPLAY_CALLS_H

#include "replay/replay.h"

void imp_bind_recorded_functions(impel_replay *self);

/* The "calls" of a line, which last until the next is read. */
void imp_read_calls(impel_replay *self, const json *calls);

/* For when the agents have thought. If they made a call that is not on record, this drops what they
 * decided after it, and says what it was. Otherwise it returns NULL. */
const char *imp_check_calls(impel_replay *self);

#endif
