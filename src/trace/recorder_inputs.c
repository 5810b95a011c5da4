/* Input records as JSON. Each function gives NULL for a record about something that is gone. */
#include "trace/recorder.h"

#include <inttypes.h>

typedef struct spawn_count {
    const char *entity;
    uint64_t count;
} spawn_count;

static const impel_allocator *allocator_of(recorder *self)
{
    return &self->scribe.troupe.pool.allocator;
}

static json *begin(recorder *self, const record *head, const char *subject)
{
    return imp_scribe_record(&self->scribe, imp_input_words.words[head->kind],
                             imp_json_string(&self->scribe.page, subject));
}

static character *find_living(const recorder *self, uint64_t id)
{
    character *found = find_by_number(&self->scribe.troupe.by_id, id);
    return found && !found->is_gone ? found : NULL;
}

/* Of the named memory or the group, or of the agent that owns the memory. */
static const char *memory_name(const recorder *self, uint64_t id)
{
    if (id & NAMED_MEMORY_BIT) {
        return slots_find(&self->memories, id & ~NAMED_MEMORY_BIT);
    }
    const character *owner = find_living(self, id);
    return owner ? owner->name : NULL;
}

/* The memory may be closed before the line is printed. */
static const char *copy_memory_name(recorder *self, uint64_t id)
{
    return imp_arena_string(&self->scribe.page, memory_name(self, id));
}

static void add_membership(recorder *self, json *to, uint64_t group_id, const char *role)
{
    if (group_id) {
        add_string(&self->scribe, to, "group", copy_memory_name(self, group_id));
    }
    if (role) {
        add_string(&self->scribe, to, "role", role);
    }
}

/* Agents. */

static json *record_bind(recorder *self, const in_bind *order)
{
    const known_program *known = slots_find(&self->programs, order->program);
    known->instant[order->entity][order->act] = order->instant != 0;
    return NULL; /* each spawn says it */
}

uint64_t *imp_spawn_count(recorder *self, const char *entity)
{
    spawn_count *spawned = imp_names_find(&self->spawn_counts, entity);
    if (!spawned) {
        spawned = imp_alloc(allocator_of(self), sizeof *spawned);
        spawned->entity = imp_copy_text(allocator_of(self), entity, strlen(entity));
        (void)imp_names_add(&self->spawn_counts, allocator_of(self), spawned);
    }
    return &spawned->count;
}

const char *imp_agent_name(recorder *self, const char *entity, uint64_t number)
{
    text name = {.allocator = &self->scribe.page.allocator};
    imp_text_printf(&name, "%s#%" PRIu64, entity, number);
    return imp_text_string(&name);
}

json *imp_record_instant(recorder *self, const known_program *known, size_t index)
{
    const entity_def *entity = &known->program->entities[index];
    json *names = imp_json_array(&self->scribe.page);
    for (uint32_t i = 0; i < entity->act_count; i++) {
        bool is_new = known->instant[index][i];
        JSON_FOR_EACH(listed, names)
        {
            is_new = is_new && strcmp(listed->valuestring, entity->acts[i].actuator) != 0;
        }
        if (is_new) {
            add_string(&self->scribe, names, NULL, entity->acts[i].actuator);
        }
    }
    return names;
}

static json *first_values(recorder *self, const entity_def *entity, payload given)
{
    json *values = imp_json_object(&self->scribe.page);
    while (given.at < given.end) {
        const slot_def *slot = &entity->variables.slots[payload_cell(&given).bits];
        imp_json_add(values, slot->name, imp_scribe_value(&self->scribe, slot->kind, &given));
    }
    return values;
}

static json *record_spawn(recorder *self, const in_spawn *order)
{
    scribe *writer = &self->scribe;
    const known_program *known = slots_find(&self->programs, order->program);
    const entity_def *entity = &known->program->entities[order->entity];
    const char *name = imp_agent_name(self, entity->name, ++*imp_spawn_count(self, entity->name));
    json *made = begin(self, &order->head, name);
    imp_json_add(made, "id", imp_scribe_id(writer, order->agent));
    add_unsigned(writer, made, "seed", order->seed);
    add_unsigned(writer, made, "step_budget", order->step_budget);
    imp_json_add(made, "instant", imp_record_instant(self, known, order->entity));
    payload rest = PAYLOAD_OF(order);
    add_membership(self, made, order->group,
                   order->has_role ? imp_payload_text(&rest).bytes : NULL);
    imp_json_add(made, "variables", first_values(self, entity, rest));
    imp_troupe_enter(&writer->troupe, name, order->agent, known->program, entity);
    return made;
}

