/* The virtual time of `impel run`. Each of these does nothing once the game `has_stopped`. */
#ifndef IMPEL_CLI_RUN_CLOCK_H
#define IMPEL_CLI_RUN_CLOCK_H

#include "cli/run_game.h"

enum { DEFAULT_TICKS = 10000 };

/* Ticks 16 ms at a time, or jumps ahead, until the agents have nothing more to do. */
exit_status imp_play_to_the_end(game *self);

/* Lets the agents do all that they can without time passing. */
exit_status imp_settle(game *self);

/* Lets that much time pass, and settles at each deadline on the way. */
exit_status imp_let_time_pass(game *self, impel_time duration);

/* Gives the agents a new step budget, with no time passing for them. */
exit_status imp_renew_budgets(game *self);

#endif
