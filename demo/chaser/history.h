/* Going back: by snapshots for the last few seconds, and by a save in a file. Impel keeps the
 * agents' side of each, and the game keeps its own beside that. */
#ifndef CHASER_HISTORY_H
#define CHASER_HISTORY_H

#include "chaser/minds.h"

enum { HISTORY_TICKS = 300 };

#define SAVE_FILE "chaser.save"

/* The game's side of a moment. It has no pointers. */
typedef struct game_state {
    game play;
    tie ties[MAX_CHASERS];
} game_state;

/* A zeroed one is empty. The snapshots are freed with the world. */
typedef struct history {
    struct moment {
        game_state own;
        impel_snapshot *agents;
    } * ring;
    int next, count;
} history;

/* These two explain a failure on standard error. Going back needs a `count` that is not zero. */
bool history_keep(history *self, const minds *agents);
bool history_go_back(history *self, minds *agents);

void history_free(history *self);

/* These give NULL, or what has gone wrong, and then the game is as it was. */
const char *save_game(const minds *agents);
const char *load_game(minds *agents);

#endif