static json *record_agent(recorder *self, const in_agent *order)
{
    character *changed = find_living(self, order->agent);
    if (!changed) {
        return NULL;
    }
    json *made = begin(self, &order->head, changed->name);
    if (order->head.kind == IN_DESTROY) {
        imp_troupe_leave(&self->scribe.troupe, changed);
    } else {
        add_integer(&self->scribe, made, "time", order->time);
    }
    return made;
}

static json *record_budget(recorder *self, const in_budget *order)
{
    return imp_scribe_record(&self->scribe, imp_input_words.words[IN_BUDGET],
                             imp_json_unsigned(&self->scribe.page, order->steps));
}

static json *record_interval(recorder *self, const in_interval *order)
{
    const character *paced = find_living(self, order->agent);
    if (!paced) {
        return NULL;
    }
    json *made = begin(self, &order->head, paced->name);
    add_integer(&self->scribe, made, "interval", order->cadence.interval);
    return made;
}

static json *record_event(recorder *self, const in_event *order)
{
    const character *receiver = find_living(self, order->agent);
    if (!receiver) {
        return NULL;
    }
    const wme_type *type = self->scribe.catalog->types.items[order->type];
    json *made = begin(self, &order->head, type->name);
    add_string(&self->scribe, made, "agent", receiver->name);
    imp_json_add(made, "fields",
                 imp_scribe_fields(&self->scribe, &type->fields, PAYLOAD_OF(order)));
    return made;
}

/* Charts. */

static json *record_signal(recorder *self, const in_signal *order)
{
    const character *receiver = find_living(self, order->agent);
    if (!receiver) {
        return NULL;
    }
    payload rest = PAYLOAD_OF(order);
    json *made = begin(self, &order->head, imp_payload_text(&rest).bytes);
    add_string(&self->scribe, made, "agent", receiver->name);
    imp_scribe_data(&self->scribe, made, order->is_text, rest);
    return made;
}

static json *record_patch(recorder *self, const in_patch *order)
{
    scribe *writer = &self->scribe;
    if (order->agent && !find_living(self, order->agent)) {
        return NULL;
    }
    json *made = imp_scribe_record(writer, imp_input_words.words[order->head.kind],
                                   imp_json_unsigned(&writer->page, order->serial));
    if (order->head.kind == IN_UNPATCH) {
        return made;
    }
    payload rest = PAYLOAD_OF(order);
    const char *entity = imp_payload_text(&rest).bytes;
    if (order->agent) {
        add_string(writer, made, "agent", find_living(self, order->agent)->name);
    } else {
        add_string(writer, made, "entity", entity);
    }
    imp_json_add(made, "path", imp_scribe_value(writer, KIND_STRING, &rest));
    imp_json_add(made, "text", imp_scribe_value(writer, KIND_STRING, &rest));
    return made;
}

/* Goals and acts. */

static json *record_ability(recorder *self, const in_ability *order)
{
    scribe *writer = &self->scribe;
    payload rest = PAYLOAD_OF(order);
    errand started = {.id = order->request,
                      .name = imp_payload_text(&rest).bytes,
                      .owner = find_living(self, order->agent)};
    json *made = imp_scribe_errand(writer, imp_input_words.words[IN_ABILITY],
                                   imp_troupe_begin(&writer->troupe, started));
    imp_scribe_tagged(writer, made, rest);
    return made;
}

static json *record_goal(recorder *self, const in_goal *order)
{
    scribe *writer = &self->scribe;
    character *pursuer = find_living(self, order->agent);
    if (!pursuer) {
        return NULL;
    }
    const goal_def *def = pursuer->entity->goals[order->goal].goal;
    errand started = {.id = order->request, .name = def->name, .owner = pursuer};
    json *made = imp_scribe_errand(writer, imp_input_words.words[IN_GOAL],
                                   imp_troupe_begin(&writer->troupe, started));
    add_integer(writer, made, "priority", order->priority);
    json *types = imp_json_add(made, "types", imp_json_array(&writer->page));
    for (uint32_t i = 0; i < def->parameters.slot_count; i++) {
        add_string(writer, types, NULL, imp_kind_name(def->parameters.slots[i].kind));
    }
    imp_json_add(made, "args", imp_scribe_arguments(writer, &def->parameters, PAYLOAD_OF(order)));
    return made;
}

