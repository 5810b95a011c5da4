#include "game.h"

#include <stdio.h>
#include <stdlib.h>

#define TURN IMPEL_MS(500)
#define STATE_FILE "stealth.state"
#define AGENTS_FILE "stealth.agents"

enum { SIGHT = 3, STOPS = 2, COVERS = 2 };

static const point doorway = {10, 20};

static const struct plan {
    struct post {
        char name[8];
        point round[STOPS];
    } posts[GUARDS];
    point covers[COVERS];
} plans[LEVELS] = {
    {{{"Ann", {{0, 0}, {6, 0}}}, {"Bob", {{20, 0}, {14, 0}}}}, {{9, 1}, {10, 6}}},
    {{{"Cy", {{0, 0}, {0, 8}}}, {"Dee", {{20, 8}, {20, 0}}}}, {{3, 3}, {17, 3}}},
};

static bool failed(game *self, impel_status status)
{
    if (status != IMPEL_OK) {
        puts(self->world ? impel_last_error(self->world) : impel_status_text(status));
    }
    return status != IMPEL_OK;
}

static void require(game *self, impel_status status)
{
    if (failed(self, status)) {
        exit(EXIT_FAILURE);
    }
}

static level *current_level(game *self)
{
    return &self->now.levels[self->now.level];
}

/* What guards sense and do. Each agent's user pointer is its guard. */

static void sense_self(const impel_sensing *sensing, void *user)
{
    (void)user;
    const guard *body = sensing->agent_user;
    abl_Self_report(sensing, &(abl_Self){body->at});
}

static void sense_thief(const impel_sensing *sensing, void *user)
{
    const guard *body = sensing->agent_user;
    const point *thief = user;
    if (abs(thief->x - body->at.x) <= SIGHT && abs(thief->y - body->at.y) <= SIGHT) {
        abl_Thief_report(sensing, &(abl_Thief){*thief});
    }
}

static void begin_line(const impel_act *act)
{
    const guard *body = act->agent_user;
    printf("%4.1f  %s", (double)impel_now(act->world) / IMPEL_MS(1000), body->name);
}

impel_outcome abl_walk(const impel_act *act, point to, void *user)
{
    (void)user;
    guard *body = act->agent_user;
    body->heading = to;
    body->walk = act->id;
    begin_line(act);
    printf(" walks from %d,%d to %d,%d\n", body->at.x, body->at.y, to.x, to.y);
    return IMPEL_RUNNING;
}

impel_outcome abl_say(const impel_act *act, const char *words, void *user)
{
    (void)user;
    begin_line(act);
    printf(": %s\n", words);
    return IMPEL_SUCCESS;
}

static void show_message(const impel_message *message, void *user)
{
    (void)user;
    puts(message->text);
}

/* Playing. */

static int step_towards(int from, int to)
{
    return from + (from < to) - (from > to);
}

static void move(game *self, guard *body)
{
    if (!impel_act_is_running(self->world, body->walk)) {
        return;
    }
    body->at.x = step_towards(body->at.x, body->heading.x);
    body->at.y = step_towards(body->at.y, body->heading.y);
    if (body->at.x == body->heading.x && body->at.y == body->heading.y) {
        require(self, impel_act_finish(self->world, body->walk, IMPEL_SUCCESS, NULL));
    }
}

void game_play_turn(game *self)
{
    for (int i = 0; i < GUARDS; i++) {
        move(self, &current_level(self)->guards[i]);
    }
    require(self, impel_tick(self->world, TURN));
}

void game_make_noise(game *self, point at)
{
    impel_memory_id shared = impel_group_memory(current_level(self)->group);
    require(self, impel_wme_add(self->world, shared, self->noises, &(abl_Noise){at}));
}

/* Saving. A restore asks the same two things, whether of the whole world or of a level's guards. */

static void *find_guard(const impel_restored_agent *agent, void *user)
{
    level *home = user;
    guard *body = home->guards;
    while (body < &home->guards[GUARDS - 1] && !impel_agent_is_same(body->agent, agent->saved_id)) {
        body++;
    }
    body->agent = agent->id;
    body->walk = (impel_act_id){0};
    home->group = agent->group;
    return body;
}

static impel_resumption continue_walk(const impel_act *act, impel_act_id saved_id, void *user)
{
    (void)saved_id;
    (void)user;
    guard *body = act->agent_user;
    body->walk = act->id;
    return IMPEL_RESUMPTION_CONTINUE;
}

static impel_status restore(game *self, impel_restore_desc desc)
{
    desc.size = sizeof desc;
    desc.user = current_level(self);
    desc.on_agent = find_guard;
    desc.on_act = continue_walk;
    return impel_restore(self->world, &desc);
}

void game_save(game *self)
{
    if (failed(self, impel_save_file(self->world, NULL, AGENTS_FILE))) {
        return;
    }
    FILE *file = fopen(STATE_FILE, "wb");
    bool is_written = file && fwrite(&self->now, sizeof self->now, 1, file) == 1;
    if ((file && fclose(file) != 0) || !is_written) {
        puts("cannot write " STATE_FILE);
    }
}

