#include "hill/army.h"

#include <impel/sensors.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LOOK_MS = 96, SHOT_MS = 350, RELOAD_MS = 1200 };

/* A soldier who stands still mostly sees the same as before, which is cheaper to say than to list.
 */
static void sense_enemies(const impel_sensing *sensing, void *user)
{
    const battle *fight = user;
    mind *who = sensing->agent_user;
    enemy_wme seen[MOST_IN_SIGHT];
    size_t count = 0;
    for (int i = 0; who->unit && i < MOST_IN_SIGHT; i++) {
        int id = who->unit->in_sight[i];
        if (id != NOBODY) {
            vec2 way = vec2_sub(fight->defenders[id].body.at, who->unit->body.at);
            seen[count++] = (enemy_wme){id, (int32_t)vec2_length(way)};
        }
    }
    if (count == who->reported_count && memcmp(seen, who->reported, count * sizeof *seen) == 0) {
        impel_report_unchanged(sensing);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        who->reported[i] = seen[i];
        impel_report(sensing, &seen[i], sizeof *seen);
    }
    who->reported_count = count;
}

static void sense_hill(const impel_sensing *sensing, void *user)
{
    const battle *fight = user;
    impel_report(sensing, &fight->is_taken, sizeof fight->is_taken);
}

static impel_outcome start_move(const impel_act *act, void *user)
{
    (void)user;
    mind *who = act->agent_user;
    const char *place = act->args[0].as.s;
    who->march = act->id;
    return who->unit && place && battle_send(who->unit, place, act->args[1].as.i) ? IMPEL_RUNNING
                                                                                  : IMPEL_FAILURE;
}

static impel_outcome halt(const impel_act *act, void *user)
{
    (void)user;
    ((mind *)act->agent_user)->unit->stride = 0;
    return IMPEL_SUCCESS;
}

static impel_time begin_shot(const impel_act *act, void *user)
{
    army *self = user;
    soldier *who = ((mind *)act->agent_user)->unit;
    self->told.last_shot = self->host->ticks;
    return who && battle_fire(&self->fight, who, act->args[0].as.i) ? IMPEL_MS(SHOT_MS) : -1;
}

static impel_outcome say(const impel_act *act, void *user)
{
    army *self = user;
    const mind *who = act->agent_user;
    if (who->unit || !act->args[0].as.s) {
        return IMPEL_FAILURE;
    }
    story_say(&self->told, self->host->ticks, who->officer, act->args[0].as.s);
    return IMPEL_SUCCESS;
}

static impel_outcome start_drawing_fire(const impel_act *act, void *fight)
{
    int officer = ((const mind *)act->agent_user)->officer;
    if (officer == NOBODY || officer == CAPTAIN) {
        return IMPEL_FAILURE;
    }
    ((battle *)fight)->squads[officer].draws_fire = true;
    return IMPEL_RUNNING;
}

static impel_outcome stop_drawing_fire(const impel_act *act, void *fight)
{
    ((battle *)fight)->squads[((const mind *)act->agent_user)->officer].draws_fire = false;
    return IMPEL_SUCCESS;
}

static void assign_duty(army *self, mind *who, duty state)
{
    int *tally = self->told.tally[who->unit->squad];
    tally[who->state]--;
    tally[state]++;
    who->state = state;
}

static void hear_state(const impel_state_change *change, void *user)
{
    army *self = user;
    mind *who = change->agent_user;
    if (!change->entered || !change->is_atomic) {
        return;
    }
    if (who->unit) {
        assign_duty(self, who, duty_named(change->state));
    } else {
        story_enter(&self->told, self->host->ticks, who->officer, change->state, change->event);
    }
}

