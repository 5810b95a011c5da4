/* Recording a game.
 *
 * A trace has what the agents were told: where everyone is. So that a replay can show health and
 * the score too, a recorded game also puts those in a memory that no agent reads. */
#ifndef CHASER_RECORDING_H
#define CHASER_RECORDING_H

#include "chaser/minds.h"

typedef struct fighter_wme {
    int32_t place; /* among the chasers; the player's is past the last */
    impel_agent_id mind;
    int32_t health;
} fighter_wme;

typedef struct score_wme {
    int32_t score, best, deaths, chasers;
    int32_t player_shots, player_hits, chaser_hits;
    int32_t act_delay;           /* ticks from a decision to its act */
    int32_t jumps, chaser_shots; /* the second as it was at the latest jump */
} score_wme;

typedef struct recording {
    impel_memory_id screen;
    impel_layout_id fighter_layout, score_layout;
    fighter_wme fighters[MAX_CHASERS + 1]; /* as last put */
    score_wme score;
} recording;

/* These explain a failure on standard error. */

bool recording_start(recording *self, const minds *agents, bool acts_are_late);

/* Before each tick of the agents. */
bool recording_update(recording *self, const minds *agents);

#endif
