/* Sector control as a table, with no file to load. With an argument, it records a trace there. */
#include <impel/impel.h>

#include <stdio.h>

static void on_unoccupied(const impel_state_change *change, void *user)
{
    (void)user;
    printf("%s is free\n", (const char *)change->agent_user);
}

static void on_occupied(const impel_state_change *change, void *user)
{
    (void)user;
    printf("%s falls to player %d\n", (const char *)change->agent_user, change->values[0].as.i);
}

static const impel_table_row rows[] = {
    {"Unoccupied", "entered", "Occupied"},
    {"Occupied", "left", "Unoccupied"},
};
static const impel_table_state states[] = {
    {"Unoccupied", on_unoccupied},
    {"Occupied", on_occupied},
};
static const impel_table_desc table = {sizeof table, "Sector", rows, 2, states, 2, NULL};

static bool play(impel_world *world)
{
    impel_agent_desc desc = {.size = sizeof desc, .user = "The bridge"};
    impel_agent_id bridge;
    if (impel_load_table(world, &table, NULL) != IMPEL_OK ||
        impel_spawn(world, &desc, &bridge) != IMPEL_OK) {
        return false;
    }

    static const struct {
        int player;
        const char *event;
    } moves[] = {{1, "entered"}, {2, "entered"}, {1, "left"}, {2, "entered"}};

    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        impel_value player = impel_int(moves[i].player);
        if (impel_send(world, bridge, moves[i].event, &player, 1) != IMPEL_OK ||
            impel_tick(world, IMPEL_MS(16)) != IMPEL_OK || impel_sync(world) != IMPEL_OK) {
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    impel_world *world;
    if (impel_world_create(NULL, &world) != IMPEL_OK) {
        return 1;
    }
    bool played = (argc < 2 || impel_record_start(world, argv[1]) == IMPEL_OK) && play(world);
    if (!played) {
        fprintf(stderr, "%s\n", impel_last_error(world));
    }
    impel_world_destroy(world);
    return played ? 0 : 1;
}
