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

static impel_status end_stride(impel_world *world, tie *mover)
{
    impel_act_id ended = mover->stride;
    mover->stride = (impel_act_id){0};
    return ended.generation ? impel_act_finish(world, ended, IMPEL_SUCCESS, NULL) : IMPEL_OK;
}

/* A move lasts one stride. Then the agent decides again, and meanwhile the chaser runs on. */
static impel_outcome move(const impel_act *act, void *user)
{
    minds *self = user;
    body *chaser = act->agent_user;
    tie *mover = &self->ties[chaser - self->play->chasers];
    end_stride(act->world, mover); /* an edited agent may move twice at once */
    mover->stride = act->id;
    mover->stride_ends = impel_now(act->world) + IMPEL_MS(STRIDE_MS);
    game_steer(chaser, vec2_of(act->args[0].as.i, act->args[1].as.i));
    return IMPEL_RUNNING;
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
    if (self->host->given.headless) {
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
    impel_actuator legs = {.size = sizeof legs,
                           .name = "Move",
                           .signature = "int, int",
                           .start = move,
                           .abort = stop,
                           .user = self};
    impel_actuator brake = {.size = sizeof brake, .name = "Stop", .start = stop, .instant = true};
    impel_actuator gun = {.size = sizeof gun,
                          .name = "Fire",
                          .signature = "int, int",
                          .start = fire,
                          .user = self,
                          .instant = true};
    impel_world *world = self->host->world;
    return impel_bind_sensor(world, &own) == IMPEL_OK &&
           impel_bind_sensor(world, &player) == IMPEL_OK &&
           impel_bind_actuator(world, &legs) == IMPEL_OK &&
           impel_bind_actuator(world, &brake) == IMPEL_OK &&
           impel_bind_actuator(world, &gun) == IMPEL_OK;
}

/* Each life of a chaser is a new agent. */
static impel_status match_agents_to_chasers(minds *self)
{
    impel_world *world = self->host->world;
    for (int i = 0; i < MAX_CHASERS; i++) {
        body *chaser = &self->play->chasers[i];
        bool lives = i < self->play->chaser_count && chaser->health > 0;
        if (lives == impel_agent_is_alive(world, self->ties[i].agent)) {
            continue;
        }
        impel_agent_desc desc = {.size = sizeof desc, .user = chaser};
        impel_status status = lives ? impel_spawn(world, &desc, &self->ties[i].agent)
                                    : impel_agent_destroy(world, self->ties[i].agent);
        if (status != IMPEL_OK) {
            return status;
        }
    }
    return IMPEL_OK;
}

/* Some mistakes in an edit show only when an agent is spawned, or senses. They end no game. */
static bool goes_on(const minds *self, impel_status status)
{
    if (status == IMPEL_OK || status == IMPEL_NO_MEMORY || !self->edited) {
        return shell_check(self->host, status == IMPEL_OK);
    }
    news_keep_errors(self->edited, self->host, "The edit does not fit the game.",
                     impel_last_error(self->host->world));
    return true;
}

bool minds_start(minds *self)
{
    return shell_create_world(self->host) && shell_check(self->host, bind_all(self)) &&
           minds_match(self);
}

bool minds_match(minds *self)
{
    return goes_on(self, match_agents_to_chasers(self));
}

bool minds_tick(minds *self)
{
    impel_world *world = self->host->world;
    if (!goes_on(self, impel_tick(world, IMPEL_MS(TICK_MS)))) {
        return false;
    }
    impel_status status = IMPEL_OK;
    for (tie *each = self->ties; status == IMPEL_OK && each < self->ties + MAX_CHASERS; each++) {
        status = each->stride_ends <= impel_now(world) ? end_stride(world, each) : IMPEL_OK;
    }
    return shell_check(self->host, status == IMPEL_OK);
}
