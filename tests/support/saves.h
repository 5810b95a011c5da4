/* Short forms of the calls that save and restore, and a game that uses all that a save holds. */
#ifndef IMPEL_TESTS_SAVES_H
#define IMPEL_TESTS_SAVES_H

#include "charts.h"

#define SAVES_FOLDER IMPEL_SOURCE_DIR "/tests/saves/"

/* Its bytes are from malloc, so that it counts in no game's heap. */
typedef struct saved_game {
    unsigned char *bytes;
    size_t size;
} saved_game;

/* These three replace what `into` held. `desc` may be NULL. */
void save_agents(game *g, const impel_save_desc *desc, saved_game *into);
void save_world(game *g, saved_game *into);
void read_save(const char *path, saved_game *into);
void free_save(saved_game *saved);

/* Fills in the size, the bytes and, as `user`, the game. */
impel_status restore_with(game *g, const saved_game *saved, impel_restore_desc desc);

/* Acts continue, goals log their ends, and the report is logged: "restarted Walk()", "ended a",
 * "dropped patch". */
impel_restore_desc going_on(void);
impel_status restore(game *g, const saved_game *saved);

/* Saves, and restores in a new world whose Agent has these members. */
void move_to_agent(game *g, const char *members);

/* The camp: the agents of tests/saves/camp.abl, and a game that does random things to them. All
 * that the game knows is in this struct, so a copy of it is the game's own save. */

enum { CAMP_SIZE = 6, CAMP_ACT_SLOTS = 64 };

typedef struct camp {
    uint64_t random;
    int ticks;
    impel_agent_id agents[CAMP_SIZE];
    impel_group_id squad;
    impel_goal_id errand;
    impel_patch_id patch;
    struct camp_act {
        impel_act_id id;
        int due;
    } acts[CAMP_ACT_SLOTS];
} camp;

/* Makes a new world with the camp's program and bindings, and no agents. */
void prepare_camp(game *g, camp *self);

/* Also spawns the agents. */
void open_camp(game *g, camp *self, uint64_t seed);

/* After a restore: takes the ids that its acts have been given. */
void resume_camp(const game *g, camp *self);

/* A turn is the game's moves and then a tick. Both add to the log. */
void make_moves(game *g, camp *self);
void tick_camp(game *g, camp *self);

/* Plays that many turns, and returns the log. */
const char *play_camp(game *g, camp *self, int turns);

#endif
