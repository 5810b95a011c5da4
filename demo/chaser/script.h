/* The player of a headless game. */
#ifndef CHASER_SCRIPT_H
#define CHASER_SCRIPT_H

#include "chaser/game.h"

typedef struct script {
    uint64_t random;
    vec2 goal;
    int rest; /* ticks to stand still */
} script;

script script_start(const game *play, uint64_t seed);

/* Runs from place to place, rests, and shoots back. */
controls script_play(script *self, const game *play);

#endif
