/* The game's side of the idle workload, the same for every driver.
 *
 * In each tick one guard in a hundred is alarmed. It responds in that tick, which ends its alarm.
 */
#ifndef IMPEL_BENCH_IDLE_GAME_H
#define IMPEL_BENCH_IDLE_GAME_H

#include "trial.h"

static inline int alarms_per_tick(const trial *asked)
{
    return asked->count / 100;
}

/* Who gets a tick's alarm of that level. Levels count from 1. */
static inline int alarmed_guard(const trial *asked, int tick, int level)
{
    return (int)(((int64_t)tick * alarms_per_tick(asked) + level) * 7919 % asked->count);
}

#endif
