/* The game's side of the match workload, the same for every driver.
 *
 * One agent engages each unit whose power is above the armor of the target with the same id, unless
 * it is engaged already. Each tick changes a few units and targets, and disengages them. */
#ifndef IMPEL_BENCH_MATCH_GAME_H
#define IMPEL_BENCH_MATCH_GAME_H

#include "trial.h"

enum { POWER_LIMIT = 256, ARMOR_LIMIT = 1024 };

/* A unit or a target. */
typedef struct fighter {
    int32_t id, strength;
} fighter;

static inline fighter first_unit(int32_t id)
{
    return (fighter){id, (int32_t)(mix(0, id, 21) % POWER_LIMIT)};
}

static inline fighter first_target(int32_t id)
{
    return (fighter){id, (int32_t)(mix(0, id, 22) % ARMOR_LIMIT)};
}

static inline bool begins_engaged(int32_t id)
{
    return first_target(id).strength < first_unit(id).strength;
}

static inline int changes_per_tick(const trial *asked)
{
    return asked->count / 50;
}

static inline bool changes_a_unit(int change)
{
    return change % 2 == 0;
}

static inline fighter changed_fighter(const trial *asked, int tick, int change)
{
    uint32_t limit = changes_a_unit(change) ? POWER_LIMIT : ARMOR_LIMIT;
    return (fighter){(int32_t)(mix(tick, change, 23) % (uint32_t)asked->count),
                     (int32_t)(mix(tick, change, 24) % limit)};
}

static inline void record_engagement(trial *self, int tick, int id, int power, int armor)
{
    trial_record(self, tick, id, (uint32_t)(power * ARMOR_LIMIT + armor));
}

#endif
