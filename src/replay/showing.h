/* What the caller of a replay is shown of each tick. All of it lasts until the next step. */
#ifndef IMPEL_REPLAY_SHOWING_H
#define IMPEL_REPLAY_SHOWING_H

#include "replay/replay.h"

/* Appends a decision in words, without its kind: "fire(3, 4)". The act, which may be NULL, tells
 * Strings from the other values that JSON has as strings. */
void imp_say_decision(text *out, impel_decision_kind kind, const json *decided, const act_def *act);

void imp_say_arguments(text *out, const json *arguments, const act_def *act);

void imp_show_decision(impel_replay *self, const noted_decision *noted, const record *decided);

/* Completes `tick`. */
void imp_show_tick(impel_replay *self);

#endif
