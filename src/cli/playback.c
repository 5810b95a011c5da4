#include "cli/playback.h"

#include "cli/draft.h"

exit_status imp_check_trace_and_edits(const invocation *call, bool has_with)
{
    if (!has_with && call->source_count > 1) {
        return imp_usage_error(call->command, "one trace at a time; edited files follow '--with'");
    }
    if (has_with && call->source_count == 1) {
        return imp_usage_error(call->command, "'--with' needs files, after the trace");
    }
    if (has_with && imp_has_source_extension(call->sources[0].path)) {
        return imp_usage_error(call->command, "the trace comes first, then '--with' and the edits");
    }
    return EXIT_OK;
}

exit_status imp_playback_error(const char *path, const impel_replay *replay, impel_status status)
{
    if (!replay) {
        return imp_input_error("cannot replay '%s': %s", path, impel_status_text(status));
    }
    if (status == IMPEL_NO_MEMORY) {
        return imp_memory_error();
    }
    imp_diagnose("%s", impel_last_error(impel_replay_world(replay))); /* it says where */
    return EXIT_BAD_INPUT;
}
