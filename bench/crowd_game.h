/* The game's side of the crowd workload, the same for every driver.
 *
 * In each tick every chaser senses itself and the player and makes one move: vertically towards the
 * player, else horizontally, else none. Ahead of that, it fires 2000 ms into the game and every
 * 500 ms from then on. Each act adds to a checksum, which so proves that a driver did the work. */
#ifndef IMPEL_BENCH_CROWD_GAME_H
#define IMPEL_BENCH_CROWD_GAME_H

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { NO_MOVE, UP, DOWN, LEFT, RIGHT, STAY, FIRE };
enum { SPEED = 2, TICK_MS = 16, RESPAWN_TICKS = 64 };

typedef struct point {
    int32_t x, y;
} point;

typedef struct body {
    point at;
    int move; /* made in this tick */
} body;

typedef struct crowd {
    int count, ticks;
    int tick;
    point player;
    body *bodies;
    uint32_t checksum;
    uint64_t acts;
    clock_t started;
} crowd;

static inline uint32_t mix(int64_t a, int64_t b, int64_t c)
{
    uint32_t h = (uint32_t)a * 0x9E3779B1U + (uint32_t)b * 0x85EBCA77U + (uint32_t)c * 0xC2B2AE3DU;
    h = (h ^ (h >> 15)) * 0x2C1B3C6DU;
    return h ^ (h >> 12);
}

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

static inline int positive_argument(const char *written)
{
    char *end;
    long value = strtol(written, &end, 10);
    return *end == '\0' && value > 0 && value <= 100000000 ? (int)value : 0;
}

/* From the command line `crowd N TICKS`. Exits if that is wrong. */
static inline crowd crowd_create(int argc, char **argv)
{
    crowd game = {0};
    if (argc == 4 && strcmp(argv[1], "crowd") == 0) {
        game.count = positive_argument(argv[2]);
        game.ticks = positive_argument(argv[3]);
    }
    if (game.count == 0 || game.ticks == 0) {
        fprintf(stderr, "usage: %s crowd N TICKS\n", argv[0]);
        exit(2);
    }
    game.bodies = calloc((size_t)game.count, sizeof *game.bodies);
    if (!game.bodies) {
        fprintf(stderr, "%s: out of memory\n", argv[0]);
        exit(1);
    }
    for (int id = 0; id < game.count; id++) {
        respawn(&game, id, 0);
    }
    return game;
}

/* False once all the ticks have been played. The first call starts the clock. */
static inline bool crowd_begin_tick(crowd *game)
{
    if (game->tick == 0) {
        game->started = clock();
    }
    game->player = player_at(game->tick);
    return game->tick < game->ticks;
}

static inline void crowd_record(crowd *game, const body *actor, uint32_t value)
{
    game->checksum += mix(game->tick, actor - game->bodies, value);
    game->acts++;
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
    for (body *each = game->bodies; each < game->bodies + game->count; each++) {
        each->at.x += moves[each->move].x;
        each->at.y += moves[each->move].y;
        each->move = NO_MOVE;
    }
    for (int id = game->tick % RESPAWN_TICKS; id < game->count; id += RESPAWN_TICKS) {
        respawn(game, id, game->tick + 1);
    }
    game->tick++;
}

/* Prints the processor time for one chaser's tick, and frees the game. */
static inline void crowd_finish(crowd *game)
{
    double nanoseconds = (double)(clock() - game->started) * 1e9 / CLOCKS_PER_SEC;
    printf("workload=crowd n=%d ticks=%d checksum=%08" PRIx32 " ns_per_unit=%.2f acts=%" PRIu64
           "\n",
           game->count, game->ticks, game->checksum, nanoseconds / game->count / game->ticks,
           game->acts);
    free(game->bodies);
}

#endif
