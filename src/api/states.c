#include "api/states.h"

#include "api/agents.h"
#include "api/values.h"
#include "program/chart.h"

impel_status impel_on_state(impel_world *world, impel_state_callback *callback, void *user)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    world->on_state = callback;
    world->on_state_user = user;
    return IMPEL_OK;
}

void imp_deliver_event(impel_world *world, const out_event *heard)
{
    const agent_proxy *proxy =
        world->on_ignored && !heard->is_taken ? find_proxy(world, heard->agent) : NULL;
    if (proxy) {
        payload name = PAYLOAD_OF(heard);
        world->callback_depth++;
        world->on_ignored(proxy->user, imp_payload_text(&name).bytes, world->on_state_user);
        world->callback_depth--;
    }
}

static uint32_t depth_of(const chart_def *def, uint32_t state)
{
    uint32_t depth = 0;
    for (uint32_t above = def->states[state].parent; above != 0; depth++) {
        above = def->states[above].parent;
    }
    return depth;
}

/* False if memory ran out. */
static bool describe_cause(impel_world *world, const out_event *cause, impel_state_change *shown)
{
    payload rest = PAYLOAD_OF(cause);
    shown->event = imp_payload_text(&rest).bytes;
    if (cause->is_text) {
        shown->text = imp_payload_text(&rest).bytes;
        return true;
    }
    if (!imp_unpack_tagged(&world->arguments, rest)) {
        return false;
    }
    shown->values = world->arguments.values.items;
    shown->value_count = world->arguments.values.count;
    return true;
}

static void tell(impel_state_callback *callback, const impel_state_change *shown, void *user)
{
    shown->world->callback_depth++;
    callback(shown, user);
    shown->world->callback_depth--;
}

void imp_deliver_state(impel_world *world, const out_state *change, const out_event *latest)
{
    const agent_proxy *proxy = find_proxy(world, change->agent);
    const loaded_program *owner = proxy ? proxy->entity->owner : NULL;
    if (!owner || (!world->on_state && owner->table_states.count == 0)) {
        return;
    }
    const chart_def *def = owner->program->charts[change->chart];
    const state_def *state = &def->states[change->state];
    impel_state_change shown = {.world = world,
                                .agent = UNPACKED(impel_agent_id, proxy->id),
                                .agent_user = proxy->user,
                                .chart = def->spec->name,
                                .state = state->spec->name,
                                .depth = depth_of(def, change->state),
                                .entered = change->is_entered,
                                .is_atomic = state->is_atomic,
                                .is_final = state->spec->kind == STATE_FINAL,
                                .is_invoked = change->is_invoked};
    if (change->has_event && !describe_cause(world, latest, &shown)) {
        world->broken = true;
        return;
    }
    if (shown.entered && owner->table_states.count > 0) {
        const impel_table_state *listed = imp_names_find(&owner->table_states, shown.state);
        if (listed) {
            tell(listed->on_entry, &shown, owner->table_user);
        }
    }
    if (world->on_state && find_proxy(world, change->agent)) {
        tell(world->on_state, &shown, world->on_state_user);
    }
}
