/* When an agent that has a thinking interval gets its turns. The game's side, which senses, and the
 * core, which thinks, each work that out from the same numbers. */
#ifndef IMPEL_FRAME_CADENCE_H
#define IMPEL_FRAME_CADENCE_H

#include "base/slots.h"
#include "base/timers.h"

#define LONGEST_INTERVAL IMPEL_MS(3600000)

/* Turns fall at `first`, and after that on each beat of the interval. */
typedef struct cadence {
    impel_time interval; /* zero for a turn in every tick */
    impel_time first;
} cadence;

/* The game time that the latest tick covers. A tick of no time leaves it as it is. */
typedef struct tick_span {
    impel_time after, until;
} tick_span;

static inline tick_span span_up_to(tick_span latest, impel_time now)
{
    return now > latest.until ? (tick_span){latest.until, now} : latest;
}

/* The golden ratio spreads the beats of any run of ids evenly over the interval. */
static inline impel_time beat_after(impel_time interval, uint64_t id, impel_time time)
{
    uint32_t fraction = id_slot(id) * UINT32_C(2654435769);
    impel_time phase = (impel_time)((uint64_t)interval * fraction >> 32);
    return time_after(time, interval - (time % interval + phase) % interval);
}

/* For one that has an interval. */
static inline impel_time turn_after(cadence self, uint64_t id, impel_time time)
{
    return time < self.first ? self.first : beat_after(self.interval, id, time);
}

static inline bool has_turn_in(cadence self, uint64_t id, tick_span span)
{
    return self.interval == 0 || turn_after(self, id, span.after) <= span.until;
}

/* The next turn stays if it is soon enough, so that no series of changes can put it off. */
static inline cadence changed_cadence(cadence old, uint64_t id, impel_time interval, impel_time now)
{
    if (interval == 0) {
        return (cadence){0};
    }
    impel_time next = old.interval ? turn_after(old, id, now) : IMPEL_NEVER;
    return (cadence){interval, next - now <= interval ? next : beat_after(interval, id, now)};
}

#endif
