#include "api/states.h"

#include "api/agents.h"
#include "api/values.h"
#include "plan/charts.h"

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
    const loaded_program *owner = proxy ? acting_entity(proxy)->owner : NULL;
    if (!owner || (!world->on_state && owner->table_states.count == 0)) {
        return;
    }
    const chart_def *def = owner->program->charts[change->chart];
    const state_def *state = &def->states[change->state];
    impel_state_change shown = {.world = world,
                                .agent = UNPACKED(impel_agent_id, proxy->id),
                                .agent_user = proxy->user,
                                .chart = def->spec->name,
                                .state = state->name,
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

/* Listing. */

/* Where a state that stands for a transition leads once its time is up. */
static const char *destination(const chart_def *def, const state_def *state)
{
    for (uint32_t i = 0; i < state->transition_count; i++) {
        const transition_def *each = &state->transitions[state->transition_count - 1 - i];
        if (each->spec->trigger == TRIGGER_TIME && each->spec->targets.count > 0) {
            return def->states[each->targets[0]].name;
        }
    }
    return NULL;
}

static impel_state describe_state(const chart *running, uint32_t index, impel_time now)
{
    const chart_def *def = imp_chart_def(running);
    const state_def *state = &def->states[index];
    state_clock clock = imp_chart_clock(running, index);
    impel_state shown = {.chart = def->spec->name,
                         .name = state->name,
                         .depth = depth_of(def, index),
                         .is_atomic = state->is_atomic,
                         .is_final = state->spec->kind == STATE_FINAL,
                         .elapsed = now - clock.entered,
                         .duration = IMPEL_NEVER,
                         .source = state->spec->leaving,
                         .target = state->spec->leaving ? destination(def, state) : NULL};
    if (clock.deadline != IMPEL_NEVER) {
        shown.duration = clock.deadline - clock.entered;
        shown.progress = now < clock.deadline ? (double)shown.elapsed / (double)shown.duration : 1;
    }
    return shown;
}

static void list_states(listing *states, const chart *running, impel_time now)
{
    const chart_def *def = imp_chart_def(running);
    for (uint32_t index = 1; index < def->state_count;) {
        if (!imp_chart_is_active(running, index)) {
            index = def->states[index].end;
            continue;
        }
        impel_state *shown = imp_listing_add(states, sizeof *shown);
        if (shown) {
            *shown = describe_state(running, index, now);
        }
        index++;
    }
}

static void list_charts(listing *states, const agent *owner)
{
    impel_time now = own_time(owner);
    const step *at = LIST_FIRST(&owner->root->steps, step, sibling);
    for (; at; at = imp_next_step(NULL, at, true)) {
        if (child_of(at) && at->child->def->kind == STATECHART) {
            list_states(states, imp_chart_of(at->child), now);
        }
    }
}

impel_status impel_agent_states(impel_world *world, impel_agent_id agent_id, impel_state_list *out)
{
    impel_status status;
    if (!imp_require_agent(world, agent_id, &status)) {
        return status;
    }
    if (!out) {
        return imp_fail(world, IMPEL_INVALID, "there is nowhere to put the states");
    }
    wait_for_loop(world);
    listing *states = &world->listed_states;
    imp_listing_clear(states);
    const agent *owner =
        world->core.broken ? NULL : find_agent(&world->core.planner, PACKED(agent_id));
    if (owner) {
        list_charts(states, owner);
    }
    if (world->core.broken || states->failed) {
        return imp_out_of_memory(world);
    }
    *out = (impel_state_list){(const impel_state *const *)states->shown.items, states->shown.count};
    return IMPEL_OK;
}