static json *record_cancel(recorder *self, const in_goal *order)
{
    const errand *goal = find_by_number(&self->scribe.troupe.goals.by_id, order->request);
    return goal && !goal->has_ended
               ? imp_scribe_errand(&self->scribe, imp_input_words.words[IN_CANCEL], goal)
               : NULL;
}

static json *record_outcome(recorder *self, const in_outcome *order)
{
    scribe *writer = &self->scribe;
    errand *act = find_by_number(&writer->troupe.acts.by_id, order->act);
    if (!act || act->has_ended) {
        return NULL;
    }
    imp_troupe_end(&writer->troupe, act);
    json *made = imp_scribe_errand(writer, imp_input_words.words[order->head.kind], act);
    if (order->head.kind == IN_RESTART) {
        return made;
    }
    add_string(writer, made, "outcome", imp_ending_words.words[order->ending]);
    payload rest = PAYLOAD_OF(order);
    if (order->ending == ACT_FAILED) {
        imp_json_add(made, "reason", imp_scribe_value(writer, KIND_STRING, &rest));
    } else if (order->ending == ACT_SUCCEEDED) {
        imp_scribe_result(writer, made, act->owner->program, act->act, rest);
    }
    return made;
}

/* Memories. */

static json *open_memory(recorder *self, const record *head, uint64_t id, payload rest)
{
    frame_text name = imp_payload_text(&rest);
    char *kept = imp_copy_text(allocator_of(self), name.bytes, name.length);
    (void)slots_mirror(&self->memories, allocator_of(self), id & ~NAMED_MEMORY_BIT, kept);
    return begin(self, head, name.bytes);
}

static json *close_memory(recorder *self, const record *head, uint64_t id)
{
    json *made = begin(self, head, copy_memory_name(self, id));
    char *kept = slots_find(&self->memories, id & ~NAMED_MEMORY_BIT);
    imp_free(allocator_of(self), kept, strlen(kept) + 1);
    slots_unmirror(&self->memories, id & ~NAMED_MEMORY_BIT);
    return made;
}

static json *record_memory(recorder *self, const in_memory *order)
{
    return order->head.kind == IN_OPEN_MEMORY
               ? open_memory(self, &order->head, order->memory, PAYLOAD_OF(order))
               : close_memory(self, &order->head, order->memory);
}

/* The game's side has checked that the agents of these are alive. */
static json *record_group(recorder *self, const in_group *order)
{
    payload rest = PAYLOAD_OF(order);
    if (order->head.kind == IN_OPEN_GROUP) {
        return open_memory(self, &order->head, order->group, rest);
    }
    if (order->head.kind == IN_CLOSE_GROUP) {
        return close_memory(self, &order->head, order->group);
    }
    if (order->head.kind == IN_JOIN) {
        json *made = begin(self, &order->head, find_living(self, order->agent)->name);
        add_membership(self, made, order->group, imp_payload_text(&rest).bytes);
        return made;
    }
    json *made = begin(self, &order->head, copy_memory_name(self, order->group));
    if (order->agent) {
        add_string(&self->scribe, made, "agent", find_living(self, order->agent)->name);
    }
    return made;
}

static json *take_wme(scribe *writer, const wme_type *type, const in_wmes *order, payload *from)
{
    const char *start = from->at;
    json *made = imp_json_object(&writer->page);
    const slot_def *declared = type->fields.slots;
    if (type->key != NO_INDEX) {
        imp_json_add(made, declared[type->key].name,
                     imp_scribe_value(writer, declared[type->key].kind, from));
    }
    for (uint32_t i = 0; i < type->fields.slot_count; i++) {
        if (is_given(order, i)) {
            imp_json_add(made, declared[i].name, imp_scribe_value(writer, declared[i].kind, from));
        }
    }
    skip_if_blank(from, start);
    return made;
}

static void add_wmes(scribe *writer, json *to, const wme_type *type, const in_wmes *order)
{
    payload rest = wmes_in(order, type->fields.slot_count);
    if (order->head.kind != IN_REPORT) {
        imp_json_add(to, "fields", take_wme(writer, type, order, &rest));
        return;
    }
    json *wmes = imp_json_add(to, "wmes", imp_json_array(&writer->page));
    while (rest.at < rest.end) {
        imp_json_add(wmes, NULL, take_wme(writer, type, order, &rest));
    }
}

