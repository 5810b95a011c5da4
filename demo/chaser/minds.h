/* All that joins the game to Impel: two sensors, three actuators, and an agent for each chaser. */
#ifndef CHASER_MINDS_H
#define CHASER_MINDS_H

#include "chaser/game.h"

#include <impel/actuators.h>
#include <impel/impel.h>

typedef struct minds {
    game *play;
    bool print_shots;
    bool faulted;
    impel_world *world;
    impel_timers *strides;
    impel_agent_id agents[MAX_CHASERS];
} minds;

/* The caller sets `play` and `print_shots` first. These explain a failure on standard error. */
bool minds_start(minds *self, impel_mode mode, uint64_t seed, const char *agent_file);
bool minds_match(minds *self); /* spawns and destroys agents, as chasers come and go */
bool minds_tick(minds *self);
bool minds_sync(minds *self);

void minds_stop(minds *self);

/* What a recording and a replay share with a live game. */
void minds_fire(minds *self, const body *chaser, int32_t x, int32_t y);
void minds_show_message(const impel_message *message, void *user);
bool minds_explain_unless(const minds *self, bool succeeded);

#endif
