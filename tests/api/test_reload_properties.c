/* Two worlds run each of the repository's programs on the same random input. One of them keeps
 * reloading it, with edits that mean nothing, and must decide as the other does. */
#define _POSIX_C_SOURCE 200809L

#include "charts.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

enum { TICKS = 40, MOST_ACTS = 64, MOST_RESULTS = 16, MOST_PARTS = 128 };

typedef struct twin {
    impel_world *world;
    impel_program_id program;
    impel_agent_id agents[MOST_PARTS];
    uint32_t agent_count;
    struct running_act {
        impel_act_id id;
        impel_value zeros[MOST_RESULTS];
        size_t result_count;
    } acts[MOST_ACTS];
    uint32_t act_count;
    uint64_t random;
    size_t reloads;
    text log;
} twin;

/* The game. */

static void log_message(const impel_message *message, void *user)
{
    if (message->kind != IMPEL_MESSAGE_WARNING) { /* and the others' lines move */
        append(&((twin *)user)->log, "%u: %s\n", (unsigned)message->agent.slot,
               message->kind == IMPEL_MESSAGE_PRINT ? message->text : "a message");
    }
}

static void log_change(const impel_state_change *change, void *user)
{
    append(&((twin *)user)->log, "%u: %c%s\n", (unsigned)change->agent.slot,
           change->entered ? '+' : '-', change->state);
}

static impel_outcome log_act(const impel_act *act, void *user)
{
    text *log = &((twin *)user)->log;
    append(log, "%u: %s #%u.%u", (unsigned)act->agent.slot, act->name, (unsigned)act->id.slot,
           (unsigned)act->id.generation);
    for (size_t i = 0; i < act->arg_count; i++) {
        append(log, " ");
        append_value(log, &act->args[i]);
    }
    append(log, "\n");
    return IMPEL_SUCCESS;
}

static impel_outcome start_act(const impel_act *act, void *user)
{
    twin *self = user;
    log_act(act, self);
    if (self->act_count == MOST_ACTS || act->result_count > MOST_RESULTS) {
        return IMPEL_FAILURE;
    }
    struct running_act *kept = &self->acts[self->act_count++];
    *kept = (struct running_act){.id = act->id, .result_count = act->result_count};
    for (size_t i = 0; i < act->result_count; i++) {
        kept->zeros[i].type = act->result_types[i];
    }
    return IMPEL_RUNNING;
}

static void decline_call(const impel_call *call, void *user)
{
    (void)user;
    impel_call_fail(call, "no");
}

static void log_restarts(const impel_reload_report *report, void *user)
{
    twin *self = user;
    self->reloads += report->changed;
    append(&self->log, "%s", report->errors);
    for (size_t i = 0; i < report->restart_count; i++) {
        append(&self->log, "restarted %s\n", report->restarts[i]->name);
    }
}

/* False for a program that is meant to have errors. Each entity's agent has the entity's role. */
static bool begin(twin *self, game *g, const char *path, uint64_t seed)
{
    *self = (twin){.random = seed};
    impel_world_create(OPTIONS(impel_world_desc, .mode = g->mode, .seed = seed, .step_budget = 200,
                               .allocator = heap_allocator(&g->heap), .on_message = log_message,
                               .user = self),
                       &self->world);
    impel_bind_sensor(self->world, OPTIONS(impel_sensor, .name = "*"));
    impel_bind_actuator(self->world, OPTIONS(impel_actuator, .name = "*", .start = start_act,
                                             .abort = log_act, .user = self));
    impel_bind_function(self->world, OPTIONS(impel_function, .name = "*", .call = decline_call,
                                             .thread_safe = true));
    impel_on_state(self->world, log_change, self);
    impel_on_reload(self->world, log_restarts, self);
    if (impel_load(self->world, &(impel_source){.path = path}, 1, &self->program) != IMPEL_OK) {
        return false;
    }
    for (const char *entity;
         (entity = impel_program_entity(self->world, self->program, self->agent_count));) {
        assert_int_equal(impel_spawn(self->world, OPTIONS(impel_agent_desc, .entity = entity),
                                     &self->agents[self->agent_count++]),
                         IMPEL_OK);
    }
    return self->agent_count > 0;
}

/* Any word that follows " on " in the source. */
static void send_some_event(twin *self, const char *source)
{
    const char *at = strstr(source + draw_below(&self->random, (uint32_t)strlen(source)), " on ");
    impel_agent_id receiver = self->agents[draw_below(&self->random, self->agent_count)];
    char event[64];
    if (at && sscanf(at, " on %63[A-Za-z_.]", event) == 1) {
        impel_send(self->world, receiver, event, NULL, 0);
    }
}

static void give_input(twin *self, const char *source)
{
    if (self->act_count > 0 && draw_below(&self->random, 2)) {
        struct running_act *ended = &self->acts[draw_below(&self->random, self->act_count)];
        impel_outcome outcome = draw_below(&self->random, 6) ? IMPEL_SUCCESS : IMPEL_FAILURE;
        impel_act_finish(
            self->world, ended->id, outcome,
            OPTIONS(impel_act_result, .values = ended->zeros,
                    .value_count = outcome == IMPEL_SUCCESS ? ended->result_count : 0));
        *ended = self->acts[--self->act_count];
    }
    send_some_event(self, source);
}

