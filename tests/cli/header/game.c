/* A game that uses every part of the header of game.abl. It is both C and C++. */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

static void check(impel_world *world, impel_status status)
{
    if (status != IMPEL_OK) {
        fprintf(stderr, "%s\n", world ? impel_last_error(world) : impel_status_text(status));
        exit(1);
    }
}

impel_outcome abl_aim(const impel_act *act, abl_Point at, const impel_wme *target, void *user)
{
    fprintf((FILE *)user, "%s at %d, %d: %s\n", act->name, at.x, at.y, target->type);
    return IMPEL_SUCCESS;
}

impel_outcome abl_fire_int(const impel_act *act, int32_t rounds, void *user)
{
    fprintf((FILE *)user, "%s %d\n", act->name, rounds);
    return IMPEL_SUCCESS;
}

impel_outcome abl_fire_int_String(const impel_act *act, int32_t rounds, const char *mode,
                                  void *user)
{
    fprintf((FILE *)user, "%s %d: %s\n", act->name, rounds, mode);
    return IMPEL_SUCCESS;
}

impel_outcome abl_reload(const impel_act *act, void *user)
{
    fprintf((FILE *)user, "%s\n", act->name);
    return IMPEL_SUCCESS;
}

impel_outcome abl_findCover(const impel_act *act, abl_Point near, void *user)
{
    (void)user;
    check(act->world, abl_findCover_succeed(act->world, act->id, near));
    return IMPEL_RUNNING;
}

impel_outcome abl_findPath(const impel_act *act, void *user)
{
    (void)user;
    abl_Path path = {2, 5000000000};
    check(act->world, abl_findPath_succeed(act->world, act->id, path));
    return IMPEL_RUNNING;
}

impel_outcome abl_measure(const impel_act *act, void *user)
{
    (void)user;
    check(act->world, abl_measure_succeed(act->world, act->id, -7));
    return IMPEL_RUNNING;
}

void abl_mirror(const impel_call *call, abl_Point at, void *user)
{
    (void)user;
    abl_Point mirrored = {at.y, at.x};
    check(NULL, abl_mirror_return(call, mirrored));
}

static void sense_enemies(const impel_sensing *sensing, void *user)
{
    (void)user;
    const abl_Enemy enemies[] = {{1, false, {1, 2}, "elf", 0.25}, {2, true, {3, 4}, "orc", 0.5}};
    check(sensing->world, abl_Enemy_report(sensing, &enemies[0]));
    check(sensing->world, abl_Enemy_report(sensing, &enemies[1]));
}

static void sense_alarm(const impel_sensing *sensing, void *user)
{
    (void)user;
    check(sensing->world, abl_Alarm_report(sensing));
}

static void print_message(const impel_message *message, void *user)
{
    (void)user;
    puts(message->text);
}

static void bind_all(impel_world *world)
{
    const impel_actuator actuators[] = {abl_aim_actuator(stdout), abl_Gun_actuator(stdout),
                                        abl_findCover_actuator(NULL), abl_findPath_actuator(NULL),
                                        abl_measure_actuator(NULL)};
    for (size_t i = 0; i < sizeof actuators / sizeof *actuators; i++) {
        check(world, impel_bind_actuator(world, &actuators[i]));
    }
    const impel_function geometry = abl_Geometry_function(NULL);
    check(world, impel_bind_function(world, &geometry));
    impel_sensor sensor;
    memset(&sensor, 0, sizeof sensor);
    sensor.size = sizeof sensor;
    sensor.name = "Alarm";
    sensor.sense = sense_alarm;
    check(world, impel_bind_sensor(world, &sensor));
    sensor.name = "Enemy";
    sensor.sense = sense_enemies;
    sensor.fields = abl_Enemy_fields;
    sensor.field_count = abl_Enemy_field_count;
    check(world, impel_bind_sensor(world, &sensor));
}

static void play(impel_world *world)
{
    impel_agent_id guard;
    impel_layout_id paths;
    const abl_Path path = {1, 12};
    const abl_Point from = {8, 9};
    check(world, impel_spawn(world, NULL, &guard));
    check(world, abl_Path_layout(world, &paths));
    check(world, impel_wme_add(world, impel_agent_memory(guard), paths, &path));
    for (int tick = 0; tick < 10; tick++) {
        check(world, impel_tick(world, IMPEL_MS(16)));
    }
    impel_state_list states;
    impel_ability_list abilities;
    check(world, impel_agent_states(world, guard, &states));
    check(world, impel_agent_abilities(world, guard, &abilities));
    if (strcmp(states.items[0]->name, abl_live_state_Fighting) != 0 ||
        strcmp(abilities.items[0]->name, abl_ability_reload) != 0) {
        puts("the header has other names");
    }
    check(world, abl_Hit_send(world, guard, 1.5F, from, guard));
    check(world, abl_Ping_send(world, guard));
    check(world, impel_tick(world, IMPEL_MS(16)));
}

#ifdef __cplusplus
}
#endif

int main(int argc, char **argv)
{
    impel_world_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.size = sizeof desc;
    desc.mode = IMPEL_MODE_INLINE;
    desc.on_message = print_message;
    impel_world *world = NULL;
    check(NULL, impel_world_create(&desc, &world));
    bind_all(world);
    check(world, impel_load_file(world, argc > 1 ? argv[1] : "game.abl"));
    play(world);
    impel_world_destroy(world);
    return 0;
}
