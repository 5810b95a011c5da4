/* A long game in which everything comes and goes, and whose memory must stay flat.
 *
 * usage: soak TICKS
 *
 * For each tenth it prints the most that the world held, and the process's resident size. */
#include "heap.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { PEOPLE = 8, CRIER = 0, WORKS = 64, PARTS = 10, NAME_SIZE = 64 };

typedef struct visitor {
    int32_t id;
    const char *name;
} visitor;

typedef struct town {
    heap heap;
    impel_world *world;
    uint32_t tick;
    impel_program_id program;
    impel_agent_id people[PEOPLE];
    impel_group_id group;
    impel_memory_id square, stall;
    impel_layout_id visitors;
    impel_patch_id patch;
    impel_act_id works[WORKS]; /* the latest, in a ring */
    uint64_t work_count;
    impel_snapshot *snapshot;
    char name[NAME_SIZE];
} town;

static void check(const town *self, impel_status status)
{
    if (status != IMPEL_OK) {
        fprintf(stderr, "tick %" PRIu32 ": %s: %s\n", self->tick, impel_status_text(status),
                impel_last_error(self->world));
        exit(1);
    }
}

/* One that no earlier tick has used. */
static const char *new_name(town *self, const char *stem)
{
    snprintf(self->name, sizeof self->name, "%s%" PRIu32, stem, self->tick);
    return self->name;
}

static impel_outcome start_work(const impel_act *act, void *user)
{
    town *self = user;
    self->works[self->work_count++ % WORKS] = act->id;
    return IMPEL_RUNNING;
}

static impel_resumption resume_work(const impel_act *act, impel_act_id saved_id, void *user)
{
    (void)saved_id;
    start_work(act, user);
    return IMPEL_RESUMPTION_CONTINUE;
}

static void sense_self(const impel_sensing *sensing, void *user)
{
    (void)user;
    int32_t hunger = (int32_t)(sensing->round % 10);
    impel_report(sensing, &hunger, sizeof hunger);
}

static void greet(const impel_call *call, void *user)
{
    (void)user;
    impel_value word = impel_string("good day");
    impel_call_return(call, &word, 1);
}

/* No two editions are alike. Their types repeat, as a world keeps each distinct one for good. */
static void load_edition(town *self)
{
    char edition[128];
    snprintf(edition, sizeof edition,
             "const int EDITION = %" PRIu32 "; wme Fashion { int of%" PRIu32 "; }", self->tick,
             self->tick % 8);
    const impel_source sources[] = {{.path = "edition.abl", .text = edition},
                                    {.path = IMPEL_SOURCE_DIR "/tests/soak/town.abl"},
                                    {.path = IMPEL_SOURCE_DIR "/tests/soak/crier.scxml"}};
    size_t count = IMPEL_WITH_DUKTAPE ? 3 : 2;
    check(self, self->tick == 0 ? impel_load(self->world, sources, count, &self->program)
                                : impel_reload(self->world, self->program, sources, count));
}

static void spawn(town *self, uint32_t place)
{
    static const char *const roles[] = {"Front", "Back"};
    impel_agent_desc desc = {.size = sizeof desc,
                             .entity = place == CRIER && IMPEL_WITH_DUKTAPE ? "Crier" : "Townsman",
                             .group = place < PEOPLE / 2 ? self->group : (impel_group_id){0},
                             .role =
                                 place == PEOPLE - 1 ? new_name(self, "Role") : roles[place % 2],
                             .interval = place == 1 ? IMPEL_MS(50) : 0};
    check(self, impel_spawn(self->world, &desc, &self->people[place]));
}

static void open_town(town *self)
{
    heap_init(&self->heap);
    impel_world_desc desc = {.size = sizeof desc, .allocator = heap_allocator(&self->heap)};
    impel_actuator work = {.size = sizeof work, .name = "Work", .start = start_work, .user = self};
    impel_sensor senses = {.size = sizeof senses, .name = "Self", .sense = sense_self};
    impel_function greeting = {
        .size = sizeof greeting, .name = "greeting", .call = greet, .thread_safe = true};
    impel_layout_desc layout = {
        .size = sizeof layout, .type = "Visitor", .struct_size = sizeof(visitor)};
    check(self, impel_world_create(&desc, &self->world));
    check(self, impel_bind_actuator(self->world, &work));
    check(self, impel_bind_sensor(self->world, &senses));
    check(self, impel_bind_function(self->world, &greeting));
    load_edition(self);
    check(self, impel_layout_create(self->world, &layout, &self->visitors));
    check(self, impel_memory_open(self->world, "Square", &self->square));
    check(self, impel_memory_open(self->world, "Stall", &self->stall));
    check(self, impel_group_create(self->world, NULL, &self->group));
    check(self, impel_snapshot_create(self->world, &self->snapshot));
    check(self, impel_keep_reasons(self->world, (impel_agent_id){0}, true));
    for (uint32_t place = 0; place < PEOPLE; place++) {
        spawn(self, place);
    }
}

