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
    world->shown_agent = 0;
    return IMPEL_OK;
}

static void deliver_event(impel_world *world, const out_event *heard)
{
    const agent_proxy *proxy =
        world->on_ignored && !heard->is_taken ? find_proxy(world, heard->agent) : NULL;
    if (proxy) {
        world->on_ignored(proxy->user, payload_name(&PAYLOAD_OF(heard)).bytes,
                          world->on_state_user);
    }
}

/* What the game is shown. Most of it stands from one change to the next. */
typedef struct bulletin {
    impel_state_change shown;
    uint32_t chart, cause;
    const chart_def *def; /* NULL at first, and then the rest is not set */
    const state_def *states;
    impel_state_callback *tell; /* never NULL */
    void *user;
} bulletin;

/* Stands in for the game's callback if there is none, or if the chart is a table that has its own.
 */
static void tell_table_first(const impel_state_change *change, void *user)
{
    const loaded_program *owner = user;
    impel_world *world = change->world;
    const impel_table_state *listed = change->entered && owner->table_states.count > 0
                                          ? imp_names_find(&owner->table_states, change->state)
                                          : NULL;
    if (listed) {
        listed->on_entry(change, owner->table_user);
    }
    if (world->on_state && find_proxy(world, PACKED(change->agent))) {
        world->on_state(change, world->on_state_user);
    }
}

/* False if the agent is gone. */
static bool show_chart(bulletin *self, const out_state *change)
{
    impel_world *world = self->shown.world;
    const agent_proxy *proxy = find_proxy(world, change->agent);
    if (!proxy) {
        return false;
    }
    loaded_program *owner = acting_entity(proxy)->owner;
    bool is_direct = world->on_state && owner->table_states.count == 0;
    world->shown_agent = proxy->id;
    self->chart = change->chart;
    self->cause = NO_INDEX;
    self->def = owner->program->charts[change->chart];
    self->states = self->def->states;
    self->tell = is_direct ? world->on_state : tell_table_first;
    self->user = is_direct ? world->on_state_user : owner;
    self->shown.agent = UNPACKED(impel_agent_id, proxy->id);
    self->shown.agent_user = proxy->user;
    self->shown.chart = self->def->spec->name;
    return true;
}

/* False if memory ran out. */
static bool show_cause(bulletin *self, uint32_t cause, const out_event *latest)
{
    impel_state_change *shown = &self->shown;
    self->cause = cause;
    shown->event = cause >= FIRST_TOPIC ? self->def->numbered[cause - FIRST_TOPIC]->name : NULL;
    shown->values = NULL;
    shown->value_count = 0;
    shown->text = NULL;
    if (cause != LATEST_OUT_EVENT) {
        return true;
    }
    payload rest = PAYLOAD_OF(latest);
    shown->event = payload_name(&rest).bytes;
    if (latest->is_text) {
        shown->text = payload_name(&rest).bytes;
    } else if (rest.at < rest.end) {
        argument_list *unpacked = &shown->world->arguments;
        if (!imp_unpack_tagged(unpacked, rest)) {
            return false;
        }
        shown->values = unpacked->values.items;
        shown->value_count = unpacked->values.count;
    }
    return true;
}

static void deliver_state(impel_world *world, bulletin *self, const out_state *change,
                          const out_event *const *latest)
{
    if ((!self->def || change->agent != world->shown_agent || change->chart != self->chart) &&
        !show_chart(self, change)) {
        return;
    }
    if (change->cause != self->cause && !show_cause(self, change->cause, *latest)) {
        world->broken = true;
        return;
    }
    const state_def *state = &self->states[change->state];
    self->shown.state = state->name;
    self->shown.depth = state->depth;
    self->shown.entered = change->is_entered;
    self->shown.is_atomic = change->is_atomic;
    self->shown.is_final = change->is_final;
    self->shown.is_invoked = change->is_invoked;
    self->tell(&self->shown, self->user);
}

const record *imp_deliver_states(impel_world *world, const frame *output, const record *first,
                                 const out_event **latest)
{
    bulletin news;
    news.shown.world = world;
    news.def = NULL;
    const char *end = output->bytes.items + output->bytes.count;
    const char *at = (const char *)first;
    const record *last = first;
    world->callback_depth++;
    do {
        const record *each = (const record *)(const void *)at;
        if (each->kind == OUT_STATE) {
            deliver_state(world, &news, (const out_state *)each, latest);
            at += sizeof(out_state);
        } else if (each->kind == OUT_EVENT) {
            *latest = (const out_event *)each;
            news.cause = NO_INDEX;
            deliver_event(world, *latest);
            at += each->size;
        } else {
            break;
        }
        last = each;
    } while (at < end && !world->broken);
    world->callback_depth--;
    return last;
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
    const step *at = first_step(owner->root);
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
