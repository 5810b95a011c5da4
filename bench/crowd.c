#include "crowd_game.h"
#include "workloads.h"

static void sense_player(const impel_sensing *sensing, void *user)
{
    const crowd *game = user;
    impel_report(sensing, &game->player, sizeof game->player);
}

static void sense_self(const impel_sensing *sensing, void *user)
{
    (void)user;
    const body *self = sensing->agent_user;
    impel_report(sensing, &self->at, sizeof self->at);
}

/* The agent hears the outcome in the next tick, so it moves once in each. */
static impel_outcome move(const impel_act *act, void *game)
{
    crowd_move(game, act->agent_user, act->args[0].as.i);
    return IMPEL_SUCCESS;
}

static impel_outcome fire(const impel_act *act, void *game)
{
    crowd_fire(game, act->agent_user, act->args[0].as.i, act->args[1].as.i);
    return IMPEL_SUCCESS;
}

void attach_chasers(impel_world *world, crowd *game)
{
    const impel_sensor sensors[] = {
        {.size = sizeof(impel_sensor), .name = "Player", .sense = sense_player, .user = game},
        {.size = sizeof(impel_sensor), .name = "Self", .sense = sense_self},
    };
    const impel_actuator actuators[] = {
        {.size = sizeof(impel_actuator), .name = "move", .start = move, .user = game},
        {.size = sizeof(impel_actuator),
         .name = "fire",
         .start = fire,
         .user = game,
         .instant = true},
    };
    for (size_t i = 0; i < 2; i++) {
        check(world, impel_bind_sensor(world, &sensors[i]));
        check(world, impel_bind_actuator(world, &actuators[i]));
    }
    check(world, impel_load_file(world, IMPEL_BENCH_DIR "/crowd.abl"));
    for (int id = 0; id < game->trial.count; id++) {
        impel_agent_desc chaser = {.size = sizeof chaser, .user = &game->bodies[id]};
        check(world, impel_spawn(world, &chaser, NULL));
    }
}

void play_crowd(impel_world *world, trial asked)
{
    crowd game = crowd_create(asked);
    attach_chasers(world, &game);
    while (crowd_begin_tick(&game)) {
        play_tick(world, game.tick);
        crowd_end_tick(&game);
    }
    crowd_finish(&game);
}
