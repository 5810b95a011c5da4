#ifndef IMPEL_REPLAY_RESTORING_H
#define IMPEL_REPLAY_RESTORING_H

#include "replay/replay.h"

/* Replaces the world's agents with those of the line's save. If the edits end an act or a goal that
 * was under way in it, returns words that say so, and otherwise NULL. */
const char *imp_replay_restore(impel_replay *self, const json *line);

#endif
