#include "core/apply.h"

#include "plan/acts.h"
#include "plan/events.h"
#include "plan/messages.h"
#include "plan/values.h"

static void bind_act(core *self, const in_bind *order)
{
    const image *linked = slots_find(&self->images, order->program);
    linked->entities[order->entity].instant[order->act] = order->instant != 0;
}

static void spawn(core *self, const in_spawn *order)
{
    imp_agent_create(&self->planner, slots_find(&self->images, order->program), order);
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

static void change_goal(core *self, const in_goal *order)
{
    agent *pursuer = find_agent(&self->planner, order->agent);
    if (pursuer && order->head.kind == IN_GOAL) {
        imp_agent_start_goal(pursuer, order);
    } else if (pursuer) {
        imp_agent_cancel_goal(pursuer, order->request);
    }
}

static void receive_event(core *self, const in_event *order)
{
    agent *receiver = find_agent(&self->planner, order->agent);
    if (!receiver) {
        return;
    }
    const wme_type *type = self->catalog->types.items[order->type];
    payload fields = PAYLOAD_OF(order);
    if (!imp_queue_event(receiver, imp_take_wme(&self->planner.store, &fields, type))) {
        imp_report(receiver, IMPEL_LIMIT, NULL, receiver->entity->def->where,
                   "event '%s' was dropped: %d are waiting, the limit", type->name, LIMIT_WMES);
    }
}

static void change_memory(core *self, const in_memory *order)
{
    store *shared = &self->planner.store;
    uint64_t id = order->memory & ~NAMED_MEMORY_BIT;
    named_memory *opened = NULL;
    if (order->head.kind == IN_OPEN_MEMORY) {
        payload name = PAYLOAD_OF(order);
        opened = imp_named_open(shared, imp_payload_text(&name).bytes);
    } else {
        named_memory *closed = slots_find(&self->memories, id);
        imp_memory_clear(shared, &closed->shared, NULL);
        imp_named_close(shared, closed);
    }
    (void)slots_mirror(&self->memories, &shared->pool.allocator, id, opened);
}

void imp_apply_record(core *self, const record *applied)
{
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
        receive_event(self, (const in_event *)applied);
        break;
    case IN_OUTCOME:
        imp_complete_act(&self->planner, (const in_outcome *)applied);
        break;
    case IN_OPEN_MEMORY:
    case IN_CLOSE_MEMORY:
        change_memory(self, (const in_memory *)applied);
        break;
    default:
        break;
    case IN_PUT:
    case IN_ADD:
    case IN_REPORT:
    case IN_REMOVE:
    case IN_CLEAR:
        imp_apply_wmes(self, (const in_wmes *)applied);
        break;
    }
}
