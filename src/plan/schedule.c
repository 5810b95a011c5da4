#include "plan/schedule.h"

#include "plan/cycle.h"

/* Smaller shares would go on changing from agent to agent, and finish nobody's turn. */
enum { LEAST_SHARE = 16 };

/* The turns of one tick. */
typedef struct sitting {
    schedule *schedule;
    int64_t share;
    list cut_short; /* they count as queued, and go behind those who have had no share */
    collector *collect;
} sitting;

/* Tickets. */

static schedule *schedule_of(const agent *self)
{
    return &self->planner->schedule;
}

ticket *imp_ticket_of(const agent *holder)
{
    return slots_find(&schedule_of(holder)->tickets, id_of(holder));
}

static ticket *require_ticket(agent *holder)
{
    ticket *held = imp_ticket_of(holder);
    if (!held) {
        held = pool_take(pool_of(holder), sizeof *held);
        *held = (ticket){.agent = holder};
        (void)slots_mirror(&schedule_of(holder)->tickets, &pool_of(holder)->allocator,
                           id_of(holder), held);
    }
    return held;
}

void imp_set_cadence(agent *paced, cadence given)
{
    ticket *held = require_ticket(paced);
    schedule_of(paced)->paced_count += !held->is_paced;
    held->is_paced = true;
    held->cadence = given;
    if (held->alarm.position) {
        imp_timer_cancel(&schedule_of(paced)->alarms, &held->alarm);
        wake_agent(paced);
    }
}

static void join(list *line, agent *waiting, impel_time since)
{
    ticket *held = require_ticket(waiting);
    if (!held->is_queued) {
        held->is_queued = true;
        held->since = since;
        list_append(line, &held->link);
        schedule_of(waiting)->queued_count++;
    }
    roster_rest(&waiting->planner->roster, waiting->rank);
}

void imp_queue_agent(agent *waiting, impel_time since)
{
    join(&schedule_of(waiting)->queue, waiting, since);
}

void imp_unschedule(const agent *withdrawn)
{
    schedule *self = schedule_of(withdrawn);
    ticket *held = imp_ticket_of(withdrawn);
    if (!held) {
        return;
    }
    imp_timer_cancel(&self->alarms, &held->alarm);
    if (held->is_queued) {
        held->is_queued = false;
        list_remove(&self->queue, &held->link);
        self->queued_count--;
    }
}

void imp_discard_ticket(const agent *holder)
{
    ticket *held = imp_ticket_of(holder);
    if (held) {
        imp_unschedule(holder);
        schedule_of(holder)->paced_count -= held->is_paced;
        slots_unmirror(&schedule_of(holder)->tickets, id_of(holder));
        pool_give(pool_of(holder), held, sizeof *held);
    }
}

/* A tick. */

static agent *next_awake(const planner *shared, const agent *previous)
{
    size_t rank = roster_next_awake(&shared->roster, previous ? (size_t)previous->rank + 1 : 0);
    return rank == SIZE_MAX ? NULL : shared->roster.agents.items[rank];
}

/* Lets an awake agent rest if it is in the queue or out of its turn, and says whether it did. */
static bool put_off(agent *awake)
{
    schedule *self = schedule_of(awake);
    ticket *held = imp_ticket_of(awake);
    if (!held || (!held->is_queued && has_turn_in(held->cadence, id_of(awake), self->span))) {
        return false;
    }
    if (!held->is_queued && imp_wants_turn(awake)) {
        (void)imp_timer_set(&self->alarms, &pool_of(awake)->allocator, &held->alarm,
                            turn_after(held->cadence, id_of(awake), self->span.until));
    }
    roster_rest(&awake->planner->roster, awake->rank);
    return true;
}

/* The budget, divided among those who want some as the tick begins. */
static int64_t fair_share(const planner *shared)
{
    int64_t budget = shared->schedule.budget;
    if (budget == 0) {
        return UINT32_MAX;
    }
    int64_t claims = (int64_t)shared->schedule.queued_count;
    for (agent *each = NULL; (each = next_awake(shared, each));) {
        claims += !put_off(each) && imp_can_think(each);
    }
    int64_t share = budget / (claims > 0 ? claims : 1);
    int64_t least = budget / 2 < LEAST_SHARE ? (budget + 1) / 2 : LEAST_SHARE;
    return share > least ? share : least;
}

static int64_t steps_to_give(const schedule *self)
{
    return self->budget ? self->budget - self->spent : INT64_MAX;
}

static void serve(sitting *self, agent *served)
{
    schedule *turns = self->schedule;
    int64_t left = steps_to_give(turns);
    if (!imp_can_think(served)) {
        imp_take_turn(served, self->collect); /* which lets it rest */
        return;
    }
    if (left <= 0) {
        imp_queue_agent(served, turns->span.until);
        return;
    }
    int64_t cost = imp_take_share(served, left < self->share ? left : self->share, self->collect);
    turns->spent += turns->budget ? cost : 0;
    if (imp_can_think(served)) {
        join(&self->cut_short, served, turns->span.until);
    }
}

static void serve_queue(sitting *self)
{
    const list *queue = &self->schedule->queue;
    while (queue->first && steps_to_give(self->schedule) > 0) {
        agent *first = LIST_FIRST(queue, ticket, link)->agent;
        imp_unschedule(first);
        wake_agent(first);
        serve(self, first);
    }
}

static void queue_those_cut_short(sitting *self)
{
    for (list_link *first; (first = self->cut_short.first);) {
        list_remove(&self->cut_short, first);
        list_append(&self->schedule->queue, first);
    }
}

/* Each has one share, beginning with those who were left waiting. What remains then goes round
 * among those whose share was too small. */
void imp_run_schedule(planner *shared, collector *collect)
{
    schedule *turns = &shared->schedule;
    for (timer *due; (due = imp_timers_pop(&turns->alarms, turns->span.until));) {
        wake_agent(CONTAINER_OF(due, ticket, alarm)->agent);
    }
    sitting self = {.schedule = turns, .share = fair_share(shared), .collect = collect};
    serve_queue(&self);
    for (agent *each = NULL; (each = next_awake(shared, each));) {
        if (!put_off(each)) {
            serve(&self, each);
        }
    }
    while (self.cut_short.first) {
        queue_those_cut_short(&self);
        serve_queue(&self);
    }
}

static impel_time next_turn_of(const agent *awake)
{
    tick_span span = schedule_of(awake)->span;
    const ticket *held = imp_ticket_of(awake);
    if (!held || held->cadence.interval == 0) {
        return span.until;
    }
    if (has_turn_in(held->cadence, id_of(awake), span) && imp_can_think(awake)) {
        return span.until;
    }
    return imp_wants_turn(awake) ? turn_after(held->cadence, id_of(awake), span.until)
                                 : IMPEL_NEVER;
}

impel_time imp_next_turn(const planner *shared)
{
    const schedule *self = &shared->schedule;
    impel_time now = self->span.until;
    impel_time earliest = self->queue.first ? now : imp_timers_next(&self->alarms);
    for (const agent *each = NULL; earliest > now && (each = next_awake(shared, each));) {
        impel_time turn = next_turn_of(each);
        earliest = turn < earliest ? turn : earliest;
    }
    return earliest;
}
