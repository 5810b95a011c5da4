/* The stand-in for a game that `impel run` has. */
#ifndef IMPEL_CLI_RUN_GAME_H
#define IMPEL_CLI_RUN_GAME_H

#include "cli/command.h"
#include "cli/run_states.h"
#include "cli/tally.h"

#include <impel/actuators.h>
#include <impel/impel.h>

#include <time.h>

typedef struct game {
    impel_world *world;
    impel_stock *stock;
    impel_world_desc desc;
    const invocation *call;
    bool restores_every_tick;
    impel_allocator allocator;
    VEC(impel_agent_id) agents;
    VEC(const char *) overrun_notes; /* for each, the last message that ended a turn, or NULL */
    active_states states;
    tally messages;

    /* What it has heard. */
    uint64_t deliveries; /* acts, lines and changes of state */
    uint64_t limits_passed, overruns;
    bool faulted;
    bool is_deaf; /* to what agents do as they are destroyed, and to warnings that come again */

    /* run_clock.c */
    uint64_t ticks, most_ticks;
    clock_t spent_moving; /* which is no sign of an agent that loops */
    bool has_own_limit;   /* `most_ticks` was asked for */
    bool has_stopped;     /* by a limit */
} game;

/* `desc` gives the seed, the budget and the files. Closing is needed even after a failure. */
exit_status imp_game_open(game *self, impel_world_desc desc);
void imp_game_close(game *self);

/* Loads the program, and spawns an agent for each entity. */
exit_status imp_game_populate(game *self, const invocation *call);

/* Saves the world, and goes on in a new one that is restored from that. */
exit_status imp_game_move(game *self);

/* If an agent's last turn was cut short by its budget, reports `words` as an error at that place.
 */
bool imp_game_blame_loop(game *self, const char *words);

/* If an agent's goals are nested far deeper than any plan needs, reports an error at one of them.
 */
void imp_game_blame_recursion(game *self);

/* Reports the world's last error, unless `status` is IMPEL_OK. */
exit_status imp_game_check(const game *self, impel_status status);

#endif
