#include "core/apply.h"

#include "plan/acts.h"
#include "plan/aftermath.h"
#include "plan/charts.h"
#include "plan/command.h"
#include "plan/events.h"
#include "plan/teams.h"

static void bind_act(core *self, const in_bind *order)
{
    const image *linked = slots_find(&self->images, order->program);
    linked->entities[order->entity].instant[order->act] = order->instant != 0;
}

/* NULL for the world's own. */
static group *find_group(const core *self, uint64_t id)
{
    return slots_find(&self->groups, id & ~NAMED_MEMORY_BIT);
}

static void spawn(core *self, const in_spawn *order)
{
    imp_agent_create(&self->planner, slots_find(&self->images, order->program), order,
                     find_group(self, order->group));
}

static void change_agent(core *self, const in_agent *order)
{
    agent *changed = find_agent(&self->planner, order->agent);
    if (changed && order->head.kind == IN_DESTROY) {
        imp_agent_destroy(changed);
    } else if (changed && order->head.kind == IN_PAUSE) {
        imp_agent_pause(changed, order->time);
    } else if (changed) {
        imp_agent_resume(changed, order->time);
    }
}

static void change_interval(core *self, const in_interval *order)
{
    agent *paced = find_agent(&self->planner, order->agent);
    if (paced) {
        imp_set_cadence(paced, order->cadence);
    }
}

static void change_goal(core *self, const in_goal *order)
{
    agent *pursuer = find_agent(&self->planner, order->agent);
    if (pursuer && order->head.kind == IN_GOAL) {
        imp_agent_start_goal(pursuer, order);
    } else if (pursuer) {
        imp_agent_cancel_goal(pursuer, order->request);
    }
}

static void change_chart(core *self, const in_chart *order)
{
    agent *patched = find_agent(&self->planner, order->agent);
    if (patched) {
        imp_queue_chart_form(patched, patched->mind.image->program->charts[order->chart]);
    }
}

static named_memory *open_memory(core *self, uint64_t id, payload name)
{
    store *shared = &self->planner.store;
    named_memory *opened = imp_named_open(shared, imp_payload_text(&name).bytes);
    (void)slots_mirror(&self->memories, &shared->pool.allocator, id & ~NAMED_MEMORY_BIT, opened);
    return opened;
}

static void close_memory(core *self, uint64_t id)
{
    named_memory *closed = slots_find(&self->memories, id & ~NAMED_MEMORY_BIT);
    imp_memory_clear(&self->planner.store, &closed->shared, NULL);
    imp_named_close(&self->planner.store, closed);
    slots_unmirror(&self->memories, id & ~NAMED_MEMORY_BIT);
}

static void open_group(core *self, const in_group *order)
{
    store *shared = &self->planner.store;
    group *opened =
        imp_group_create(shared, order->group, open_memory(self, order->group, PAYLOAD_OF(order)));
    (void)slots_mirror(&self->groups, &shared->pool.allocator, order->group & ~NAMED_MEMORY_BIT,
                       opened);
}

static void change_group(core *self, const in_group *order)
{
    group *changed = find_group(self, order->group);
    agent *named = find_agent(&self->planner, order->agent);
    payload role = PAYLOAD_OF(order);
    if (order->head.kind == IN_JOIN && named) {
        imp_join_group(named, changed, imp_payload_text(&role).bytes);
    } else if (order->head.kind == IN_COMMAND && changed) {
        imp_appoint_commander(&self->planner, changed, named);
    } else if (order->head.kind == IN_CLOSE_GROUP && changed) {
        imp_close_group(&self->planner, changed);
        slots_unmirror(&self->groups, order->group & ~NAMED_MEMORY_BIT);
        close_memory(self, order->group);
    }
}

/* Applies the first of the records, or a run of those that come in floods. Gives the end. */
static inline const char *apply_some(core *self, payload records, lookout *ahead)
{
    const record *applied = first_record(records);
    switch ((input_kind)applied->kind) {
    case IN_BIND:
        bind_act(self, (const in_bind *)applied);
        break;
    case IN_SPAWN:
        spawn(self, (const in_spawn *)applied);
        break;
    case IN_DESTROY:
    case IN_PAUSE:
    case IN_RESUME:
        change_agent(self, (const in_agent *)applied);
        break;
    case IN_GOAL:
    case IN_CANCEL:
        change_goal(self, (const in_goal *)applied);
        break;
    case IN_EVENT:
        imp_apply_event(self, (const in_event *)applied);
        break;
    case IN_OUTCOME:
        return imp_complete_acts(&self->planner, records);
    case IN_RESTART:
        imp_restart_act(&self->planner, (const in_outcome *)applied);
        break;
    case IN_OPEN_MEMORY:
        open_memory(self, ((const in_memory *)applied)->memory,
                    PAYLOAD_OF((const in_memory *)applied));
        break;
    case IN_CLOSE_MEMORY:
        close_memory(self, ((const in_memory *)applied)->memory);
        break;
    case IN_SIGNAL:
        return imp_apply_signals(self, records); /* they wake no check */
    case IN_ABILITY:
        imp_apply_ability(self, (const in_ability *)applied);
        break;
    case IN_CHART:
        change_chart(self, (const in_chart *)applied);
        break;
    case IN_PATCH:
    case IN_UNPATCH:
        break;
    case IN_OPEN_GROUP:
        open_group(self, (const in_group *)applied);
        break;
    case IN_CLOSE_GROUP:
    case IN_JOIN:
    case IN_COMMAND:
        change_group(self, (const in_group *)applied);
        break;
    case IN_BUDGET:
        self->planner.schedule.budget = (uint32_t)((const in_budget *)applied)->steps;
        break;
    case IN_INTERVAL:
        change_interval(self, (const in_interval *)applied);
        break;
    case IN_PUT:
    case IN_ADD:
    case IN_REPORT:
    case IN_REMOVE:
    case IN_CLEAR:
        return imp_apply_wmes(self, records, ahead);
    }
    settle_change(&self->planner);
    if (ahead) {
        imp_forget_sightings(ahead);
    }
    return records.at + applied->size;
}

void imp_apply_frame(core *self, const frame *applied)
{
    payload rest = records_of(applied);
    lookout large;
    imp_lookout_init(&large, rest);
    lookout *ahead = outgrows_cache(&self->planner.store.pool) ? &large : NULL;
    while (rest.at != rest.end) {
        rest.at = apply_some(self, rest, ahead);
    }
}
