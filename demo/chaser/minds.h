/* All that joins the game to Impel: two sensors, three actuators, and an agent for each chaser. */
#ifndef CHASER_MINDS_H
#define CHASER_MINDS_H

#include "chaser/game.h"
#include "kit/shell.h"

#include <impel/actuators.h>
#include <impel/impel.h>

typedef struct minds {
    shell *host;
    game *play;
    impel_timers *strides;
    impel_agent_id agents[MAX_CHASERS];
} minds;

/* The caller sets `host` and `play` first. These explain a failure on standard error. */
bool minds_start(minds *self);
bool minds_match(minds *self); /* spawns and destroys agents, as chasers come and go */
bool minds_tick(minds *self);

/* A replay shares this with a live game. */
void minds_fire(minds *self, const body *chaser, int32_t x, int32_t y);

#endif
