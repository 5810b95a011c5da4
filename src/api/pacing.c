#include "api/pacing.h"

#include "api/sensing.h"
#include "api/values.h"
#include "plan/agent.h"

/* The world's budget. */

impel_status impel_set_tick_budget(impel_world *world, uint32_t steps)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    in_budget order = {{IN_BUDGET, 0}, steps};
    frame_begin(&world->pending.changes, &order, sizeof order);
    return end_change(world);
}

void imp_note_backlog(impel_world *world)
{
    const schedule *turns = &world->core.planner.schedule;
    const ticket *first = LIST_FIRST(&turns->queue, ticket, link);
    world->pacing.backlog =
        (impel_backlog){turns->queued_count, first ? turns->span.until - first->since : 0};
}

impel_backlog impel_tick_backlog(const impel_world *world)
{
    return is_usable(world) ? world->pacing.backlog : (impel_backlog){0};
}

/* Intervals. */

static pace *pace_of(const impel_world *world, const agent_proxy *proxy)
{
    return slots_find(&world->pacing.paces, proxy->id);
}

static void mark(pacing *self, pace *marked)
{
    uint32_t slot = id_slot(marked->proxy->id);
    imp_timer_cancel(&self->alarms, &marked->alarm);
    self->marks.items[slot / 64] |= (uint64_t)1 << (slot % 64);
}

static void unmark(pacing *self, size_t slot)
{
    self->marks.items[slot / 64] &= ~((uint64_t)1 << (slot % 64));
}

void imp_mark_pace(impel_world *world, const agent_proxy *proxy)
{
    mark(&world->pacing, pace_of(world, proxy));
    world->pacing.change_count++;
}

static bool add_pace(impel_world *world, agent_proxy *proxy)
{
    pacing *self = &world->pacing;
    const impel_allocator *allocator = &world->pool.allocator;
    pace *added = imp_alloc(allocator, sizeof *added);
    if (!added || !VEC_RESERVE(allocator, &self->marks, (size_t)id_slot(proxy->id) / 64 + 1) ||
        !slots_mirror(&self->paces, allocator, proxy->id, added)) {
        imp_free(allocator, added, sizeof *added);
        return false;
    }
    added->proxy = proxy;
    if (world->report && proxy->sensed_at == world->now) {
        added->sensed_round = world->sensing_round;
    }
    if (proxy->entity->own_feeds) {
        stop_sensing(world, &world->sensing_agents, &proxy->sensing_link);
    }
    proxy->is_paced = true;
    return true;
}

static bool give_cadence(impel_world *world, agent_proxy *proxy, cadence given)
{
    if (!proxy->is_paced && !add_pace(world, proxy)) {
        return false;
    }
    pace_of(world, proxy)->cadence = given;
    imp_mark_pace(world, proxy);
    return true;
}

void imp_drop_pace(impel_world *world, const agent_proxy *proxy)
{
    pace *dropped = pace_of(world, proxy);
    imp_timer_cancel(&world->pacing.alarms, &dropped->alarm);
    unmark(&world->pacing, id_slot(proxy->id));
    slots_unmirror(&world->pacing.paces, proxy->id);
    imp_free(&world->pool.allocator, dropped, sizeof *dropped);
}

bool imp_restore_pace(impel_world *world, agent_proxy *proxy)
{
    const ticket *held = imp_ticket_of(find_agent(&world->core.planner, proxy->id));
    return !held || !held->is_paced || give_cadence(world, proxy, held->cadence);
}

impel_status imp_check_interval(impel_world *world, impel_time interval)
{
    return interval >= 0 && interval <= LONGEST_INTERVAL
               ? IMPEL_OK
               : imp_fail(world, IMPEL_INVALID,
                          "a thinking interval of %lld microseconds is not between 0 and an hour",
                          (long long)interval);
}

bool imp_set_interval(impel_world *world, agent_proxy *proxy, impel_time interval)
{
    cadence old = proxy->is_paced ? pace_of(world, proxy)->cadence : (cadence){0};
    if (interval == old.interval) {
        return true;
    }
    in_interval order = {{IN_INTERVAL, 0},
                         proxy->id,
                         changed_cadence(old, proxy->id, interval, world->pacing.span.until)};
    if (!frame_add(&world->pending.changes, &order, sizeof order)) {
        return false;
    }
    if (!give_cadence(world, proxy, order.cadence)) {
        frame_cancel(&world->pending.changes);
        return false;
    }
    return true;
}

impel_status impel_agent_set_interval(impel_world *world, impel_agent_id agent_id,
                                      impel_time interval)
{
    impel_status status;
    agent_proxy *proxy = imp_require_agent(world, agent_id, &status);
    if (proxy) {
        status = imp_check_interval(world, interval);
    }
    if (!proxy || status != IMPEL_OK) {
        return status;
    }
    return imp_set_interval(world, proxy, interval) ? IMPEL_OK : imp_out_of_memory(world);
}

/* Sensing. */

static pace *next_marked(const pacing *self, size_t *slot)
{
    while (*slot < self->paces.all.count) {
        uint64_t bits = self->marks.items[*slot / 64] >> (*slot % 64);
        if (bits & 1) {
            return self->paces.all.items[(*slot)++].item;
        }
        *slot += bits ? 1 : 64 - *slot % 64;
    }
    return NULL;
}

/* One whose turn it is stays marked, for the ticks of no time that may follow. */
agent_proxy *imp_next_to_sense(impel_world *world, size_t *slot)
{
    pacing *self = &world->pacing;
    tick_span span = span_up_to(self->span, world->now);
    for (timer *due; (due = imp_timers_pop(&self->alarms, span.until));) {
        mark(self, CONTAINER_OF(due, pace, alarm));
    }
    for (pace *each; (each = next_marked(self, slot));) {
        uint64_t id = each->proxy->id;
        if (!each->proxy->entity->own_feeds) {
            unmark(self, id_slot(id));
        } else if (!has_turn_in(each->cadence, id, span)) {
            unmark(self, id_slot(id));
            world->broken |= !imp_timer_set(&self->alarms, &world->pool.allocator, &each->alarm,
                                            turn_after(each->cadence, id, span.until));
        } else if (each->sensed_round != world->sensing_round) {
            each->sensed_round = world->sensing_round;
            return each->proxy;
        }
    }
    return NULL;
}
