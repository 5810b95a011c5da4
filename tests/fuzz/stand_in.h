/* A game that can play any program, for a short while and in little memory. */
#ifndef IMPEL_TESTS_FUZZ_STAND_IN_H
#define IMPEL_TESTS_FUZZ_STAND_IN_H

#include "fuzz.h"

#include <impel/impel.h>

enum { MOST_AGENTS = 8, MOST_ACTS = 32, MOST_VALUES = 16 };

/* It cannot be moved. */
typedef struct stand_in {
    impel_world *world;
    impel_program_id program;
    impel_agent_id agents[MOST_AGENTS];
    size_t agent_count;
    struct running_act {
        impel_act_id id;
        impel_value result[MOST_VALUES];
        size_t count;
    } acts[MOST_ACTS];
    const char *events, *events_end; /* the lines that have yet to be sent */
    uint32_t ticks;
    bool lingers;   /* some acts take for ever to stop, which no save remembers */
    bool is_fickle; /* after a restore, some acts start again or fail */
    bool is_deaf;
    char transcript[16384]; /* of what the agents have decided, as far as it fits */
    size_t transcript_length;
    size_t bytes_held;
    bool ran_out; /* of memory, which an agent may bring about; nothing is promised after that */
} stand_in;

/* Makes a world for the game of that name, and loads `input`. False if it has errors. Close it
 * either way. */
bool open_game(stand_in *self, const bundle *files, const char *name);
void close_game(stand_in *self);

/* The call must have succeeded, or else have failed as `excusable` and have said why. */
bool succeeded(stand_in *self, impel_status status, impel_status excusable);

/* One agent of each entity. */
void spawn_agents(stand_in *self);

/* Each tick follows a line of `events`, ends some acts, and invokes an ability of each agent. */
void play(stand_in *self, uint32_t ticks);

/* Asks all that a debugger would. */
void look_at_agents(stand_in *self);

/* False if it is refused. */
bool restore(stand_in *self, const void *bytes, size_t size);

/* Saves, and perhaps restores that. Whatever can be saved must open again. */
void save(stand_in *self, bool and_restore);

#endif
