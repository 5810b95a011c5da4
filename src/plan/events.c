#include "plan/events.h"

#include "plan/checks.h"
#include "plan/observer.h"

typedef struct waiting_event {
    list_link link;
    wme *event;
} waiting_event;

bool imp_queue_event(agent *receiver, wme *event)
{
    if (receiver->event_count >= LIMIT_WMES) {
        return false;
    }
    waiting_event *queued = pool_take(pool_of(receiver), sizeof *queued);
    queued->event = event;
    list_append(&receiver->events, &queued->link);
    receiver->event_count++;
    wake_agent(receiver);
    return true;
}

bool imp_send_event(const agent *sender, uint64_t receiver, wme *event)
{
    if (receiver) {
        agent *found = find_agent(sender->planner, receiver);
        return !found || imp_queue_event(found, event);
    }
    const roster *everyone = &sender->planner->roster;
    bool all_queued = true;
    for (size_t i = 0; i < everyone->agents.count; i++) {
        agent *other = everyone->agents.items[i];
        if (other && other != sender && !imp_queue_event(other, event)) {
            all_queued = false;
        }
    }
    return all_queued;
}

static void drop_oldest(agent *self)
{
    waiting_event *oldest = LIST_FIRST(&self->events, waiting_event, link);
    list_remove(&self->events, &oldest->link);
    pool_give(pool_of(self), oldest, sizeof *oldest);
    self->event_count--;
}

void imp_offer_event(agent *self, bool last_chance)
{
    wme *event = LIST_FIRST(&self->events, waiting_event, link)->event;
    entry *visit = imp_memory_add(store_of(self), &self->mind.memory, event);
    take_woken_checks(self->planner);
    bool taken = imp_decide_due_checks(self);
    imp_entry_remove(store_of(self), visit);
    take_woken_checks(self->planner);
    if (taken || last_chance) {
        OBSERVE(taken ? EVENT_TAKEN : EVENT_DROPPED, self,
                .event = &(queued_event){.declared = event});
        drop_oldest(self);
    }
}

void imp_discard_events(agent *self)
{
    while (self->events.first) {
        drop_oldest(self);
    }
}

void imp_mark_events(const agent *self)
{
    LIST_FOR_EACH (waiting_event, each, &self->events, link) {
        imp_mark_object(store_of(self), &each->event->head);
    }
}
