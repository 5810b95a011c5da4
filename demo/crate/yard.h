/* The yard: lanes of two porters each, and the player. It knows nothing of Impel. Nothing here ties
 * one porter to the other, so they keep in step only because their agents do. */
#ifndef CRATE_YARD_H
#define CRATE_YARD_H

#include "kit/vec2.h"

#include <stdint.h>

enum {
    YARD_WIDTH = 740,
    YARD_HEIGHT = 600,
    LANE_COUNT = 4,
    LANE_HEIGHT = YARD_HEIGHT / LANE_COUNT,
    PILE_X = 130,
    CART_X = 600,
    HALF_SPAN = 36, /* from the middle of a crate to a porter */
    LIFT_TICKS = 40,
    EARSHOT = 80,
    WORDS_SIZE = 48
};

enum { FRONT, BACK, ROLE_COUNT, PORTER_COUNT = LANE_COUNT * ROLE_COUNT };

typedef struct porter {
    int lane, role;
    vec2 at, goal;
    bool is_walking;
    bool has_arrived;       /* in this tick */
    int lift;               /* how far up its end of the crate is, in ticks */
    int heave;              /* 1 while lifting, -1 while lowering */
    char words[WORDS_SIZE]; /* empty in silence */
} porter;

typedef struct yard {
    porter porters[PORTER_COUNT]; /* lane by lane */
    int delivered[LANE_COUNT];
    vec2 player;
    float worst_slip; /* between the ends of a crate */
} yard;

void yard_start(yard *self);
void yard_update(yard *self, vec2 heading);

/* To the "pile" or the "cart". False if there is no such place. */
bool yard_send(porter *who, const char *place);

/* The porter nearest to the player, or -1 if none is within earshot. */
int yard_listener(const yard *self);

#endif
