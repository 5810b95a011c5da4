/* The battle: bodies, sight and gunfire. It knows nothing of Impel, and a tick costs the same for
 * each body however many there are. */
#ifndef HILL_BATTLE_H
#define HILL_BATTLE_H

#include "kit/vec2.h"

#include <stdint.h>

enum {
    FIELD_WIDTH = 740,
    FIELD_HEIGHT = 400,
    HILL_RADIUS = 92,
    SQUAD_COUNT = 3,
    SQUAD_RADIUS = 36,
    MOST_IN_SIGHT = 3,
    NOBODY = -1
};

typedef struct landmark {
    const char *name;
    vec2 at;
} landmark;

enum { WOODS, RUINS, SUMMIT, LANDMARK_COUNT };
extern const landmark landmarks[LANDMARK_COUNT];

typedef struct fighter {
    vec2 at;
    int health;
    vec2 aim;           /* of the last shot */
    uint64_t shot_tick; /* zero before the first */
} fighter;

typedef struct soldier {
    fighter body;
    int squad;
    vec2 place; /* in the squad's formation */
    vec2 goal;
    float stride; /* zero when standing */
    int in_sight[MOST_IN_SIGHT];
    int target;
    bool has_arrived, was_shot_at; /* in this tick */
} soldier;

typedef struct defender {
    fighter body;
    int rank; /* its place in `standing` */
    uint64_t next_shot, pinned_until;
} defender;

typedef struct squad {
    int size, alive;
    vec2 center;
    bool draws_fire;
} squad;

typedef struct battle {
    uint64_t random, tick;
    soldier *soldiers;
    defender *defenders;
    int *standing; /* the defenders that live */
    int soldier_count, defender_count, standing_count;
    squad squads[SQUAD_COUNT];
    bool is_taken;
    uint64_t new_targets; /* shots at another, as the last target had fallen */
} battle;

/* False if memory ran out; the battle must be destroyed even then. */
bool battle_create(battle *self, int soldier_count, uint64_t seed);
void battle_destroy(battle *self);

void battle_update(battle *self);

/* To a landmark, "camp" or "perimeter", in pixels a second. False if there is no such place. */
bool battle_send(soldier *who, const char *place, int speed);

/* False if there is no such defender. */
bool battle_fire(battle *self, soldier *who, int target);

#endif
