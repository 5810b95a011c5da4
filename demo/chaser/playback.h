/* Showing a recorded game, from what its agents were told and what they decide again. These
 * functions explain a failure on standard error. */
#ifndef CHASER_PLAYBACK_H
#define CHASER_PLAYBACK_H

#include "chaser/minds.h"

typedef struct playback {
    impel_replay *replay;
    const char *path;
    const impel_replay_tick *next; /* replayed, and not yet shown */
    bool is_over;
    struct decided_shot {
        impel_agent_id shooter;
        int32_t x, y;
    } shots[MAX_SHOTS]; /* not yet fired */
    int shot_count;
} playback;

/* Gives `agents` the replay's world. `agent_file` is NULL, or replaces the recorded agent. Close
 * the playback even after a failure. */
bool playback_open(playback *self, minds *agents, const char *path, const char *agent_file);

/* Lets one tick of the game pass, or sets `is_over`. */
bool playback_tick(playback *self, minds *agents);

void playback_close(playback *self, minds *agents);

#endif
