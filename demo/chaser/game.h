/* The rules of the game. They know nothing of Impel, nor of the screen. Distances are pixels, and
 * times are ticks. */
#ifndef CHASER_GAME_H
#define CHASER_GAME_H

#include "kit/vec2.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    FIELD_WIDTH = 640,
    FIELD_HEIGHT = 600,
    BODY_SIZE = 26,
    FULL_HEALTH = 5,
    MAX_CHASERS = 32,
    MAX_SHOTS = 256,
    MAX_SPARKS = 256,
    SPARK_TICKS = 30,
    TRAIL_TICKS = 120,
    RESPAWN_TICKS = 90
};

typedef enum side { SIDE_PLAYER, SIDE_CHASERS } side;

typedef struct body {
    side side;
    vec2 at, velocity;
    int health;              /* zero while a chaser waits to come back */
    int age;                 /* since it appeared, up to a limit */
    int last_hit;            /* ticks ago, likewise */
    vec2 trail[TRAIL_TICKS]; /* where it was, the latest first */
} body;

/* A shot, or a spark. */
typedef struct particle {
    side side;
    vec2 at, velocity;
    int ticks_left; /* zero: this one is free */
} particle;

typedef struct controls {
    vec2 heading;
    bool shoot;
} controls;

typedef struct game {
    uint64_t tick;
    uint64_t random;
    body player;
    body chasers[MAX_CHASERS];
    int chaser_count;
    particle shots[MAX_SHOTS];
    particle sparks[MAX_SPARKS];
    int reload; /* until the player can shoot again */
    int score, best_score, deaths;
    uint64_t shots_by[2], hits_by[2]; /* each side */
} game;

void game_start(game *self, uint64_t seed);
void game_update(game *self, controls input);

/* Does nothing if the field is full. */
void game_add_chaser(game *self);

/* The chaser that the player would shoot at, or NULL. */
const body *game_target(const game *self);

/* A chaser keeps its heading until it is given another. Zero stops it. */
void game_steer(body *chaser, vec2 heading);

void game_shoot(game *self, const body *shooter, vec2 target);

/* For a replay, which is told what happened and applies no rules. The first lets a tick pass, and
 * the second says where a body then is, and how it is. */
void game_animate(game *self);
void game_show_body(game *self, body *who, vec2 at, int health);

/* Whoever has just appeared cannot be hurt, nor can the player just after a hit. */
bool is_shielded(const body *target);

#endif
