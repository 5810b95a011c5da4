#include "cli/command.h"
#include "cli/playback.h"
#include "cli/progress.h"
#include "cli/tally.h"

#include <impel/impel.h>

#include <inttypes.h>
#include <stdio.h>

enum { WITH };

typedef struct comparison {
    progress bar;
    tally messages;
    uint64_t first_tick, next_tick, decisions;
    impel_time now;
    bool has_leapt; /* so its time says little */
} comparison;

static void hear(const impel_message *message, void *user)
{
    comparison *self = user;
    if (message->kind != IMPEL_MESSAGE_PRINT) {
        imp_progress_end(&self->bar);
        imp_tally_show(&self->messages, message->text);
    }
}

static impel_status play(comparison *self, impel_replay *replay)
{
    const impel_replay_tick *tick = NULL;
    impel_status status;
    while ((status = impel_replay_step(replay, &tick)) == IMPEL_OK && tick) {
        if (self->next_tick == 0 && tick->was_restored) {
            self->first_tick = tick->number;
        }
        self->has_leapt = self->has_leapt || tick->was_restored || tick->was_rolled_back;
        self->next_tick = tick->number + 1;
        self->now = tick->now;
        for (size_t i = 0; i < tick->decision_count; i++) {
            self->decisions += tick->decisions[i]->kind != IMPEL_DECISION_NOTICE;
        }
        imp_progress_show(&self->bar, tick->progress);
    }
    imp_progress_end(&self->bar);
    return status;
}

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static void report_sameness(const comparison *self, const char *path)
{
    uint64_t ticks = self->next_tick - self->first_tick;
    printf("%s: the same as recorded: %" PRIu64 " decision%s in %" PRIu64 " tick%s (", path,
           self->decisions, plural(self->decisions), ticks, plural(ticks));
    if (self->has_leapt) {
        printf("%" PRIu64 " to %" PRIu64 ", ending at ", self->first_tick, self->next_tick - 1);
    }
    printf("%" PRId64 ".%03d s)\n", self->now / IMPEL_MS(1000),
           (int)(self->now / IMPEL_MS(1) % 1000));
}

static exit_status report(const comparison *self, const char *path, const impel_replay *replay,
                          impel_status status)
{
    if (status == IMPEL_OK && self->next_tick == 0) {
        printf("%s: there is no tick to compare\n", path);
        return EXIT_OK;
    }
    if (status == IMPEL_OK) {
        report_sameness(self, path);
        return EXIT_OK;
    }
    if (status == IMPEL_DIVERGED) {
        puts(impel_last_error(impel_replay_world(replay)));
        return EXIT_BAD_INPUT;
    }
    return imp_playback_error(path, replay, status);
}

static exit_status replay_with(const char *path, const impel_source *with, size_t count)
{
    comparison self = {.bar = {.label = "replaying"}};
    imp_tally_init(&self.messages);
    impel_replay_desc desc = {.size = sizeof desc,
                              .path = path,
                              .edits = with,
                              .edit_count = count,
                              .on_message = hear,
                              .user = &self};
    impel_replay *replay = NULL;
    impel_status status = impel_replay_open(&desc, &replay);
    if (status == IMPEL_OK) {
        status = play(&self, replay);
    }
    imp_tally_close(&self.messages);
    exit_status result = report(&self, path, replay, status);
    impel_replay_close(replay);
    return result;
}

static exit_status replay(const invocation *call)
{
    exit_status status = imp_check_trace_and_edits(call, call->values[WITH]);
    if (status != EXIT_OK) {
        return status;
    }
    return replay_with(call->sources[0].path, call->sources + 1, call->source_count - 1);
}

const command imp_replay_command = {
    .name = "replay",
    .synopsis = "TRACE [--with FILE...]",
    .summary = "run a trace again, and compare what the agents decide",
    .description =
        "Tells the agents all that the game told them, and reports the first tick in which their\n"
        "acts, arguments, states, printed lines, goals or faults differ from the recorded ones. A\n"
        "trace that is cut short replays as far as it goes, with a warning.\n\n"
        "Each FILE replaces the recorded file of the same base name, or else the one that defines\n"
        "the same entity; in a program that was reloaded, from its last reload on.",
    .options = {[WITH] = {.name = "--with", .help = "replay the edited FILEs that follow"}},
    .run = replay};
