/* The example of `impel header` in docs/command.md. */
#include "guard.h"

#include <stdio.h>

static bool shoot(void *game, void *shooter, int x, int y, int rounds)
{
    (void)shooter;
    bool *is_hit = game;
    *is_hit = x == 3 && y == 4 && rounds == 2;
    return *is_hit;
}

impel_outcome abl_fire(const impel_act *act, abl_Point at, int32_t rounds, void *user)
{
    return shoot(user, act->agent_user, at.x, at.y, rounds) ? IMPEL_SUCCESS : IMPEL_FAILURE;
}

static void see(const impel_sensing *sensing, void *user)
{
    (void)user;
    abl_Enemy_report(sensing, &(abl_Enemy){.id = 1, .at = {3, 4}});
}

static void attach(impel_world *world, void *game)
{
    impel_actuator gun = abl_Gun_actuator(game); /* set .abort or .instant here */
    impel_bind_actuator(world, &gun);
    impel_sensor eyes = {.size = sizeof eyes,
                         .name = "Eyes",
                         .sense = see,
                         .fields = abl_Enemy_fields,
                         .field_count = abl_Enemy_field_count};
    impel_bind_sensor(world, &eyes);
}

int main(void)
{
    impel_world *world;
    if (impel_world_create(NULL, &world) != IMPEL_OK) {
        return 1;
    }
    bool is_hit = false;
    attach(world, &is_hit);
    if (impel_load_file(world, "guard.abl") != IMPEL_OK ||
        impel_spawn(world, NULL, NULL) != IMPEL_OK || impel_tick(world, 0) != IMPEL_OK ||
        impel_sync(world) != IMPEL_OK) {
        (void)fprintf(stderr, "%s\n", impel_last_error(world));
    }
    impel_world_destroy(world);
    return is_hit ? 0 : 1;
}