void game_load(game *self)
{
    state before = self->now;
    FILE *file = fopen(STATE_FILE, "rb");
    bool is_read = file && fread(&self->now, sizeof self->now, 1, file) == 1 &&
                   self->now.level >= 0 && self->now.level < LEVELS;
    if (file) {
        (void)fclose(file);
    }
    if (!is_read) {
        puts("cannot read " STATE_FILE);
    }
    if (!is_read || failed(self, restore(self, (impel_restore_desc){.path = AGENTS_FILE}))) {
        self->now = before;
    }
}

void game_reload(game *self, const char *agent_path)
{
    failed(self, impel_reload(self->world, self->program, &(impel_source){.path = agent_path}, 1));
}

/* Levels. Only the current one has agents; those of the other wait in a save. */

static void post_guard(game *self, guard *body, const struct post *post)
{
    *body = (guard){.at = post->round[0]};
    memcpy(body->name, post->name, sizeof body->name);
    impel_agent_desc desc = {
        .size = sizeof desc, .user = body, .group = current_level(self)->group};
    require(self, impel_spawn(self->world, &desc, &body->agent));

    impel_memory_id own = impel_agent_memory(body->agent);
    for (int i = 0; i < STOPS; i++) {
        abl_Waypoint stop = {.index = i, .at = post->round[i]};
        require(self, impel_wme_put(self->world, own, self->waypoints, &stop));
    }
}

static void populate_level(game *self)
{
    const struct plan *plan = &plans[self->now.level];
    level *home = current_level(self);
    require(self, impel_group_create(self->world, NULL, &home->group));
    for (int i = 0; i < COVERS; i++) {
        abl_Cover cover = {.id = i, .at = plan->covers[i]};
        require(self,
                impel_wme_put(self->world, impel_group_memory(home->group), self->covers, &cover));
    }
    for (int i = 0; i < GUARDS; i++) {
        post_guard(self, &home->guards[i], &plan->posts[i]);
    }
}

static void enter_level(game *self)
{
    const level *home = current_level(self);
    self->now.thief = doorway;
    if (home->stored_length == 0) {
        populate_level(self);
    } else {
        impel_restore_desc stored = {.bytes = home->stored, .length = home->stored_length};
        require(self, restore(self, stored));
    }
}

static void leave_level(game *self)
{
    level *home = current_level(self);
    impel_agent_id agents[GUARDS];
    for (int i = 0; i < GUARDS; i++) {
        agents[i] = home->guards[i].agent;
    }
    impel_save_desc desc = {.size = sizeof desc, .agents = agents, .agent_count = GUARDS};
    impel_bytes saved;
    require(self, impel_save(self->world, &desc, &saved));
    if (saved.length > sizeof home->stored) {
        puts("the level is too large to store");
        exit(EXIT_FAILURE);
    }
    memcpy(home->stored, saved.data, saved.length);
    home->stored_length = saved.length;
    impel_bytes_free(&saved);

    for (int i = 0; i < GUARDS; i++) {
        require(self, impel_agent_destroy(self->world, agents[i]));
    }
    require(self, impel_group_destroy(self->world, home->group));
}

void game_change_level(game *self)
{
    leave_level(self);
    self->now.level = (self->now.level + 1) % LEVELS;
    enter_level(self);
}

/* Starting. */

static void bind_all(game *self)
{
    impel_sensor body = {.size = sizeof body, .name = "Self", .sense = sense_self};
    impel_sensor eyes = {
        .size = sizeof eyes, .name = "Thief", .sense = sense_thief, .user = &self->now.thief};
    impel_actuator legs = abl_walk_actuator(NULL);
    impel_actuator voice = abl_say_actuator(NULL);
    voice.instant = true;
    require(self, impel_bind_sensor(self->world, &body));
    require(self, impel_bind_sensor(self->world, &eyes));
    require(self, impel_bind_actuator(self->world, &legs));
    require(self, impel_bind_actuator(self->world, &voice));
}

void game_open(game *self, const char *agent_path)
{
    /* A game of turns has nothing to do while its agents think, so they need no thread. */
    impel_world_desc desc = {.size = sizeof desc,
                             .mode = IMPEL_MODE_INLINE,
                             .on_message = show_message,
                             .game = "Stealth"};
    *self = (game){0};
    require(self, impel_world_create(&desc, &self->world));
    bind_all(self);
    require(self, impel_load(self->world, &(impel_source){.path = agent_path}, 1, &self->program));
    require(self, abl_Waypoint_layout(self->world, &self->waypoints));
    require(self, abl_Noise_layout(self->world, &self->noises));
    require(self, abl_Cover_layout(self->world, &self->covers));
    enter_level(self);
}

void game_close(game *self)
{
    require(self, impel_world_destroy(self->world));
}
