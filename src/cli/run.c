/* A stand-in for a game, which drives its world through the public API alone. */
#include "base/files.h"
#include "cli/command.h"
#include "cli/draft.h"
#include "cli/tally.h"

#include <impel/actuators.h>
#include <impel/impel.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SEED, TICKS, RECORD };

enum { DEFAULT_TICKS = 10000, TICK = IMPEL_MS(16), MOST_LIMITS = 10, MOST_RUNAWAY_SECONDS = 5 };

typedef struct game {
    impel_world *world;
    impel_stock *stock;
    impel_allocator allocator;
    impel_file_hook disk;
    const char *trace; /* may be NULL */
    bool trace_is_a_source;
    tally messages;
    uint64_t limits_passed;
    bool faulted;
    bool has_overrun; /* an agent has spent its step budget, the only notice that can come here */
    bool is_over;     /* what the agents do as they are destroyed is not part of the run */
} game;

static void print_line(const char *line, void *user)
{
    const game *self = user;
    if (!self->is_over) {
        puts(line);
    }
}

static void hear(const impel_message *message, void *user)
{
    game *self = user;
    if (message->kind == IMPEL_PRINT) {
        print_line(message->text, self);
    } else if (!self->is_over) {
        self->faulted |= message->kind == IMPEL_FAULT || message->kind == IMPEL_LIMIT;
        self->has_overrun |= message->kind == IMPEL_NOTICE;
        self->limits_passed += message->kind == IMPEL_LIMIT;
        imp_tally_show(&self->messages, message->text);
    }
}

static bool print_value(const impel_value *value)
{
    size_t size = impel_value_format(value, NULL, 0) + 1;
    char *buffer = malloc(size);
    if (!buffer) {
        return false;
    }
    impel_value_format(value, buffer, size);
    fputs(buffer, stdout);
    free(buffer);
    return true;
}

static bool print_act(const impel_act *act)
{
    bool is_whole = true;
    printf("act %s(", act->name);
    for (size_t i = 0; i < act->arg_count; i++) {
        fputs(i > 0 ? ", " : "", stdout);
        is_whole &= print_value(&act->args[i]);
    }
    puts(")");
    return is_whole;
}

static bool succeed_with_zeros(const impel_act *act)
{
    impel_value *zeros = calloc(act->result_count + 1, sizeof *zeros);
    if (!zeros) {
        return false;
    }
    for (size_t i = 0; i < act->result_count; i++) {
        zeros[i].type = act->result_types[i];
    }
    impel_act_result result = {.size = sizeof result, .values = zeros, .count = act->result_count};
    impel_status status = impel_act_finish(act->world, act->id, IMPEL_SUCCESS, &result);
    free(zeros);
    return status == IMPEL_OK;
}

static impel_outcome start_any_act(const impel_act *act, void *user)
{
    game *self = user;
    if (print_act(act) && succeed_with_zeros(act)) {
        return IMPEL_RUNNING;
    }
    imp_memory_error();
    self->faulted = true;
    return IMPEL_FAILURE;
}

static exit_status world_error(const game *self, impel_status status)
{
    const char *message = impel_last_error(self->world);
    if (status == IMPEL_BAD_PROGRAM || status == IMPEL_NOT_FOUND || status == IMPEL_UNBOUND) {
        imp_diagnose("%s", message); /* these say where the error is */
        return EXIT_BAD_INPUT;
    }
    return imp_input_error("%s", message);
}

static impel_status bind_stand_ins(game *self)
{
    impel_actuator any_act = {
        .size = sizeof any_act, .name = "*", .start = start_any_act, .user = self};
    impel_sensor any_sensor = {.size = sizeof any_sensor, .name = "*"};
    impel_status status = impel_stock_create(self->world, print_line, self, &self->stock);
    if (status == IMPEL_OK) {
        status = impel_bind_actuator(self->world, &any_act);
    }
    return status == IMPEL_OK ? impel_bind_sensor(self->world, &any_sensor) : status;
}

static exit_status set_up(game *self, const invocation *call)
{
    impel_program_id loaded = {0};
    impel_status status = bind_stand_ins(self);
    if (status == IMPEL_OK) {
        status = impel_load(self->world, call->sources, call->source_count, &loaded);
    }
    for (size_t i = 0; status == IMPEL_OK; i++) {
        const char *entity = impel_program_entity(self->world, loaded, i);
        if (!entity) {
            return i > 0 ? EXIT_OK : imp_input_error("the program has no behaving_entity to run");
        }
        impel_agent_desc agent = {.size = sizeof agent, .entity = entity};
        status = impel_spawn(self->world, &agent, NULL);
    }
    return world_error(self, status);
}