static void let_time_pass(twin *self)
{
    assert_int_equal(impel_tick(self->world, TICK * (1 + draw_below(&self->random, 12))), IMPEL_OK);
    assert_int_equal(impel_sync(self->world), IMPEL_OK);
}

/* The edits. */

static void add_comments(text *to, const char *source, uint64_t *random)
{
    append(to, "// %u\n", (unsigned)draw_below(random, 1000000));
    for (size_t length; *source; source += length) {
        length = strcspn(source, "\n");
        length += source[length] == '\n';
        append(to, "%.*s%s", (int)length, source, draw_below(random, 4) ? "" : "\n// a remark\n");
    }
}

/* Where the member of an entity that starts at a line ends, by the repository's indentation; NULL
 * unless it is a behavior. */
static const char *end_of_behavior(const char *line)
{
    const char *end = strchr(line, '\n');
    const char *keyword = strstr(line, " behavior ");
    if (!end || !keyword || keyword > end || strspn(line, " ") != 4 || line[4] == '/') {
        return NULL;
    }
    const char *closing = strstr(line, "\n    }\n");
    return end[-1] == '}'              ? end + 1
           : end[-1] == '{' && closing ? closing + strlen("\n    }\n")
                                       : NULL;
}

/* Shuffles the behaviors of the first entity among their places. */
static void reorder(text *to, const char *source, uint64_t *random)
{
    const char *starts[MOST_PARTS];
    uint32_t order[MOST_PARTS] = {0};
    uint32_t count = 0;
    for (const char *at = source; (at = strchr(at, '\n')) && count < MOST_PARTS;) {
        if (*++at == '}' && count > 0) {
            break;
        }
        if (end_of_behavior(at)) {
            uint32_t place = draw_below(random, count + 1);
            order[count] = order[place];
            order[place] = count;
            starts[count++] = at;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const char *moved = starts[order[i]];
        append(to, "%.*s%.*s", (int)(starts[i] - source), source,
               (int)(end_of_behavior(moved) - moved), moved);
        source = end_of_behavior(starts[i]);
    }
    append(to, "%s", source);
}

/* Their order breaks ties, so the behaviors are put back before the agents next choose. */
static void reload_in_vain(twin *self, const char *path, const char *source, uint64_t *random)
{
    text edited = {0};
    impel_source given = {.path = path, .text = edited.chars};
    if (draw_below(random, 2)) {
        reorder(&edited, source, random);
        impel_reload(self->world, self->program, &given, 1);
        clear(&edited);
    }
    add_comments(&edited, source, random);
    impel_reload(self->world, self->program, &given, 1);
    impel_reload(self->world, self->program, NULL, 0);
}

/* Returns how often the program was replaced. */
static size_t compare_twins(game *g, const char *path, uint64_t seed)
{
    static twin plain;
    static twin reloading;
    text source = {0};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    source.length = fread(source.chars, 1, sizeof source.chars - 1, file);
    assert_int_equal(fclose(file), 0);
    bool runs = begin(&plain, g, path, seed);
    runs = begin(&reloading, g, path, seed) && runs;
    for (int tick_number = 0; runs && tick_number < TICKS; tick_number++) {
        append(&plain.log, "%s, tick %d\n", path, tick_number);
        append(&reloading.log, "%s, tick %d\n", path, tick_number);
        give_input(&plain, source.chars);
        give_input(&reloading, source.chars);
        if (draw_below(&seed, (uint32_t)tick_number + 1) < 2) {
            reload_in_vain(&reloading, path, source.chars, &seed);
        }
        let_time_pass(&plain);
        let_time_pass(&reloading);
        runs = strcmp(plain.log.chars, reloading.log.chars) == 0;
        if (runs) {
            clear(&plain.log);
            clear(&reloading.log);
        }
    }
    impel_world_destroy(plain.world);
    impel_world_destroy(reloading.world);
    assert_string_equal(reloading.log.chars, plain.log.chars);
    return reloading.reloads;
}

static void compare_in_folder(game *g, const char *folder)
{
    text pattern = {0};
    append(&pattern, "%s/%s/*.abl", IMPEL_SOURCE_DIR, folder);
    glob_t found;
    assert_int_equal(glob(pattern.chars, 0, NULL, &found), 0);
    size_t reloads = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        reloads += compare_twins(g, found.gl_pathv[i], 100 * i + g->mode);
    }
    assert_true(reloads > found.gl_pathc);
    globfree(&found);
}

static void example_agents_decide_the_same(game *g)
{
    compare_in_folder(g, "agents");
}

static void charts_decide_the_same(game *g)
{
    compare_in_folder(g, "tests/cases/charts");
}

static void teams_decide_the_same(game *g)
{
    compare_in_folder(g, "tests/cases/team");
}

static void reflective_agents_decide_the_same(game *g)
{
    compare_in_folder(g, "tests/cases/meta");
}

static void plain_agents_decide_the_same(game *g)
{
    compare_in_folder(g, "tests/cases/core");
}

int main(void)
{
    const game_test tests[] = {TEST(example_agents_decide_the_same), TEST(charts_decide_the_same),
                               TEST(teams_decide_the_same), TEST(reflective_agents_decide_the_same),
                               TEST(plain_agents_decide_the_same)};
    return run_in_each_mode(tests, COUNT_OF(tests));
}
