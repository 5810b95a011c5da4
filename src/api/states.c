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

/* False if memory ran out. */
static bool describe_cause(impel_world *world, const out_event *cause, impel_state_change *shown)
{
    payload rest = PAYLOAD_OF(cause);
    shown->event = imp_payload_text(&rest).bytes;
    if (cause->is_text) {
        shown->text = imp_payload_text(&rest).bytes;
    } else if (rest.at < rest.end) {
        if (!imp_unpack_tagged(&world->arguments, rest)) {
            return false;
        }
        shown->values = world->arguments.values.items;
        shown->value_count = world->arguments.values.count;
    }
    return true;
}

/* Whether a record is another change of the same chart, for the same cause. */
static bool goes_on(const out_state *change, const record *next)
{
    const out_state *later = (const out_state *)next;
    return next->kind == OUT_STATE && later->agent == change->agent &&
           later->chart == change->chart && later->has_event == change->has_event;
}

/* False if the agent is gone afterwards. */
static bool tell_table(const loaded_program *owner, const impel_state_change *shown)
{
    const impel_table_state *listed = imp_names_find(&owner->table_states, shown->state);
    if (listed) {
        listed->on_entry(shown, owner->table_user);
    }
    return find_proxy(shown->world, PACKED(shown->agent)) != NULL;
}

const record *imp_deliver_states(impel_world *world, const frame *output, const out_state *change,
                                 const out_event *latest)
{
    const agent_proxy *proxy = find_proxy(world, change->agent);
    const loaded_program *owner = proxy ? acting_entity(proxy)->owner : NULL;
    if (!owner || (!world->on_state && owner->table_states.count == 0)) {
        return &change->head;
    }
    const chart_def *def = owner->program->charts[change->chart];
    impel_state_change shown = {
        .world = world, .agent = UNPACKED(impel_agent_id, proxy->id), .chart = def->spec->name};
    if (change->has_event && !describe_cause(world, latest, &shown)) {
        world->broken = true;
        return &change->head;
    }
    const char *end = output->bytes.items + output->bytes.count;
    world->callback_depth++;
    for (;; change++) {
        const state_def *state = &def->states[change->state];
        shown.agent_user = proxy->user;
        shown.state = state->name;
        shown.depth = state->depth;
        shown.entered = change->is_entered;
        shown.is_atomic = state->is_atomic;
        shown.is_final = state->is_final;
        shown.is_invoked = change->is_invoked;
        bool has_table = owner->table_states.count > 0 && shown.entered;
        if ((!has_table || tell_table(owner, &shown)) && world->on_state) {
            world->on_state(&shown, world->on_state_user);
        }
        if ((const char *)(change + 1) == end || !goes_on(change, &change[1].head) ||
            world->broken || !find_proxy(world, change->agent)) {
            break;
        }
    }
    world->callback_depth--;
    return &change->head;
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
                         .depth = state->depth,
                         .is_atomic = state->is_atomic,
                         .is_final = state->is_final,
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
