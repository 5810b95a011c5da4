/* The game's side of the crowd workload, the same for every driver.
 *
 * In each tick every chaser senses itself and the player and makes one move: vertically towards the
 * player, else horizontally, else none. Ahead of that, it fires 2000 ms into the game and every
 * 500 ms from then on. */
#ifndef IMPEL_BENCH_CROWD_GAME_H
#define IMPEL_BENCH_CROWD_GAME_H

#include "trial.h"

enum { NO_MOVE, UP, DOWN, LEFT, RIGHT, STAY, FIRE };
enum { SPEED = 2, RESPAWN_TICKS = 64 };

typedef struct point {
    int32_t x, y;
} point;

typedef struct body {
    point at;
    int move; /* made in this tick */
} body;

typedef struct crowd {
    trial trial;
    int tick;
    point player;
    body *bodies;
} crowd;

static inline int zigzag(int distance, int height)
{
    return height - abs(distance % (2 * height) - height);
}

static inline point player_at(int tick)
{
    return (point){1000 + zigzag(tick, 100), 1000 + zigzag(tick / 2, 30)};
}

static inline void respawn(crowd *game, int id, int tick)
{
    point player = player_at(tick);
    game->bodies[id].at = (point){player.x - 64 + (int)(mix(tick, id, 11) % 128),
                                  player.y - 64 + (int)(mix(tick, id, 12) % 128)};
}

static inline crowd crowd_create(trial asked)
{
    crowd game = {.trial = asked, .bodies = allocate(asked.count, sizeof(body))};
    game.trial.agents = asked.count;
    for (int id = 0; id < asked.count; id++) {
        respawn(&game, id, 0);
    }
    return game;
}

static inline bool crowd_begin_tick(crowd *game)
{
    game->player = player_at(game->tick);
    return trial_begin_tick(&game->trial, game->tick);
}

static inline void crowd_record(crowd *game, const body *actor, uint32_t value)
{
    trial_record(&game->trial, game->tick, actor - game->bodies, value);
}

static inline void crowd_move(crowd *game, body *mover, int direction)
{
    mover->move = direction;
    crowd_record(game, mover, (uint32_t)direction);
}

static inline void crowd_fire(crowd *game, const body *shooter, int dx, int dy)
{
    crowd_record(game, shooter, mix(dx, dy, FIRE + shooter->move));
}

/* Respawning some in each tick keeps the crowd from merging into one point. */
static inline void crowd_end_tick(crowd *game)
{
    static const point moves[STAY + 1] = {
        [UP] = {0, -SPEED}, [DOWN] = {0, SPEED}, [LEFT] = {-SPEED, 0}, [RIGHT] = {SPEED, 0}};
    for (body *each = game->bodies; each < game->bodies + game->trial.count; each++) {
        each->at.x += moves[each->move].x;
        each->at.y += moves[each->move].y;
        each->move = NO_MOVE;
    }
    for (int id = game->tick % RESPAWN_TICKS; id < game->trial.count; id += RESPAWN_TICKS) {
        respawn(game, id, game->tick + 1);
    }
    game->tick++;
}

/* Prints the processor time for one chaser's tick, and frees the game. */
static inline void crowd_finish(crowd *game)
{
    trial_report(&game->trial, game->trial.count);
    free(game->bodies);
}

#endif
