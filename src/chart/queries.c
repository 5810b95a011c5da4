#include "chart/matching.h"
#include "chart/session.h"

static impel_time earlier(impel_time a, impel_time b)
{
    return a < b ? a : b;
}

impel_time imp_chart_deadline(const chart *self)
{
    const letter *first = LIST_FIRST(&self->delayed, letter, event.link);
    impel_time deadline = first ? first->due : IMPEL_NEVER;
    for (const session *each = &self->top; each; each = next_session(self, each)) {
        deadline = earlier(deadline, each->wake_at);
    }
    return deadline;
}

/* Any state may be active by the time that the event's turn comes. */
bool imp_chart_listens(const chart *self, const queued_event *offered)
{
    const chart_def *def = self->next_def ? self->next_def : self->top.at.def;
    topic_line room;
    return def->hears_all || recent_topic_of(def, self->store, offered, &room);
}

const chart_def *imp_chart_def(const chart *self)
{
    return self->top.at.def;
}

bool imp_chart_is_active(const chart *self, uint32_t state)
{
    return is_active(&self->top.at, state);
}

bool imp_chart_is_in(const chart *self, const char *state)
{
    return imp_session_is_in(self->running, state);
}

const queued_event *imp_chart_event(const chart *self)
{
    return self->running->current ? &self->running->current->event : NULL;
}

location imp_chart_place(const chart *self)
{
    return self->place;
}

state_clock imp_chart_clock(const chart *self, uint32_t state)
{
    const configuration *at = &self->top.at;
    const state_def *asked = &at->def->states[state];
    state_clock read = {seat_of(at, state)->entered, IMPEL_NEVER};
    for (uint32_t i = 0; i < asked->transition_count; i++) {
        if (asked->transitions[i].timer != NO_INDEX) {
            read.deadline = earlier(read.deadline, at->timers[asked->transitions[i].timer]);
        }
    }
    return read;
}