static void live_a_moment(town *self)
{
    impel_agent_id someone = self->people[1 + self->tick % (PEOPLE - 1)];
    visitor guest = {(int32_t)self->tick, new_name(self, "guest ")};
    check(self, impel_wme_put(self->world, self->tick % 2 ? self->square : self->stall,
                              self->visitors, &guest));
    for (uint64_t age = 1; age <= 4 && age <= self->work_count; age++) {
        impel_act_id work = self->works[(self->work_count - age) % WORKS];
        check(self, impel_act_finish(self->world, work, (impel_outcome)(age % 2), NULL));
    }
    if (self->tick % 3 == 0) {
        check(self, impel_send(self->world, someone, self->tick % 2 ? "nap" : "wake", NULL, 0));
        check(self, impel_send_text(self->world, self->people[CRIER], new_name(self, "news."),
                                    "{\"of\": \"the day\"}"));
    }
    if (self->tick % 10 == 0) {
        impel_value length = impel_int(1);
        impel_goal_desc errand = {
            .size = sizeof errand, .name = "errand", .args = &length, .arg_count = 1};
        check(self, impel_goal_start(self->world, someone, &errand, NULL));
    }
}

static void replace_someone(town *self)
{
    uint32_t place = self->tick % PEOPLE;
    check(self, impel_agent_destroy(self->world, self->people[place]));
    spawn(self, place);
}

static void replace_places(town *self)
{
    check(self, impel_memory_destroy(self->world, self->stall));
    check(self, impel_memory_open(self->world, new_name(self, "Stall"), &self->stall));
    check(self, impel_group_destroy(self->world, self->group));
    check(self, impel_group_create(self->world, NULL, &self->group));
}

/* The texts recur, since each distinct one is kept until the next reload. */
static void replace_patch(town *self)
{
    char words[128];
    snprintf(words, sizeof words, "patch Mood { state Dream%" PRIu32 "; }", self->tick % 2);
    impel_patch_desc desc = {.size = sizeof desc, .entity = "Townsman", .source.text = words};
    if (self->patch.serial) {
        check(self, impel_patch_revert(self->world, self->patch));
    }
    check(self, impel_patch_apply(self->world, &desc, &self->patch));
}

static void roll_back(town *self)
{
    check(self, impel_snapshot_take(self->world, self->snapshot));
    check(self, impel_tick(self->world, IMPEL_MS(16)));
    check(self, impel_rollback(self->world, self->snapshot));
}

static void save_and_restore(town *self)
{
    impel_bytes saved;
    check(self, impel_save(self->world, NULL, &saved));
    impel_restore_desc desc = {.size = sizeof desc,
                               .bytes = saved.data,
                               .length = saved.length,
                               .user = self,
                               .on_act = resume_work};
    check(self, impel_restore(self->world, &desc));
    impel_bytes_free(&saved);
}

/* A restore or a reload builds the agents' state anew, and so would hide what had piled up in it.
 * They pause for the middle of the game. */
static void play_tick(town *self, bool rebuilds)
{
    static const struct {
        uint32_t period;
        bool is_rebuilding;
        void (*happen)(town *self);
    } happenings[] = {{1, false, live_a_moment},   {7, false, replace_someone},
                      {23, false, replace_places}, {41, false, replace_patch},
                      {53, false, roll_back},      {97, true, save_and_restore},
                      {199, true, load_edition}};
    self->tick++;
    for (size_t i = 0; i < sizeof happenings / sizeof *happenings; i++) {
        if (self->tick % happenings[i].period == 0 && (rebuilds || !happenings[i].is_rebuilding)) {
            happenings[i].happen(self);
        }
    }
    check(self, impel_tick(self->world, IMPEL_MS(16)));
    /* Nothing is drawn, so without this the loop would get few of the ticks. */
    if (self->tick % 2 == 0) {
        check(self, impel_sync(self->world));
    }
}

static size_t play_part(town *self, int part, uint32_t ticks)
{
    size_t most = 0;
    for (uint32_t i = 0; i < ticks; i++) {
        play_tick(self, part < 2 || part >= PARTS / 2 + 1);
        size_t bytes = heap_bytes(&self->heap);
        most = bytes > most ? bytes : most;
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("tick=%" PRIu32 " acts=%" PRIu64 " held_kb=%zu peak_resident_kb=%ld\n", self->tick,
           self->work_count, most / 1024, usage.ru_maxrss);
    fflush(stdout);
    return most;
}

int main(int argc, char **argv)
{
    uint32_t ticks = argc == 2 ? (uint32_t)strtoul(argv[1], NULL, 10) / PARTS : 0;
    if (ticks == 0) {
        fputs("usage: soak TICKS\n", stderr);
        return 2;
    }
    town self = {0};
    open_town(&self);
    size_t settled = 0;
    bool is_flat = true;
    for (int part = 0; part < PARTS; part++) {
        size_t most = play_part(&self, part, ticks);
        settled = part < 2 && most > settled ? most : settled;
        is_flat &= most <= settled + settled / 2;
    }
    check(&self, impel_world_destroy(self.world));
    if (!is_flat || heap_bytes(&self.heap) != 0) {
        fputs(is_flat ? "memory was left behind\n" : "memory has grown\n", stderr);
        return 1;
    }
    return 0;
}
