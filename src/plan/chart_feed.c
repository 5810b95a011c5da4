#include "plan/chart_feed.h"

#include "plan/chart_host.h"
#include "plan/checks.h"
#include "plan/events.h"
#include "plan/observer.h"

/* The oldest event, if it concerns only the chart, and the budget lets the chart go on to read it
 * once `cost` is paid. */
static inline waiting_event *next_to_feed(agent *self, int64_t cost)
{
    waiting_event *oldest = LIST_FIRST(&self->events, waiting_event, event.link);
    if (!oldest || oldest->request || oldest->forms.first ||
        self->steps_left - cost <= self->planner->schedule.withheld) {
        return NULL;
    }
    const wme *declared = oldest->event.declared;
    return declared && imp_watches_for(self, declared->type) ? NULL : oldest;
}

/* Whether the cycle would go straight to the next event. */
static bool is_idle(const agent *self)
{
    return !self->ready && !has_due_checks(self) && !self->has_resuming &&
           !self->planner->unsettled.first && !collection_is_due(store_of(self));
}

typedef struct feeder {
    event_source source;
    agent *agent;
} feeder;

static inline const queued_event *take_out(agent *self, waiting_event *next)
{
    list_remove(&self->events, &next->event.link);
    self->event_count--;
    return &next->event;
}

static void move_on(event_source *source, chart_status status)
{
    agent *self = CONTAINER_OF(source, feeder, source)->agent;
    if (status == CHART_DEAF) {
        imp_tell_of_fate(self, source->event, false);
    }
    pool_give(pool_of(self), CONTAINER_OF(source->event, waiting_event, event),
              sizeof(waiting_event));
    bool rests = status == CHART_AT_REST || status == CHART_DEAF;
    waiting_event *next = rests && is_idle(self) ? next_to_feed(self, 1) : NULL;
    source->event = NULL;
    if (next) {
        self->steps_left--;
        source->event = take_out(self, next);
    }
}

bool imp_feed_chart(agent *self)
{
    chart_behavior *running = LIST_FIRST(&self->charts, chart_behavior, link);
    bool applies = running && !running->link.next && running->node.goal->suspensions == 0 &&
                   !self->planner->unsettled.first && may_take_shortcuts(self->planner);
    waiting_event *oldest = applies ? next_to_feed(self, 0) : NULL;
    if (!oldest) {
        return false;
    }
    running->driver->is_stirred = false;
    tree_host host = imp_tree_host(self, running, HOST_MOVING);
    feeder feed = {{take_out(self, oldest), move_on}, self};
    chart_status status = imp_chart_take(running->engine, &host.host, &feed.source);
    if (status != CHART_DEAF) {
        imp_mark_passes_changed(running->node.goal);
        imp_timer_cancel(&self->planner->deadlines, &running->driver->timer);
        imp_follow_chart(self, running, status);
    }
    return true;
}
