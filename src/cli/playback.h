/* What the commands that replay a trace share. */
#ifndef IMPEL_CLI_PLAYBACK_H
#define IMPEL_CLI_PLAYBACK_H

#include "cli/command.h"

#include <impel/trace.h>

/* Checks that the files are a trace and, only if '--with' was given, edits after it. */
exit_status imp_check_trace_and_edits(const invocation *call, bool has_with);

/* Says why a replay, which may be NULL, has failed. */
exit_status imp_playback_error(const char *path, const impel_replay *replay, impel_status status);

#endif
