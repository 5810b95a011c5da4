#include "crate/crew.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { BREATH_MS = 700, LETTER_MS = 55 };

const char *const role_names[ROLE_COUNT] = {"Front", "Back"};

static void narrate(const crew *self, const porter *who, const char *verb, const char *object)
{
    /* Destroying the world aborts every act, which is no part of the story. */
    if (self->host->given.headless && !self->host->has_ended) {
        printf("tick %" PRIu64 ": lane %d: %s %s%s\n", self->host->ticks, who->lane + 1,
               role_names[who->role], verb, object);
    }
}

static impel_outcome start_walk(const impel_act *act, void *user)
{
    crew *self = user;
    porter *who = act->agent_user;
    const char *place = act->args[0].as.s;
    if (!place || !yard_send(who, place)) {
        return IMPEL_FAILURE;
    }
    self->walks[who - self->place.porters] = act->id;
    narrate(self, who, "walks to the ", place);
    return IMPEL_RUNNING;
}

static impel_outcome stop_walk(const impel_act *act, void *self)
{
    porter *who = act->agent_user;
    who->is_walking = false;
    narrate(self, who, "stops", "");
    return IMPEL_SUCCESS;
}

static impel_time begin_heave(const impel_act *act, void *self)
{
    porter *who = act->agent_user;
    bool lifts = strcmp(act->name, "lift") == 0;
    who->heave = lifts ? 1 : -1;
    narrate(self, who, lifts ? "lifts" : "lowers", "");
    return IMPEL_MS(TICK_MS) * (lifts ? LIFT_TICKS - who->lift : who->lift);
}

static impel_outcome end_heave(const impel_act *act, void *self)
{
    (void)self;
    ((porter *)act->agent_user)->heave = 0;
    return IMPEL_SUCCESS;
}

static impel_time begin_speech(const impel_act *act, void *self)
{
    porter *who = act->agent_user;
    const char *line = act->args[0].as.s;
    snprintf(who->words, sizeof who->words, "%s", line ? line : "");
    narrate(self, who, "says: ", who->words);
    return IMPEL_MS(BREATH_MS + LETTER_MS * (int)strlen(who->words));
}

static impel_outcome end_speech(const impel_act *act, void *self)
{
    (void)self;
    ((porter *)act->agent_user)->words[0] = '\0';
    return IMPEL_SUCCESS;
}

static bool bind_all(crew *self)
{
    impel_world *world = self->host->world;
    impel_actuator legs = {.size = sizeof legs,
                           .name = "Legs",
                           .signature = "String",
                           .start = start_walk,
                           .abort = stop_walk,
                           .user = self};
    impel_timed_desc arms = {.size = sizeof arms,
                             .name = "Arms",
                             .begin = begin_heave,
                             .complete = end_heave,
                             .abort = end_heave,
                             .user = self};
    if (impel_bind_timed(world, &arms, &self->timers) != IMPEL_OK) {
        return false;
    }
    impel_timed_desc voice = {.size = sizeof voice,
                              .name = "Voice",
                              .signature = "String",
                              .begin = begin_speech,
                              .complete = end_speech,
                              .abort = end_speech,
                              .share = self->timers,
                              .user = self};
    return impel_bind_timed(world, &voice, NULL) == IMPEL_OK &&
           impel_bind_actuator(world, &legs) == IMPEL_OK;
}

/* This is all that it takes to stage the scene once more. */
static bool cast_scene(crew *self, int lane)
{
    impel_world *world = self->host->world;
    char name[16];
    snprintf(name, sizeof name, "Lane%d", lane + 1);
    impel_agent_desc desc = {.size = sizeof desc};
    bool cast = impel_group_create(world, name, &desc.group) == IMPEL_OK;
    for (int role = 0; cast && role < ROLE_COUNT; role++) {
        int index = lane * ROLE_COUNT + role;
        desc.role = role_names[role];
        desc.user = &self->place.porters[index];
        cast = impel_spawn(world, &desc, &self->agents[index]) == IMPEL_OK;
    }
    return cast;
}

bool crew_start(crew *self, shell *host)
{
    *self = (crew){.host = host};
    yard_start(&self->place);
    if (!shell_create_world(host)) {
        return false;
    }
    bool ready = bind_all(self);
    for (int lane = 0; ready && lane < LANE_COUNT; lane++) {
        ready = cast_scene(self, lane);
    }
    return shell_check(host, ready) && shell_record(host);
}

bool crew_hail(crew *self, int listener)
{
    narrate(self, &self->place.porters[listener], "is hailed", "");
    return shell_check(self->host, impel_send(self->host->world, self->agents[listener], "hailed",
                                              NULL, 0) == IMPEL_OK);
}

bool crew_tick(crew *self, vec2 heading)
{
    impel_world *world = self->host->world;
    yard_update(&self->place, heading);
    bool told = true;
    for (int i = 0; told && i < PORTER_COUNT; i++) {
        told = !self->place.porters[i].has_arrived ||
               impel_act_finish(world, self->walks[i], IMPEL_SUCCESS, NULL) == IMPEL_OK;
    }
    return shell_check(self->host, told && impel_tick(world, IMPEL_MS(TICK_MS)) == IMPEL_OK &&
                                       impel_timers_update(self->timers) == IMPEL_OK);
}
