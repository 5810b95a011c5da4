/* Impel's drivers, which use the public API. Each prints its trial's line. */
#ifndef IMPEL_BENCH_WORKLOADS_H
#define IMPEL_BENCH_WORKLOADS_H

#include "crowd_game.h"

#include <impel/impel.h>

void play_chart(impel_world *world, trial asked);
void play_crowd(impel_world *world, trial asked);
void play_flight(impel_world *world, trial asked);
void play_idle(impel_world *world, trial asked);
void play_match(impel_world *world, trial asked);
void play_saves(impel_world *world, trial asked);
void play_teams(impel_world *world, trial asked);
void play_thread(impel_world *world, trial asked);

/* Measures the dimensions named, or with none all. It makes worlds of its own. */
void find_cliffs(trial asked, char **names, size_t name_count);

/* These exit after a failure. */
void attach_chasers(impel_world *world, crowd *game);
void check(impel_world *world, impel_status status);
void play_tick(impel_world *world, int tick);

#endif
