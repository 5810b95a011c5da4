#include "replay/feed.h"

#include "api/abilities.h"
#include "api/acts.h"
#include "api/values.h"
#include "api/wiring.h"
#include "replay/reading.h"

#include <inttypes.h>

/* Agents. */

static loaded_entity *entity_named_by(impel_replay *self, const char *name)
{
    char *entity_name = imp_arena_string(page_of(self), name);
    entity_name[strcspn(entity_name, "#")] = '\0';
    loaded_entity *entity = NULL;
    imp_replay_require(self, imp_find_entity(self->world, entity_name, &entity));
    return entity;
}

/* The one actuator of a replay is not instant, so this corrects what wiring has told the core. */
static void make_instant(impel_replay *self, const loaded_entity *entity, const json *actuator_name)
{
    if (!cJSON_IsString(actuator_name)) {
        imp_replay_refuse(self, "'instant' must hold the names of actuators");
    }
    for (uint32_t i = 0; i < entity->def->act_count; i++) {
        const act_def *act = &entity->def->acts[i];
        if (strcmp(act->actuator, actuator_name->valuestring) != 0) {
            continue;
        }
        if (act->result.kind != KIND_VOID) {
            imp_replay_refuse(self, "act '%s' has a result, but its actuator '%s' was instant",
                              act->name, act->actuator);
        }
        uint32_t index = (uint32_t)(entity - entity->owner->entities);
        in_bind bound = {{IN_BIND, 0}, entity->owner->id, index, i, true};
        frame_begin(&self->world->pending.changes, &bound, sizeof bound);
        imp_replay_require(self, end_change(self->world));
    }
}

void imp_feed_instant(impel_replay *self, const json *line)
{
    const json *entities = imp_read_array(self, line, "instant");
    JSON_FOR_EACH(each, entities)
    {
        const loaded_entity *entity =
            imp_names_find(&self->world->entities, imp_read_string(self, each, "entity"));
        const json *names = imp_read_array(self, each, "actuators");
        JSON_FOR_EACH(actuator_name, names)
        {
            if (entity && entity->users > 0) {
                make_instant(self, entity, actuator_name);
            }
        }
    }
}

static void read_variables(impel_replay *self, const json *given, const entity_def *entity,
                           impel_agent_desc *desc)
{
    impel_named_value *values = ARENA_ARRAY(page_of(self), impel_named_value, json_length(given));
    JSON_FOR_EACH(member, given)
    {
        uint32_t slot = imp_read_slot(self, member, &entity->variables, entity->name, "variable");
        value_kind kind = entity->variables.slots[slot].kind;
        values[desc->variable_count++] =
            (impel_named_value){member->string, imp_read_value(self, member, kind, member->string)};
    }
    desc->variables = values;
}

/* Agents can print an id, but a trace does not show how the game came by it: a spawn that failed
 * has used one up, and a save has only the living. So each spawn says which vacant slot comes next.
 */
static void skip_to_id(impel_replay *self, uint64_t wanted)
{
    enum { LONGEST_SKIP = 1 << 20 };
    slots *ids = &self->world->agents;
    size_t index = id_slot(wanted);
    if (id_generation(wanted) == 0 ||
        index > ids->all.count + (self->has_restored ? LONGEST_SKIP : 0)) {
        return;
    }
    if (!VEC_RESERVE(&self->world->pool.allocator, &ids->all, index + 1)) {
        imp_replay_stop(self, imp_out_of_memory(self->world));
    }
    while (ids->all.count <= index) {
        ids->all.items[ids->all.count++] = (struct slot){0};
    }
    struct slot *chosen = &ids->all.items[index];
    if (!chosen->item && chosen->generation < id_generation(wanted)) {
        *chosen = (struct slot){.generation = id_generation(wanted) - 1};
        ids->first_vacant = (uint32_t)index + 1;
    }
}

const char *imp_read_new_name(impel_replay *self, const json *holder, const char *key)
{
    const char *name = imp_read_string(self, holder, key);
    if (imp_names_find(&self->scribe.troupe.by_name, name)) {
        imp_replay_refuse(self, "there is already an agent named '%.100s'", name);
    }
    return name;
}

void imp_introduce_agent(impel_replay *self, const char *name, uint64_t id)
{
    impel_world *world = self->world;
    const loaded_entity *entity = find_proxy(world, id)->entity;
    const character *entered =
        imp_troupe_enter(&self->scribe.troupe, name, id, entity->owner->program, entity->def);
    self->agents_changed = true;
    if (self->desc.on_spawn) {
        world->callback_depth++;
        self->desc.on_spawn(world, &entered->shown, self->desc.user);
        world->callback_depth--;
    }
}

