#include "chaser/playback.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_GAP = 600 };

bool playback_open(playback *self, minds *agents, const char *path, const char *agent_file)
{
    impel_source edited = {.path = agent_file};
    impel_replay_desc desc = {.size = sizeof desc,
                              .path = path,
                              .edits = &edited,
                              .edit_count = agent_file != NULL,
                              .on_message = shell_show_message,
                              .user = agents->host};
    self->path = path;
    impel_status status = impel_replay_open(&desc, &self->replay);
    if (!self->replay) {
        fprintf(stderr, "chaser: cannot replay %s: %s\n", path, impel_status_text(status));
        return false;
    }
    agents->host->world = impel_replay_world(self->replay);
    return shell_check(agents->host, status == IMPEL_OK);
}

void playback_close(playback *self, minds *agents)
{
    impel_replay_close(self->replay);
    agents->host->world = NULL;
}

/* Zeroed if there is no such field of that type: a trace may be of any program. */
static impel_value field_of(const impel_wme *wme, const char *name, impel_type type)
{
    for (size_t i = 0; wme && i < wme->field_count; i++) {
        if (wme->fields[i].value.type == type && strcmp(wme->fields[i].name, name) == 0) {
            return wme->fields[i].value;
        }
    }
    return (impel_value){type, {.l = 0}};
}

static int32_t int_of(const impel_wme *wme, const char *name)
{
    return field_of(wme, name, IMPEL_INT).as.i;
}

static int32_t int_within(const impel_wme *wme, const char *name, int32_t least, int32_t most)
{
    int32_t value = int_of(wme, name);
    return value < least ? least : value > most ? most : value;
}

static const impel_wme *find_wme(const impel_inspection *seen, const char *type)
{
    for (size_t i = 0; seen && i < seen->wme_count; i++) {
        if (strcmp(seen->wmes[i]->type, type) == 0) {
            return seen->wmes[i];
        }
    }
    return NULL;
}

static impel_memory_id memory_named(impel_world *world, const char *name)
{
    impel_memory_id found = {0};
    impel_memory_open(world, name, &found);
    return found;
}

static void show_fighter(minds *agents, const impel_wme *fighter)
{
    int place = int_within(fighter, "place", 0, MAX_CHASERS);
    bool is_player = place == MAX_CHASERS;
    body *who = is_player ? &agents->play->player : &agents->play->chasers[place];
    if (!is_player) {
        agents->ties[place].agent = field_of(fighter, "mind", IMPEL_AGENT).as.agent;
    }
    impel_inspection *seen = NULL;
    impel_inspect_memory(agents->host->world,
                         is_player ? memory_named(agents->host->world, "Arena")
                                   : impel_agent_memory(agents->ties[place].agent),
                         &seen);
    const impel_wme *sensed = find_wme(seen, is_player ? "Player" : "Self");
    vec2 at = sensed ? vec2_of(int_of(sensed, "at.x"), int_of(sensed, "at.y")) : who->at;
    game_show_body(agents->play, who, at, int_within(fighter, "health", 0, FULL_HEALTH));
    impel_inspection_free(seen);
}

static void show_score(game *play, const impel_wme *score)
{
    play->score = int_of(score, "score");
    play->best_score = int_of(score, "best");
    play->deaths = int_of(score, "deaths");
    play->chaser_count = int_within(score, "chasers", 1, MAX_CHASERS);
    play->hits_by[SIDE_PLAYER] = (uint32_t)int_of(score, "playerHits");
    play->hits_by[SIDE_CHASERS] = (uint32_t)int_of(score, "chaserHits");
    uint64_t shots = (uint32_t)int_of(score, "playerShots");
    const body *target = game_target(play);
    if (shots > play->shots_by[SIDE_PLAYER] && target) {
        game_shoot(play, &play->player, target->at);
    }
    play->shots_by[SIDE_PLAYER] = shots;
}

static void note_shots(playback *self, const impel_replay_tick *tick)
{
    for (size_t i = 0; i < tick->decision_count && self->shot_count < MAX_SHOTS; i++) {
        const impel_decision *act = tick->decisions[i];
        if (act->kind == IMPEL_DECISION_START && strcmp(act->name, "fire") == 0 &&
            act->arg_count == 2 && act->args[0].type == IMPEL_INT &&
            act->args[1].type == IMPEL_INT) {
            self->shots[self->shot_count++] =
                (struct decided_shot){act->agent, act->args[0].as.i, act->args[1].as.i};
        }
    }
}

static void fire_shots(playback *self, minds *agents)
{
    for (const struct decided_shot *shot = self->shots; shot < self->shots + self->shot_count;
         shot++) {
        for (int place = 0; place < MAX_CHASERS; place++) {
            if (memcmp(&agents->ties[place].agent, &shot->shooter, sizeof shot->shooter) == 0 &&
                impel_agent_is_alive(agents->host->world, shot->shooter)) {
                minds_fire(agents, &agents->play->chasers[place], shot->x, shot->y);
            }
        }
    }
    self->shot_count = 0;
}

/* The game went back or was loaded. A trace does not have the shots that were in the air then. */
static void begin_afresh(playback *self, minds *agents, const impel_wme *score)
{
    *agents->play = (game){.deaths = int_of(score, "deaths"),
                           .shots_by[SIDE_PLAYER] = (uint32_t)int_of(score, "playerShots"),
                           .shots_by[SIDE_CHASERS] = (uint32_t)int_of(score, "chaserShots")};
    agents->jumps = int_of(score, "jumps");
    self->shot_count = 0;
}

static bool show_tick(playback *self, minds *agents, const impel_replay_tick *tick,
                      const impel_inspection *shown)
{
    const impel_wme *score = find_wme(shown, "ScreenScore");
    if (!score) {
        fprintf(stderr, "chaser: %s was not recorded by chaser\n", self->path);
        return false;
    }
    if (int_of(score, "jumps") != agents->jumps) {
        begin_afresh(self, agents, score);
    }
    agents->play->tick = tick->number + 1;
    if (int_of(score, "deaths") > agents->play->deaths) {
        game_show_body(agents->play, &agents->play->player, agents->play->player.at, 0);
    }
    for (size_t i = 0; i < shown->wme_count; i++) {
        if (strcmp(shown->wmes[i]->type, "ScreenFighter") == 0) {
            show_fighter(agents, shown->wmes[i]);
        }
    }
    show_score(agents->play, score);
    fire_shots(self, agents);
    note_shots(self, tick);
    if (int_of(score, "actDelay") == 0) {
        fire_shots(self, agents);
    }
    return true;
}

bool playback_tick(playback *self, minds *agents)
{
    if (!self->next &&
        !shell_check(agents->host, impel_replay_step(self->replay, &self->next) == IMPEL_OK)) {
        return false;
    }
    const impel_replay_tick *tick = self->next;
    self->is_over = !tick;
    if (!tick) {
        return true;
    }
    game_animate(agents->play);
    /* An async game went on while its agents were busy, and told them nothing of those ticks. */
    if (tick->number >= agents->play->tick && tick->number - agents->play->tick < LONGEST_GAP) {
        return true;
    }
    self->next = NULL;
    impel_inspection *shown = NULL;
    impel_inspect_memory(agents->host->world, memory_named(agents->host->world, "Screen"), &shown);
    bool succeeded = show_tick(self, agents, tick, shown);
    impel_inspection_free(shown);
    return succeeded;
}
