/* The game's side of the chart workload, the same for every driver.
 *
 * chart.scxml is given a cycle of sixteen events in each tick, and the game hears every entry. */
#ifndef IMPEL_BENCH_CHART_GAME_H
#define IMPEL_BENCH_CHART_GAME_H

#include "trial.h"

static const char *const cycle[] = {"faster", "step", "jump",  "see",  "step", "land",
                                    "faster", "step", "noise", "jump", "step", "lose",
                                    "land",   "step", "halt",  "step"};

static const char *const states[] = {"npc",  "body",   "ground", "stand", "walk", "run",
                                     "air",  "rise",   "fall",   "mind",  "calm", "patrol",
                                     "rest", "combat", "aim",    "shoot"};

enum { CYCLE_LENGTH = sizeof cycle / sizeof *cycle, STATE_COUNT = sizeof states / sizeof *states };

static inline void record_entry(trial *self, uint32_t state)
{
    self->checksum = self->checksum * 31 + state + 1;
    self->acts++;
}

#endif