static json *record_wmes(recorder *self, const in_wmes *order)
{
    scribe *writer = &self->scribe;
    if (!memory_name(self, order->memory)) {
        return NULL;
    }
    const wme_type *type = writer->catalog->types.items[order->type];
    json *made = begin(self, &order->head, type->name);
    add_string(writer, made, order->memory & NAMED_MEMORY_BIT ? "memory" : "agent",
               copy_memory_name(self, order->memory));
    if (order->head.kind == IN_REMOVE) {
        payload key = PAYLOAD_OF(order);
        imp_json_add(made, "key",
                     imp_scribe_value(writer, type->fields.slots[type->key].kind, &key));
    } else if (order->head.kind != IN_CLEAR) {
        add_wmes(writer, made, type, order);
    }
    return made;
}

json *imp_record_change(recorder *self, const record *change)
{
    switch ((input_kind)change->kind) {
    case IN_BIND:
        return record_bind(self, (const in_bind *)change);
    case IN_SPAWN:
        return record_spawn(self, (const in_spawn *)change);
    case IN_DESTROY:
    case IN_PAUSE:
    case IN_RESUME:
        return record_agent(self, (const in_agent *)change);
    case IN_GOAL:
        return record_goal(self, (const in_goal *)change);
    case IN_CANCEL:
        return record_cancel(self, (const in_goal *)change);
    case IN_EVENT:
        return record_event(self, (const in_event *)change);
    case IN_OUTCOME:
    case IN_RESTART:
        return record_outcome(self, (const in_outcome *)change);
    case IN_OPEN_MEMORY:
    case IN_CLOSE_MEMORY:
        return record_memory(self, (const in_memory *)change);
    case IN_SIGNAL:
        return record_signal(self, (const in_signal *)change);
    case IN_ABILITY:
        return record_ability(self, (const in_ability *)change);
    case IN_CHART:
        return NULL; /* it follows from the patches */
    case IN_PATCH:
    case IN_UNPATCH:
        return record_patch(self, (const in_patch *)change);
    case IN_OPEN_GROUP:
    case IN_CLOSE_GROUP:
    case IN_JOIN:
    case IN_COMMAND:
        return record_group(self, (const in_group *)change);
    case IN_BUDGET:
        return record_budget(self, (const in_budget *)change);
    case IN_INTERVAL:
        return record_interval(self, (const in_interval *)change);
    case IN_PUT:
    case IN_ADD:
    case IN_REPORT:
    case IN_REMOVE:
    case IN_CLEAR:
        break;
    }
    return record_wmes(self, (const in_wmes *)change);
}

json *imp_record_changes(recorder *self, payload changes)
{
    json *all = imp_json_array(&self->scribe.page);
    for (const record *each; (each = take_record(&changes));) {
        json *made = imp_record_change(self, each);
        if (made) {
            imp_json_add(all, NULL, made);
        }
    }
    return all;
}

static void end_run(scribe *writer, json *all, uint64_t *unchanged)
{
    if (*unchanged > 0) {
        json *count = imp_json_unsigned(&writer->page, *unchanged);
        imp_json_add(all, NULL, imp_scribe_record(writer, "unchanged", count));
    }
    *unchanged = 0;
}

/* Reports that are the same as those in their places in the tick before are only counted. */
json *imp_record_reports(recorder *self, payload reports)
{
    json *all = imp_json_array(&self->scribe.page);
    const record *earlier = frame_next(&self->earlier_reports, NULL);
    uint64_t unchanged = 0;
    for (const record *each; (each = take_record(&reports));) {
        if (!memory_name(self, ((const in_wmes *)each)->memory)) {
            continue;
        }
        if (earlier && earlier->size == each->size && memcmp(earlier, each, each->size) == 0) {
            unchanged++;
        } else {
            end_run(&self->scribe, all, &unchanged);
            imp_json_add(all, NULL, record_wmes(self, (const in_wmes *)each));
        }
        earlier = earlier ? frame_next(&self->earlier_reports, earlier) : NULL;
        (void)frame_add(&self->reports, each, each->size);
    }
    end_run(&self->scribe, all, &unchanged);
    frame emptied = self->earlier_reports;
    self->earlier_reports = self->reports;
    self->reports = emptied;
    frame_clear(&self->reports);
    return all;
}