/* The time to the next tick in which anything can happen, or IMPEL_NEVER. */
static impel_time next_interval(game *self)
{
    impel_time idle = impel_stock_pending(self->stock) > 0 ? 0 : impel_idle_time(self->world);
    impel_time ticks = idle > 0 ? (idle - 1) / TICK + 1 : 1;
    impel_time ticks_left = (IMPEL_NEVER - 1 - impel_now(self->world)) / TICK;
    return ticks <= ticks_left ? ticks * TICK : IMPEL_NEVER;
}

static exit_status play(game *self, uint64_t most_ticks, bool is_default)
{
    impel_time interval = 0;
    for (uint64_t tick = 0; interval != IMPEL_NEVER && !ferror(stdout); tick++) {
        if (self->limits_passed >= MOST_LIMITS) {
            imp_diagnose("impel: note: stopped, as limits were passed %d times", MOST_LIMITS);
            break;
        }
        if (is_default && self->has_overrun && clock() / CLOCKS_PER_SEC >= MOST_RUNAWAY_SECONDS) {
            imp_diagnose("impel: note: stopped after %d seconds, as an agent seems to loop; "
                         "--ticks N runs for longer",
                         MOST_RUNAWAY_SECONDS);
            break;
        }
        if (tick == most_ticks) {
            if (is_default) {
                imp_diagnose("impel: note: stopped after %d ticks; --ticks N runs for longer",
                             DEFAULT_TICKS);
            }
            break;
        }
        impel_status status = impel_stock_update(self->stock);
        if (status == IMPEL_OK) {
            status = impel_tick(self->world, interval);
        }
        if (status != IMPEL_OK) {
            return world_error(self, status);
        }
        interval = next_interval(self);
    }
    return self->faulted ? EXIT_BAD_INPUT : EXIT_OK;
}

static exit_status play_and_record(game *self, const invocation *call, uint64_t ticks)
{
    const char *trace = call->values[RECORD];
    impel_status status = trace ? impel_record(self->world, trace) : IMPEL_OK;
    if (status != IMPEL_OK) {
        return world_error(self, status);
    }
    exit_status played = play(self, ticks, !call->values[TICKS]);
    status = trace ? impel_record_stop(self->world) : IMPEL_OK;
    return status == IMPEL_OK ? played : world_error(self, status);
}

/* Only loading tells which files are included, and the trace must overwrite none of them. */
static bool open_source(void *user, const char *path, const char **bytes, size_t *size)
{
    game *self = user;
    self->trace_is_a_source |= self->trace && imp_is_same_file(self->trace, path);
    return self->disk.open(self->disk.user, path, bytes, size);
}

static void close_source(void *user, const char *bytes, size_t size)
{
    const game *self = user;
    self->disk.close(self->disk.user, bytes, size);
}

static exit_status run(const invocation *call)
{
    game self = {0};
    impel_world_desc desc = {
        .size = sizeof desc, .mode = IMPEL_MODE_INLINE, .on_message = hear, .user = &self};
    uint64_t ticks = DEFAULT_TICKS;
    if (imp_option_number(call, SEED, &desc.seed) != EXIT_OK ||
        imp_option_number(call, TICKS, &ticks) != EXIT_OK) {
        return EXIT_BAD_USAGE;
    }
    self.trace = call->values[RECORD];
    self.trace_is_a_source = self.trace && imp_has_source_extension(self.trace);
    self.allocator = imp_system_allocator();
    self.disk = imp_system_files(&self.allocator);
    desc.files = (impel_file_hook){open_source, close_source, &self};
    impel_status created = impel_world_create(&desc, &self.world);
    if (created != IMPEL_OK) {
        return imp_input_error("%s", impel_status_text(created));
    }
    imp_tally_init(&self.messages);
    exit_status status = set_up(&self, call);
    if (status == EXIT_OK && self.trace_is_a_source) {
        status = imp_usage_error(call->command, "will not write a trace to '%s', a source's name",
                                 self.trace);
    } else if (status == EXIT_OK) {
        status = play_and_record(&self, call, ticks);
    }
    self.is_over = true;
    impel_world_destroy(self.world);
    imp_tally_close(&self.messages);
    return status;
}

const command imp_run_command = {
    .name = "run",
    .synopsis = "FILE... [--seed N] [--ticks N] [--record TRACE]",
    .summary = "run a program's agents without a game",
    .description =
        "Runs one agent for each entity, on virtual time: 16 ms a tick, jumping ahead when only\n"
        "deadlines remain. Ends when the agents have nothing more to do.\n\n"
        "The actuators Instant, Finish, Fail and Hold are bound. Any other act is printed and\n"
        "succeeds. Sensors report nothing.",
    .options = {[SEED] = {.name = "--seed",
                          .value_name = "N",
                          .help = "seed for all that is random (default 0)"},
                [TICKS] = {.name = "--ticks",
                           .value_name = "N",
                           .help = "stop after N ticks (default 10000)"},
                [RECORD] = {.name = "--record",
                            .value_name = "TRACE",
                            .help = "write a trace, for 'impel replay'"}},
    .run = run};
