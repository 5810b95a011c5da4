/* Puts the game's events, signals and abilities in their agents' queues. */
#include "core/apply.h"
#include "plan/events.h"
#include "plan/messages.h"
#include "plan/outcome.h"
#include "plan/values.h"

/* A blank one at the end of its queue; or NULL, which is reported. */
static inline queued_event *receive(agent *receiver, const char *name)
{
    waiting_event *added = add_waiting_event(receiver);
    if (!added) {
        imp_report(receiver, IMPEL_MESSAGE_LIMIT, NULL, receiver->entity->def->where,
                   "event '%s' was dropped: %d are waiting, the limit", name, LIMIT_WMES);
    }
    return added ? &added->event : NULL;
}

void imp_apply_event(core *self, const in_event *order)
{
    agent *receiver = find_agent(&self->planner, order->agent);
    if (receiver) {
        const wme_type *type = self->catalog->types.items[order->type];
        payload fields = PAYLOAD_OF(order);
        wme *declared = imp_take_wme(&self->planner.store, &fields, type);
        queued_event *received = receive(receiver, type->name);
        if (received) {
            received->declared = declared;
        }
    }
}

OUT_OF_LINE static void take_data(store *shared, payload from, bool is_text, queued_event *into)
{
    into->data_is_text = is_text;
    into->data = is_text
                     ? string_from_frame(shared, imp_payload_text(&from)).ref
                     : imp_string_create(shared, NO_MAKER, from.at, (size_t)(from.end - from.at));
}

static inline void take_signal(store *shared, payload from, bool is_text, queued_event *into)
{
    frame_text name = payload_name(&from);
    name_signal(into, shared, name.bytes, name.length);
    if (from.at < from.end) {
        take_data(shared, from, is_text, into);
    }
}

static inline bool begins_with_signal(payload records, uint64_t agent_id)
{
    const in_signal *first = (const void *)records.at;
    return records.at < records.end && first->head.kind == IN_SIGNAL && first->agent == agent_id;
}

const char *imp_apply_signals(core *self, payload records)
{
    const in_signal *order = (const void *)records.at;
    agent *receiver = find_agent(&self->planner, order->agent);
    if (!receiver) {
        return records.at + order->head.size;
    }
    do {
        order = (const void *)records.at;
        records.at += order->head.size;
        queued_event *received = receive(receiver, payload_name(&PAYLOAD_OF(order)).bytes);
        if (received) {
            take_signal(&self->planner.store, PAYLOAD_OF(order), order->is_text, received);
        }
    } while (begins_with_signal(records, order->agent));
    return records.at;
}

void imp_apply_ability(core *self, const in_ability *order)
{
    agent *invoked = find_agent(&self->planner, order->agent);
    waiting_event *call = invoked ? add_waiting_event(invoked) : NULL;
    if (call) {
        call->request = order->request;
        take_signal(&self->planner.store, PAYLOAD_OF(order), false, &call->event);
    } else if (invoked) {
        imp_tell_game(invoked, order->request, IMPEL_FAILURE, "too many events are waiting");
    }
}