static bool bind_all(army *self)
{
    impel_world *world = self->host->world;
    battle *fight = &self->fight;
    impel_sensor eyes = {
        .size = sizeof eyes, .name = "Eyes", .sense = sense_enemies, .user = fight};
    impel_sensor flag = {.size = sizeof flag, .name = "Hill", .sense = sense_hill, .user = fight};
    impel_actuator legs = {.size = sizeof legs,
                           .name = "move",
                           .signature = "String, int",
                           .start = start_move,
                           .abort = halt};
    impel_actuator radio = {.size = sizeof radio,
                            .name = "say",
                            .signature = "String",
                            .start = say,
                            .user = self,
                            .instant = true};
    impel_actuator flares = {.size = sizeof flares,
                             .name = "drawFire",
                             .start = start_drawing_fire,
                             .abort = stop_drawing_fire,
                             .user = fight};
    impel_timed_desc gun = {
        .size = sizeof gun, .name = "fire", .signature = "int", .begin = begin_shot, .user = self};
    if (impel_bind_timed(world, &gun, &self->timers) != IMPEL_OK) {
        return false;
    }
    impel_timed_desc clip = {.size = sizeof clip,
                             .name = "reload",
                             .duration = IMPEL_MS(RELOAD_MS),
                             .share = self->timers};
    return impel_bind_timed(world, &clip, NULL) == IMPEL_OK &&
           impel_bind_periodic(world, &eyes, IMPEL_MS(LOOK_MS)) == IMPEL_OK &&
           impel_bind_sensor(world, &flag) == IMPEL_OK &&
           impel_bind_actuator(world, &legs) == IMPEL_OK &&
           impel_bind_actuator(world, &radio) == IMPEL_OK &&
           impel_bind_actuator(world, &flares) == IMPEL_OK &&
           impel_on_state(world, hear_state, self) == IMPEL_OK;
}

static bool enlist(impel_world *world, mind *who, const char *entity, impel_group_id group,
                   const char *role)
{
    impel_agent_desc desc = {
        .size = sizeof desc, .entity = entity, .user = who, .group = group, .role = role};
    return impel_spawn(world, &desc, &who->agent) == IMPEL_OK;
}

static bool give_command(impel_world *world, const mind *officer, const char *name,
                         impel_group_id *group)
{
    return impel_group_create(world, name, group) == IMPEL_OK &&
           impel_group_set_commander(world, *group, officer->agent) == IMPEL_OK;
}

/* The captain commands a group of sergeants, whose roles are the names of the groups that they
 * command in turn. */
static bool form_chain_of_command(army *self)
{
    impel_world *world = self->host->world;
    mind *officers = self->minds;
    impel_group_id company = {0};
    impel_group_id squads[SQUAD_COUNT];
    officers[CAPTAIN].officer = CAPTAIN;
    bool formed = enlist(world, &officers[CAPTAIN], "Captain", company, NULL) &&
                  give_command(world, &officers[CAPTAIN], "Company", &company);
    for (int s = 0; formed && s < SQUAD_COUNT; s++) {
        officers[s].officer = s;
        formed = enlist(world, &officers[s], "Sergeant", company, officer_names[s]) &&
                 give_command(world, &officers[s], officer_names[s], &squads[s]);
    }
    for (int i = 0; formed && i < self->fight.soldier_count; i++) {
        mind *who = &self->minds[OFFICER_COUNT + i];
        *who = (mind){.officer = NOBODY, .unit = &self->fight.soldiers[i], .state = WAITING};
        self->told.tally[who->unit->squad][WAITING]++;
        formed = enlist(world, who, "Soldier", squads[who->unit->squad], NULL);
    }
    return formed;
}

bool army_create(army *self, shell *host)
{
    const options *given = &host->given;
    *self = (army){
        .host = host, .told.prints = given->headless, .mind_count = OFFICER_COUNT + given->size};
    self->minds = calloc((size_t)self->mind_count, sizeof(mind));
    if (!self->minds || !battle_create(&self->fight, given->size, given->seed)) {
        fputs("hill: out of memory\n", stderr);
        return false;
    }
    return shell_create_world(host) &&
           shell_check(host, bind_all(self) && form_chain_of_command(self)) && shell_record(host);
}

void army_destroy(army *self)
{
    battle_destroy(&self->fight);
    free(self->minds);
}

static bool tell_news(army *self, mind *who)
{
    impel_world *world = self->host->world;
    const soldier *unit = who->unit;
    if (unit->body.health == 0 && who->state != FALLEN) {
        assign_duty(self, who, FALLEN);
        return impel_agent_destroy(world, who->agent) == IMPEL_OK;
    }
    return (!unit->has_arrived ||
            impel_act_finish(world, who->march, IMPEL_SUCCESS, NULL) == IMPEL_OK) &&
           (!unit->was_shot_at || impel_send(world, who->agent, "shotAt", NULL, 0) == IMPEL_OK);
}

bool army_tick(army *self)
{
    battle_update(&self->fight);
    bool told = true;
    for (int i = OFFICER_COUNT; told && i < self->mind_count; i++) {
        told = tell_news(self, &self->minds[i]);
    }
    return shell_check(self->host,
                       told && impel_tick(self->host->world, IMPEL_MS(TICK_MS)) == IMPEL_OK &&
                           impel_timers_update(self->timers) == IMPEL_OK);
}
