#ifndef IMPEL_REPLAY_COMPARE_H
#define IMPEL_REPLAY_COMPARE_H

#include "replay/replay.h"

/* Shows the decisions in the world's output, and holds them against the recorded ones. Returns NULL
 * if they are the same, and otherwise says which agent differs and how. */
const char *imp_compare_decisions(impel_replay *self, const json *recorded);

#endif
