/* Deadlines in a binary heap. Timers that fall due together come out in no promised order. */
#ifndef IMPEL_BASE_TIMERS_H
#define IMPEL_BASE_TIMERS_H

#include "base/vec.h"

/* Lies inside whatever is timed. A zeroed one is not set. */
typedef struct timer {
    uint32_t position; /* in the heap, from 1 */
} timer;

typedef struct timers {
    VEC(struct deadline {
        impel_time time;
        timer *timer;
    })
    heap;
} timers;

/* Sets the timer, or moves it. False if memory ran out. */
bool imp_timer_set(timers *self, const impel_allocator *allocator, timer *item, impel_time time);

/* A timer that is not set is ignored. */
void imp_timer_cancel(timers *self, timer *item);

/* The earliest deadline, or IMPEL_NEVER. */
impel_time imp_timers_next(const timers *self);

/* Takes out one timer that is due, or gives NULL. */
timer *imp_timers_pop(timers *self, impel_time now);

/* A time and a span, added; IMPEL_NEVER if that is past the end of the range. */
static inline impel_time time_after(impel_time start, impel_time span)
{
    return start > 0 && span > IMPEL_NEVER - start ? IMPEL_NEVER : start + span;
}

static inline impel_time span_of_milliseconds(int64_t count)
{
    if (count <= 0) {
        return 0;
    }
    return count > IMPEL_NEVER / IMPEL_MS(1) ? IMPEL_NEVER : IMPEL_MS(count);
}

#endif
