/* All that joins the game to Impel: two sensors, three actuators, and an agent for each chaser. */
#ifndef CHASER_MINDS_H
#define CHASER_MINDS_H

#include "chaser/game.h"
#include "chaser/news.h"

#include <impel/impel.h>

/* What joins one chaser to its agent. It is plain data, so a copy of it is all that rewinding and
 * saving need. */
typedef struct tie {
    impel_agent_id agent;
    impel_act_id stride; /* zero unless a move is running */
    impel_time stride_ends;
} tie;

typedef struct minds {
    shell *host;
    game *play;
    news *edited; /* once the agent has been edited: where its mistakes are shown */
    tie ties[MAX_CHASERS];
    int32_t jumps; /* how often the game has gone back, or been loaded */
} minds;

/* The caller sets `host` and `play` first. These explain a failure on standard error. */
bool minds_start(minds *self);
bool minds_match(minds *self); /* spawns and destroys agents, as chasers come and go */
bool minds_tick(minds *self);

/* A replay shares this with a live game. */
void minds_fire(minds *self, const body *chaser, int32_t x, int32_t y);

#endif
