#include "chaser/minds.h"

#include <inttypes.h>
#include <stdio.h>

enum { STRIDE_MS = 120 };

/* `Self` and `Player` in chaser.abl. */
typedef struct body_wme {
    struct {
        int32_t x, y;
    } at, velocity;
} body_wme;

static void report_body(const impel_sensing *sensing, const body *who)
{
    body_wme wme = {{(int32_t)lroundf(who->at.x), (int32_t)lroundf(who->at.y)},
                    {(int32_t)lroundf(who->velocity.x), (int32_t)lroundf(who->velocity.y)}};
    impel_report(sensing, &wme, sizeof wme);
}

static void sense_self(const impel_sensing *sensing, void *user)
{
    (void)user;
    report_body(sensing, sensing->agent_user);
}

static void sense_player(const impel_sensing *sensing, void *player)
{
    report_body(sensing, player);
}

/* A move lasts one stride. Then the agent decides again, and meanwhile the chaser runs on. */
static impel_time begin_move(const impel_act *act, void *user)
{
    (void)user;
    game_steer(act->agent_user, vec2_of(act->args[0].as.i, act->args[1].as.i));
    return IMPEL_MS(STRIDE_MS);
}

static impel_outcome stop(const impel_act *act, void *user)
{
    (void)user;
    game_steer(act->agent_user, (vec2){0, 0});
    return IMPEL_SUCCESS;
}

void minds_fire(minds *self, const body *chaser, int32_t x, int32_t y)
{
    game_shoot(self->play, chaser, vec2_of(x, y));
    if (self->print_shots) {
        /* From zero, as a trace counts them. */
        printf("tick %" PRIu64 ": chaser %td: fire at (%" PRId32 ", %" PRId32 ")\n",
               self->play->tick - 1, chaser - self->play->chasers + 1, x, y);
    }
}

static impel_outcome fire(const impel_act *act, void *user)
{
    minds_fire(user, act->agent_user, act->args[0].as.i, act->args[1].as.i);
    return IMPEL_SUCCESS;
}

static bool bind_all(minds *self)
{
    impel_sensor own = {.size = sizeof own, .name = "SelfSensor", .sense = sense_self};
    impel_sensor player = {.size = sizeof player,
                           .name = "PlayerSensor",
                           .sense = sense_player,
                           .user = &self->play->player};
    impel_timed_desc legs = {.size = sizeof legs,
                             .name = "Move",
                             .signature = "int, int",
                             .begin = begin_move,
                             .abort = stop};
    impel_actuator brake = {.size = sizeof brake, .name = "Stop", .start = stop, .instant = true};
    impel_actuator gun = {.size = sizeof gun,
                          .name = "Fire",
                          .signature = "int, int",
                          .start = fire,
                          .user = self,
                          .instant = true};
    return impel_bind_sensor(self->world, &own) == IMPEL_OK &&
           impel_bind_sensor(self->world, &player) == IMPEL_OK &&
           impel_bind_timed(self->world, &legs, &self->strides) == IMPEL_OK &&
           impel_bind_actuator(self->world, &brake) == IMPEL_OK &&
           impel_bind_actuator(self->world, &gun) == IMPEL_OK;
}

/* Each life of a chaser is a new agent. */
static bool match_agents_to_chasers(minds *self)
{
    for (int i = 0; i < MAX_CHASERS; i++) {
        body *chaser = &self->play->chasers[i];
        bool lives = i < self->play->chaser_count && chaser->health > 0;
        if (lives == impel_agent_is_alive(self->world, self->agents[i])) {
            continue;
        }
        impel_agent_desc desc = {.size = sizeof desc, .user = chaser};
        impel_status status = lives ? impel_spawn(self->world, &desc, &self->agents[i])
                                    : impel_agent_destroy(self->world, self->agents[i]);
        if (status != IMPEL_OK) {
            return false;
        }
    }
    return true;
}

void minds_show_message(const impel_message *message, void *user)
{
    minds *self = user;
    fprintf(message->kind == IMPEL_PRINT ? stdout : stderr, "%s\n", message->text);
    self->faulted = self->faulted || message->kind == IMPEL_FAULT || message->kind == IMPEL_LIMIT;
}

bool minds_explain_unless(const minds *self, bool succeeded)
{
    if (!succeeded) {
        fprintf(stderr, "%s\n", impel_last_error(self->world));
    }
    return succeeded;
}

bool minds_start(minds *self, impel_mode mode, uint64_t seed, const char *agent_file)
{
    impel_world_desc desc = {.size = sizeof desc,
                             .mode = mode,
                             .seed = seed,
                             .on_message = minds_show_message,
                             .user = self};
    impel_status status = impel_world_create(&desc, &self->world);
    if (status != IMPEL_OK) {
        fprintf(stderr, "chaser: cannot run agents in this mode: %s\n", impel_status_text(status));
        return false;
    }
    return minds_explain_unless(self, bind_all(self) &&
                                          impel_load_file(self->world, agent_file) == IMPEL_OK &&
                                          match_agents_to_chasers(self));
}

bool minds_match(minds *self)
{
    return minds_explain_unless(self, match_agents_to_chasers(self));
}

bool minds_tick(minds *self)
{
    return minds_explain_unless(self, impel_tick(self->world, IMPEL_MS(TICK_MS)) == IMPEL_OK &&
                                          impel_timers_update(self->strides) == IMPEL_OK);
}

bool minds_sync(minds *self)
{
    return minds_explain_unless(self, impel_sync(self->world) == IMPEL_OK);
}

void minds_stop(minds *self)
{
    impel_world_destroy(self->world);
    self->world = NULL;
}
