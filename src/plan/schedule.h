/* Who thinks in a tick, and how much, when the world has a budget or agents have intervals. */
#ifndef IMPEL_PLAN_SCHEDULE_H
#define IMPEL_PLAN_SCHEDULE_H

#include "base/list.h"
#include "frame/cadence.h"

typedef struct agent agent;
typedef struct planner planner;

/* Collects the garbage. */
typedef void collector(planner *shared);

/* An agent has one from when it is first given an interval or is left waiting. While it is in the
 * queue or its alarm is set, it need not be awake in the roster. */
typedef struct ticket {
    agent *agent;
    cadence cadence;
    list_link link;   /* in the queue */
    impel_time since; /* when it joined that */
    timer alarm;      /* for its next turn, if it has something to do then */
    bool is_queued;
    bool is_paced; /* it has been given an interval, though that may be zero by now */
} ticket;

typedef struct schedule {
    uint32_t budget;  /* zero for none */
    int64_t spent;    /* of that, in this tick */
    int64_t withheld; /* from the thinking agent: its turn is cut when it has only so many left */
    tick_span span;
    slots tickets; /* by the ids of their agents */
    list queue;    /* those for whom the budget did not last, longest waiting first */
    timers alarms;
    size_t queued_count, paced_count;
} schedule;

/* If not, each agent that is awake simply takes its turn. */
static inline bool is_in_force(const schedule *self)
{
    return self->budget > 0 || self->paced_count > 0 || self->queued_count > 0;
}

/* NULL if it has none. */
ticket *imp_ticket_of(const agent *holder);

void imp_set_cadence(agent *paced, cadence given);

/* Puts it at the back of the queue, unless it is there. */
void imp_queue_agent(agent *waiting, impel_time since);

/* Takes it out of the queue, and cancels its alarm. */
void imp_unschedule(const agent *withdrawn);
void imp_discard_ticket(const agent *holder);

/* The turns of one tick. `collect` is as for imp_take_turn. */
void imp_run_schedule(planner *shared, collector *collect);

/* The earliest game time at which an agent that has something to do may do it. */
impel_time imp_next_turn(const planner *shared);

#endif
