/* Two levels, each with two guards, and a thief. A turn is half a second. */
#ifndef STEALTH_GAME_H
#define STEALTH_GAME_H

#include "guard.h"

enum { LEVELS = 2, GUARDS = 2 };

typedef abl_Point point;

typedef struct guard {
    char name[8];
    point at, heading;
    impel_agent_id agent;
    impel_act_id walk; /* the latest, which may have ended */
} guard;

typedef struct level {
    guard guards[GUARDS];
    impel_group_id group;
    size_t stored_length; /* zero until the thief has left it */
    unsigned char stored[16384];
} level;

/* The game's half of a save. */
typedef struct state {
    int level;
    point thief;
    level levels[LEVELS];
} state;

typedef struct game {
    state now;
    impel_world *world;
    impel_program_id program;
    impel_layout_id waypoints, noises, covers;
} game;

/* These end the program if Impel fails. */
void game_open(game *self, const char *agent_path);
void game_close(game *self);
void game_play_turn(game *self);
void game_make_noise(game *self, point at);
void game_change_level(game *self);

/* These say why they have failed, and leave the game as it was. */
void game_save(game *self);
void game_load(game *self);
void game_reload(game *self, const char *agent_path);

#endif