static void feed_spawn(impel_replay *self, const json *order)
{
    impel_world *world = self->world;
    const char *name = imp_read_new_name(self, order, "spawn");
    loaded_entity *entity = entity_named_by(self, name);
    impel_agent_desc desc = {.size = sizeof desc, .entity = entity->name};
    desc.seed = imp_read_unsigned(self, order, "seed");
    desc.step_budget = (uint32_t)imp_read_integer(self, order, "step_budget", 1, UINT32_MAX);
    read_variables(self, imp_read_object(self, order, "variables"), entity->def, &desc);
    imp_read_membership(self, order, &desc);

    imp_replay_require(self, imp_use_entity(world, entity));
    const json *instant = imp_read_array(self, order, "instant");
    JSON_FOR_EACH(actuator_name, instant)
    {
        make_instant(self, entity, actuator_name);
    }
    skip_to_id(self, imp_read_agent_id(json_get(order, "id")));
    impel_agent_id id = {0};
    imp_replay_require(self, impel_spawn(world, &desc, &id));
    release_entity(world, entity);
    imp_introduce_agent(self, name, PACKED(id));
}

static void feed_destroy(impel_replay *self, const json *order)
{
    character *destroyed = imp_read_agent(self, order, "destroy");
    imp_replay_require(self, impel_agent_destroy(self->world, destroyed->shown.id));
    imp_troupe_leave(&self->scribe.troupe, destroyed);
    self->agents_changed = true;
}

static void feed_pause(impel_replay *self, const json *order, input_kind kind, impel_time until)
{
    impel_world *world = self->world;
    const character *paused = imp_read_agent(self, order, imp_input_words.words[kind]);
    world->now = imp_read_integer(self, order, "time", world->now, until);
    imp_replay_require(self, impel_agent_set_paused(world, paused->shown.id, kind == IN_PAUSE));
}

static void feed_budget(impel_replay *self, const json *order)
{
    int64_t steps = imp_read_integer(self, order, "tick_budget", 0, UINT32_MAX);
    imp_replay_require(self, impel_set_tick_budget(self->world, (uint32_t)steps));
}

static void feed_interval(impel_replay *self, const json *order)
{
    const character *paced = imp_read_agent(self, order, "pace");
    impel_time interval = imp_read_integer(self, order, "interval", 0, LONGEST_INTERVAL);
    imp_replay_require(self, impel_agent_set_interval(self->world, paced->shown.id, interval));
}

static void feed_event(impel_replay *self, const json *order)
{
    const char *name = imp_read_string(self, order, "event");
    const character *receiver = imp_read_agent(self, order, "agent");
    const wme_type *type = imp_catalog_find(&self->world->catalog, name);
    if (!type || !type->is_event) {
        imp_replay_refuse(self, "no program declares an event '%.100s'", name);
    }
    const impel_value *values =
        imp_read_fields(self, imp_read_object(self, order, "fields"), &type->fields, name);
    imp_replay_require(
        self, impel_send(self->world, receiver->shown.id, name, values, type->fields.slot_count));
}

/* Goals and acts. */

static errand *read_errand(impel_replay *self, const json *order, const ledger *book,
                           const char *noun)
{
    uint64_t number = imp_read_unsigned(self, order, "number");
    errand *found = find_by_number(&book->by_number, number);
    if (!found || found->has_ended) {
        imp_replay_refuse(self, "no running %s has the number %" PRIu64, noun, number);
    }
    return found;
}

/* A goal or an ability. */
static void feed_goal(impel_replay *self, const json *order, input_kind kind)
{
    troupe *everyone = &self->scribe.troupe;
    impel_goal_desc desc = {.size = sizeof desc,
                            .name = imp_read_string(self, order, imp_input_words.words[kind])};
    character *pursuer = imp_read_agent(self, order, "agent");
    int64_t number = (int64_t)everyone->goals.count + 1;
    imp_read_integer(self, order, "number", number, number);
    if (kind == IN_GOAL) {
        desc.priority = (int32_t)imp_read_integer(self, order, "priority", INT32_MIN, INT32_MAX);
    }
    desc.args = imp_read_tagged(self, order, &desc.arg_count);

    impel_goal_id id = {0};
    imp_replay_require(self, (kind == IN_GOAL ? impel_goal_start : imp_order_ability)(
                                 self->world, pursuer->shown.id, &desc, &id));
    imp_troupe_begin(everyone, (errand){.id = id.serial, .name = desc.name, .owner = pursuer});
}

