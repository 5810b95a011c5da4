/* An agent's queue of events. A declared one is offered by putting it in the agent's memory for
 * just as long as it takes to test the checks that this wakes, and any kind is given to the charts
 * that listen. Abilities and patches wait in the same queue, to keep their order. */
#ifndef IMPEL_PLAN_EVENTS_H
#define IMPEL_PLAN_EVENTS_H

#include "base/limits.h"
#include "chart/event.h"
#include "plan/agent.h"
#include "program/chart.h"

typedef struct waiting_event {
    queued_event event;
    uint64_t request; /* of an ability; otherwise zero */
    list forms;       /* of charts, to change to once it has been offered */
} waiting_event;

/* Queues a blank one, for the caller to fill in. NULL if the receiver has too many waiting. */
static inline waiting_event *add_waiting_event(agent *receiver)
{
    if (receiver->event_count >= LIMIT_WMES) {
        return NULL;
    }
    waiting_event *added = pool_take(pool_of(receiver), sizeof *added);
    added->event = (queued_event){0};
    added->request = 0;
    added->forms = (list){0};
    list_append(&receiver->events, &added->event.link);
    receiver->event_count++;
    wake_agent(receiver);
    return added;
}

/* Queues a copy. False if the receiver has too many waiting. */
bool imp_queue_event(agent *receiver, const queued_event *sent);

/* Likewise. The ability's name and arguments are as a signal's. */
bool imp_queue_ability(agent *receiver, const queued_event *call, uint64_t request);

/* Has the agent change to that form of a chart once the events that now wait have been offered. */
void imp_queue_chart_form(agent *self, const chart_def *form);

/* One that is not waiting is ignored. */
void imp_cancel_waiting_ability(agent *self, uint64_t request);

/* To one agent, which may be gone, or with a `receiver` of zero to all but the sender. */
bool imp_send_event(const agent *sender, uint64_t receiver, wme *sent);

/* The stop for a run whose event did not fit in a queue. */
vm_stop imp_fail_to_send(vm *machine);

/* So that the sender may fill in the same event again. */
wme *imp_copy_event(const agent *sender, const wme *original);

/* The event that the agent's program declares under that name, or NULL. */
const wme_type *imp_find_event_type(const agent *self, const char *name);

/* Offers the oldest, while no check is due. It is used up if anything takes it, or if this is its
 * `last_chance`. */
void imp_offer_event(agent *self, bool last_chance);

/* Whether putting such an event in its memory for a moment could make any difference. */
bool imp_watches_for(agent *self, const wme_type *type);

/* Tells observers and the game what became of an event that no chart was given. */
void imp_tell_of_fate(agent *self, const queued_event *offered, bool is_taken);

/* Writes an OUT_EVENT. */
void imp_tell_of_event(agent *self, const queued_event *told, bool is_taken);

void imp_discard_events(agent *self);
void imp_mark_events(const agent *self);

#endif
