#include "cli/run_clock.h"

#include <stdio.h>
#include <time.h>

enum { TICK = IMPEL_MS(16), MOST_LIMITS = 10, MOST_RUNAWAY_SECONDS = 5 };

static void give_up(game *self, int after, const char *unit)
{
    if (!imp_game_blame_loop(self,
                             "the agent is still looping here; does the loop or recursion end?")) {
        imp_game_blame_recursion(self);
    }
    imp_diagnose("impel: note: stopped after %d %s; --ticks N runs for longer", after, unit);
}

/* The default limit is on a stretch of ticks, so that it cuts no list of events short. */
static bool must_stop(game *self, uint64_t stretch)
{
    if (ferror(stdout)) {
        return true;
    }
    if (self->limits_passed >= MOST_LIMITS) {
        imp_diagnose("impel: note: stopped, as limits were passed %d times", MOST_LIMITS);
        return true;
    }
    if (self->has_own_limit) {
        return self->ticks == self->most_ticks;
    }
    if (self->overruns > 0 &&
        (clock() - self->spent_moving) / CLOCKS_PER_SEC >= MOST_RUNAWAY_SECONDS) {
        give_up(self, MOST_RUNAWAY_SECONDS, "seconds");
        return true;
    }
    if (stretch == DEFAULT_TICKS) {
        give_up(self, DEFAULT_TICKS, "ticks");
        return true;
    }
    return false;
}

static exit_status move_to_new_world(game *self)
{
    clock_t started = clock();
    exit_status status = imp_game_move(self);
    self->spent_moving += clock() - started;
    return status;
}

static exit_status tick(game *self, impel_time interval, uint64_t stretch)
{
    self->has_stopped = self->has_stopped || must_stop(self, stretch);
    if (self->has_stopped) {
        return EXIT_OK;
    }
    self->ticks++;
    impel_status status = impel_stock_update(self->stock);
    if (status == IMPEL_OK) {
        status = impel_tick(self->world, interval);
    }
    if (status == IMPEL_NO_MEMORY &&
        imp_game_blame_loop(self, "memory ran out as the agent looped here")) {
        return EXIT_BAD_INPUT;
    }
    return status == IMPEL_OK && self->restores_every_tick ? move_to_new_world(self)
                                                           : imp_game_check(self, status);
}

static impel_time idle_time(game *self)
{
    return impel_stock_pending(self->stock) > 0 ? 0 : impel_idle_time(self->world);
}

static impel_time time_left(const game *self)
{
    return IMPEL_NEVER - 1 - impel_now(self->world);
}

/* The time to the next tick in which anything can happen, or IMPEL_NEVER. */
static impel_time next_interval(game *self)
{
    if (self->ticks == 0) {
        return 0;
    }
    impel_time idle = idle_time(self);
    impel_time ticks = idle > 0 ? (idle - 1) / TICK + 1 : 1;
    return ticks <= time_left(self) / TICK ? ticks * TICK : IMPEL_NEVER;
}

exit_status imp_play_to_the_end(game *self)
{
    exit_status status = EXIT_OK;
    for (uint64_t stretch = 0; status == EXIT_OK && !self->has_stopped; stretch++) {
        impel_time interval = next_interval(self);
        if (interval == IMPEL_NEVER) {
            break;
        }
        status = tick(self, interval, stretch);
    }
    return status;
}

static exit_status pause_all(game *self, bool paused)
{
    impel_status status = IMPEL_OK;
    for (size_t i = 0; status == IMPEL_OK && i < self->agents.count; i++) {
        status = impel_agent_set_paused(self->world, self->agents.items[i], paused);
    }
    return imp_game_check(self, status);
}

/* A tick of no time shares its budget with the one before, and a paused agent's clock stands still.
 */
exit_status imp_renew_budgets(game *self)
{
    exit_status status = pause_all(self, true);
    if (status == EXIT_OK) {
        status = tick(self, 1, 0);
    }
    return status == EXIT_OK ? pause_all(self, false) : status;
}

/* An agent that reads the clock always wants another tick, so those end once one shows nothing. */
static exit_status settle_after(game *self, impel_time interval)
{
    uint64_t overruns = self->overruns;
    for (uint64_t stretch = 0;; stretch++) {
        uint64_t deliveries = self->deliveries;
        exit_status status = tick(self, stretch == 0 ? interval : 0, stretch);
        if (status != EXIT_OK || self->has_stopped || idle_time(self) > 0) {
            return status;
        }
        if (self->overruns != overruns) {
            status = imp_renew_budgets(self);
        } else if (stretch > 0 && self->deliveries == deliveries) {
            return EXIT_OK;
        }
        if (status != EXIT_OK) {
            return status;
        }
    }
}

exit_status imp_settle(game *self)
{
    return settle_after(self, 0);
}

exit_status imp_let_time_pass(game *self, impel_time duration)
{
    exit_status status = EXIT_OK;
    while (status == EXIT_OK && !self->has_stopped && duration > 0) {
        impel_time idle = idle_time(self);
        impel_time interval = idle > 0 ? idle : TICK;
        interval = interval < duration ? interval : duration;
        status = settle_after(self, interval);
        duration -= interval;
    }
    return status;
}