static void feed_cancel(impel_replay *self, const json *order)
{
    const errand *goal = read_errand(self, order, &self->scribe.troupe.goals, "goal");
    imp_replay_require(self, impel_goal_cancel(self->world, (impel_goal_id){goal->id}));
}

static void feed_outcome(impel_replay *self, const json *order)
{
    errand *running = read_errand(self, order, &self->scribe.troupe.acts, "act");
    size_t ending = imp_read_word(self, order, "outcome", &imp_ending_words);
    const json *reason = json_get(order, "reason");
    impel_value misfit = impel_int(0);
    impel_act_result result = {.size = sizeof result};
    if (ending == ACT_SUCCEEDED) {
        result.values =
            imp_read_recorded_result(self, order, running->owner->program, running->act);
        result.value_count = running->act->result_count;
    } else if (ending == ACT_FAULTED) {
        result.values = &misfit;
        result.value_count = running->act->result_count == 0;
    } else if (reason) {
        result.reason = imp_read_value(self, reason, KIND_STRING, "reason").as.s;
    }
    impel_outcome outcome = ending == ACT_FAILED ? IMPEL_FAILURE : IMPEL_SUCCESS;
    imp_replay_require(self,
                       impel_act_finish(self->world, imp_public_act_id(self->world, running->id),
                                        outcome, &result));
    imp_troupe_end(&self->scribe.troupe, running);
}

static void feed_restart(impel_replay *self, const json *order)
{
    errand *running = read_errand(self, order, &self->scribe.troupe.acts, "act");
    if (!imp_start_act_again(self->world, running->id)) {
        imp_replay_stop(self, imp_out_of_memory(self->world));
    }
    imp_troupe_end(&self->scribe.troupe, running);
}

static void feed_memory(impel_replay *self, const json *order, input_kind kind)
{
    impel_memory_id id = {0};
    const char *name = imp_read_string(self, order, imp_input_words.words[kind]);
    imp_replay_require(self, impel_memory_open(self->world, name, &id));
    if (kind == IN_CLOSE_MEMORY) {
        imp_replay_require(self, impel_memory_destroy(self->world, id));
    }
}

static void feed_change(impel_replay *self, const json *order, input_kind kind, impel_time until)
{
    switch (kind) {
    case IN_SPAWN:
        feed_spawn(self, order);
        break;
    case IN_DESTROY:
        feed_destroy(self, order);
        break;
    case IN_PAUSE:
    case IN_RESUME:
        feed_pause(self, order, kind, until);
        break;
    case IN_GOAL:
    case IN_ABILITY:
        feed_goal(self, order, kind);
        break;
    case IN_CANCEL:
        feed_cancel(self, order);
        break;
    case IN_EVENT:
        feed_event(self, order);
        break;
    case IN_OUTCOME:
        feed_outcome(self, order);
        break;
    case IN_RESTART:
        feed_restart(self, order);
        break;
    case IN_OPEN_MEMORY:
    case IN_CLOSE_MEMORY:
        feed_memory(self, order, kind);
        break;
    case IN_SIGNAL:
        imp_feed_signal(self, order);
        break;
    case IN_PATCH:
        imp_feed_patch(self, order);
        break;
    case IN_UNPATCH:
        imp_feed_revert(self, order);
        break;
    case IN_OPEN_GROUP:
    case IN_CLOSE_GROUP:
    case IN_JOIN:
    case IN_COMMAND:
        imp_feed_group(self, order, kind);
        break;
    case IN_BUDGET:
        feed_budget(self, order);
        break;
    case IN_INTERVAL:
        feed_interval(self, order);
        break;
    case IN_PUT:
    case IN_ADD:
    case IN_REMOVE:
    case IN_CLEAR:
        imp_feed_wmes(self, order, kind);
        break;
    case IN_BIND:
    case IN_CHART:
    case IN_REPORT:
        imp_replay_refuse(self, "a report belongs in 'reports', not in 'in'");
    }
}

void imp_feed_changes(impel_replay *self, const json *changes, impel_time until)
{
    JSON_FOR_EACH(order, changes)
    {
        size_t kind = 0;
        imp_read_kind(self, order, &imp_input_words, &kind);
        feed_change(self, order, (input_kind)kind, until);
        /* Events and outcomes would otherwise wait until the end of the frame. */
        if (has_mail(&self->world->mailbox)) {
            imp_read_mail(self->world, true);
        }
    }
}
