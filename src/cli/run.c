#include "base/system.h"
#include "cli/draft.h"
#include "cli/run_cache.h"
#include "cli/run_clock.h"
#include "cli/run_events.h"

#include <stdio.h>
#include <string.h>

enum { SEED, TICKS, RECORD, EVENTS, CONFIGURATIONS, RESTORE };

/* Stands between the world and the disk, as only loading tells which files are included. */
typedef struct source_watch {
    file_cache disk;
    const invocation *call;
    bool trace_is_a_source;
    bool lists_a_chart;
} source_watch;

/* In any encoding, what comes before it is blank or is not ASCII. */
static bool opens_with_a_tag(const char *bytes, size_t size)
{
    size_t first = 0;
    while (first < size && (bytes[first] & 0x80 || bytes[first] <= ' ')) {
        first++;
    }
    return first < size && bytes[first] == '<';
}

static bool open_source(const char *path, const char **bytes, size_t *size, void *user)
{
    source_watch *self = user;
    const char *trace = self->call->values[RECORD];
    self->trace_is_a_source |= trace && imp_is_same_file(trace, path);
    if (!imp_cache_read(&self->disk, path, bytes, size)) {
        return false;
    }
    for (size_t i = 0; i < self->call->source_count; i++) {
        self->lists_a_chart |=
            strcmp(path, self->call->sources[i].path) == 0 && opens_with_a_tag(*bytes, *size);
    }
    return true;
}

static bool steps_by_events(const invocation *call)
{
    return call->values[EVENTS] || call->values[CONFIGURATIONS];
}

static exit_status play(game *self, const source_watch *sources, const event_file *events)
{
    const invocation *call = sources->call;
    exit_status status = EXIT_OK;
    if (steps_by_events(call)) {
        status = imp_play_events(self, events, call->values[CONFIGURATIONS] != NULL);
    }
    if (status == EXIT_OK) {
        status = imp_play_to_the_end(self);
    }
    if (self->states.final && (sources->lists_a_chart || steps_by_events(call))) {
        printf("final: %s\n", self->states.final);
    }
    return self->faulted ? EXIT_BAD_INPUT : status;
}

static exit_status play_and_record(game *self, const source_watch *sources,
                                   const event_file *events)
{
    const char *trace = sources->call->values[RECORD];
    if (!trace) {
        return play(self, sources, events);
    }
    if (sources->trace_is_a_source || imp_has_source_extension(trace) ||
        (events->path && imp_is_same_file(trace, events->path))) {
        return imp_usage_error(sources->call->command,
                               "will not write a trace to '%s', a source's name", trace);
    }
    if (imp_game_check(self, impel_record_start(self->world, trace)) != EXIT_OK) {
        return EXIT_BAD_INPUT;
    }
    exit_status played = play(self, sources, events);
    exit_status stopped = imp_game_check(self, impel_record_stop(self->world));
    return stopped == EXIT_OK ? played : stopped;
}

static exit_status run(const invocation *call)
{
    game self = {.has_own_limit = call->values[TICKS] != NULL,
                 .restores_every_tick = call->values[RESTORE] != NULL};
    source_watch sources = {.call = call};
    impel_world_desc desc = {.size = sizeof desc,
                             .step_budget = call->values[EVENTS] ? BUDGET_FOR_EVENTS : 0,
                             .files = {.open = open_source, .user = &sources}};
    if (imp_option_number(call, SEED, &desc.seed) != EXIT_OK ||
        imp_option_number(call, TICKS, &self.most_ticks) != EXIT_OK) {
        return EXIT_BAD_USAGE;
    }
    if (call->values[RESTORE] && call->values[RECORD]) {
        return imp_usage_error(
            call->command,
            "a trace is of one world, so --record cannot go with --restore-every-tick");
    }
    imp_cache_init(&sources.disk);
    event_file events = {0};
    exit_status status = imp_game_open(&self, desc);
    if (status == EXIT_OK) {
        status = imp_game_populate(&self, call);
    }
    if (status == EXIT_OK && call->values[EVENTS]) {
        status = imp_read_events(&events, call->values[EVENTS], self.world);
    }
    if (status == EXIT_OK) {
        status = play_and_record(&self, &sources, &events);
    }
    imp_free_events(&events);
    imp_game_close(&self);
    imp_cache_free(&sources.disk);
    return status;
}

const command imp_run_command = {
    .name = "run",
    .synopsis =
        "FILE... [--seed N] [--ticks N] [--record TRACE] [--events FILE] [--configurations]\n"
        "                 [--restore-every-tick]",
    .summary = "run a program's agents, or a chart, without a game",
    .description =
        "Runs one agent for each entity, on virtual time: 16 ms a tick, jumping ahead when only\n"
        "deadlines remain. Ends when the agents have nothing more to do. An SCXML chart is an\n"
        "entity; if it reaches a final state at its top, 'final: ID' is printed last.\n\n"
        "The actuators Instant, Finish, Fail and Hold are bound. Any other act is printed and\n"
        "succeeds. Sensors report nothing, and host functions return zeros.",
    .options = {[SEED] = {.name = "--seed",
                          .value_name = "N",
                          .help = "seed for all that is random (default 0)"},
                [TICKS] = {.name = "--ticks",
                           .value_name = "N",
                           .help = "stop after N ticks (default 10000)"},
                [RECORD] = {.name = "--record",
                            .value_name = "TRACE",
                            .help = "write a trace, for 'impel replay'"},
                [EVENTS] = {.name = "--events",
                            .value_name = "FILE",
                            .help = "send its lines: 'NAME', 'NAME JSON' or '+MILLISECONDS'"},
                [CONFIGURATIONS] = {.name = "--configurations",
                                    .help =
                                        "print the active states at first and after each event"},
                [RESTORE] = {.name = "--restore-every-tick",
                             .help = "after each tick, go on in a new world restored from a save"}},
    .run = run};
