/* The least of games, as both C and C++. It succeeds if its agent has thought, and it can
 * save over a save in the current folder. */
#include <impel/actuators.h>
#include <impel/impel.h>
#include <impel/sensors.h>

#include <string.h>

static void hear(const char *line, void *heard)
{
    *(bool *)heard = strcmp(line, "act 3.0") == 0;
}

int main(void)
{
    const impel_source source = {"agent.abl",
                                 "behaving_entity Agent {"
                                 "    register act say(String) with Instant;"
                                 "    initial_tree { act say(\"\" + Math.sqrt(9)); }"
                                 "}",
                                 0};
    const char *save = "sauvé-保存.save";
    impel_world *world = NULL;
    impel_stock *stock = NULL;
    bool heard = false;
    bool worked = impel_world_create(NULL, &world) == IMPEL_OK &&
                  impel_bind_stock(world, hear, &heard, &stock) == IMPEL_OK &&
                  impel_load(world, &source, 1, NULL) == IMPEL_OK &&
                  impel_spawn(world, NULL, NULL) == IMPEL_OK && impel_tick(world, 0) == IMPEL_OK &&
                  impel_sync(world) == IMPEL_OK && impel_save_file(world, NULL, save) == IMPEL_OK &&
                  impel_save_file(world, NULL, save) == IMPEL_OK;
    impel_world_destroy(world);
    return worked && heard ? 0 : 1;
}
