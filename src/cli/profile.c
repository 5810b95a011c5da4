#include "cli/command.h"
#include "cli/playback.h"
#include "cli/profile_report.h"
#include "cli/progress.h"

#include <inttypes.h>
#include <stdio.h>

enum { WITH, FROM, TO, TOP };

typedef struct survey {
    uint64_t from, to, top;
    bool has_ticked;
    uint64_t first, last, tick_count; /* of those counted; `last` may be one before them */
    size_t most_agents;
} survey;

static impel_status play(survey *self, impel_replay *replay, progress *bar)
{
    impel_world *world = impel_replay_world(replay);
    impel_status status = IMPEL_OK;
    while (status == IMPEL_OK && !(self->has_ticked && self->last >= self->to)) {
        const impel_replay_tick *tick = NULL;
        status = self->tick_count == 0 ? impel_profile_start(world) : IMPEL_OK;
        status = status == IMPEL_OK ? impel_replay_step(replay, &tick) : status;
        if (!tick) {
            break;
        }
        self->has_ticked = true;
        self->last = tick->number;
        if (tick->number >= self->from && (tick->number <= self->to || self->tick_count > 0)) {
            self->first = self->tick_count++ == 0 ? tick->number : self->first;
            self->most_agents =
                tick->agent_count > self->most_agents ? tick->agent_count : self->most_agents;
        }
        imp_progress_show(bar, tick->progress);
    }
    imp_progress_end(bar);
    return status;
}

static exit_status report(const survey *self, const char *path, impel_world *world)
{
    impel_profile *profile = NULL;
    if (impel_profile_read(world, &profile) != IMPEL_OK) {
        return imp_memory_error();
    }
    const impel_cost *total = profile->total;
    printf("%s: ticks %" PRIu64 " to %" PRIu64 ", up to %zu agent%s\n", path, self->first,
           self->last, self->most_agents, self->most_agents == 1 ? "" : "s");
    double ticks = (double)self->tick_count;
    printf("In a tick: work %.0f; %.1f steps, %.0f instructions, %.1f WMEs tried, %.1f wakes, "
           "%.1f in vain\n",
           (double)total->work / ticks, (double)total->steps / ticks,
           (double)total->instructions / ticks, (double)total->wmes_tried / ticks,
           (double)total->wakes / ticks, (double)total->in_vain / ticks);
    imp_print_profile(profile, self->top);
    impel_profile_free(profile);
    return EXIT_OK;
}

static exit_status conclude(const survey *self, const char *path, const impel_replay *replay,
                            impel_status status)
{
    if (status == IMPEL_DIVERGED && self->tick_count > 0) {
        imp_diagnose("%s", impel_last_error(impel_replay_world(replay)));
        imp_diagnose("The profile ends with that tick.");
        report(self, path, impel_replay_world(replay));
        return EXIT_BAD_INPUT;
    }
    if (status != IMPEL_OK) {
        return imp_playback_error(path, replay, status);
    }
    if (self->tick_count > 0) {
        return report(self, path, impel_replay_world(replay));
    }
    if (!self->has_ticked) {
        return imp_input_error("there is no tick to profile in '%s'", path);
    }
    return imp_input_error("there is no tick to profile: the trace %s with tick %" PRIu64,
                           self->last < self->from ? "ends" : "begins", self->last);
}

static void hear(const impel_message *message, void *user)
{
    if (message->kind == IMPEL_MESSAGE_WARNING) {
        imp_progress_end(user);
        imp_diagnose("%s", message->text);
    }
}

static exit_status read_options(const invocation *call, survey *self)
{
    exit_status status = imp_check_trace_and_edits(call, call->values[WITH]);
    status = status == EXIT_OK ? imp_option_number(call, FROM, &self->from) : status;
    status = status == EXIT_OK ? imp_option_number(call, TO, &self->to) : status;
    status = status == EXIT_OK ? imp_option_number(call, TOP, &self->top) : status;
    if (status == EXIT_OK && self->from > self->to) {
        return imp_usage_error(call->command, "'--from' must not be later than '--to'");
    }
    if (status == EXIT_OK && self->top == 0) {
        return imp_usage_error(call->command, "'--top' must be at least 1");
    }
    return status;
}

static exit_status profile(const invocation *call)
{
    survey self = {.to = UINT64_MAX, .top = 5};
    exit_status result = read_options(call, &self);
    if (result != EXIT_OK) {
        return result;
    }
    progress bar = {.label = "profiling"};
    impel_replay_desc desc = {.size = sizeof desc,
                              .path = call->sources[0].path,
                              .edits = call->sources + 1,
                              .edit_count = call->source_count - 1,
                              .on_message = hear,
                              .user = &bar};
    impel_replay *replay = NULL;
    impel_status status = impel_replay_open(&desc, &replay);
    if (status == IMPEL_OK) {
        status = play(&self, replay, &bar);
    }
    result = conclude(&self, desc.path, replay, status);
    impel_replay_close(replay);
    return result;
}

const command imp_profile_command = {
    .name = "profile",
    .synopsis = "TRACE [--with FILE...] [--from TICK] [--to TICK] [--top N]",
    .summary = "show where the agents' thinking goes in a trace",
    .description =
        "Replays the trace and counts the work of each behavior, chart and condition, and how\n"
        "often each condition is woken only to give the same answer. Nothing is timed, so the\n"
        "figures are the same on any machine. 'work' is instructions, with 10 for each run of\n"
        "code and 30 for each step.\n\n"
        "FILEs are edits, as for 'impel replay'. The profile ends where they change a decision.",
    .options = {[WITH] = {.name = "--with", .help = "profile the edited FILEs that follow"},
                [FROM] = {.name = "--from", .value_name = "TICK", .help = "the first to count"},
                [TO] = {.name = "--to", .value_name = "TICK", .help = "the last to count"},
                [TOP] = {.name = "--top", .value_name = "N", .help = "rows in a table (5)"}},
    .run = profile};
