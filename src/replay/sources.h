/* Loads the recorded programs, with the edits in place of the files that they replace. */
#ifndef IMPEL_REPLAY_SOURCES_H
#define IMPEL_REPLAY_SOURCES_H

#include "replay/replay.h"

/* Copies the description's `with`, and reads those that have no text. */
void imp_read_edits(impel_replay *self);

/* An edit that replaced nothing would make a replay seem to have tested it. */
void imp_check_edits_were_used(impel_replay *self);

void imp_replay_load(impel_replay *self, const json *order);
void imp_replay_unload(impel_replay *self, const json *order);

/* Returns how the decisions that it caused differ from the recorded ones, or NULL. */
const char *imp_replay_reload(impel_replay *self, const json *order);

/* The recorded patch, or the edit of the same base name. */
impel_source imp_edited_patch(impel_replay *self, impel_source recorded);

/* imp_replay_require, for a call that compiles. `what` is as in "program that is loaded". */
void imp_require_compiled(impel_replay *self, impel_status status, const char *what);

/* The text, as it was recorded, of the file that a location such as "guard.abl:12" names in that
 * program; or NULL. */
const source_file *imp_recorded_file(const impel_replay *self, const program *loaded,
                                     const char *name);

#endif
