/* The struct that a replay gives WMEs from is an array of values, one for each slot of the type. */
#include "replay/feed.h"

#include "api/layouts.h"
#include "api/values.h"
#include "replay/reading.h"

typedef struct target {
    const wme_type *type;
    impel_memory_id memory;
} target;

static target read_target(impel_replay *self, const json *order, input_kind kind)
{
    const char *name = imp_read_string(self, order, imp_input_words.words[kind]);
    target found = {.type = imp_catalog_find(&self->world->catalog, name)};
    if (!found.type || found.type->is_event) {
        imp_replay_refuse(self, "no program declares a WME type '%.100s'", name);
    }
    if (json_get(order, "memory")) {
        const char *shared = imp_read_string(self, order, "memory");
        imp_replay_require(self, impel_memory_open(self->world, shared, &found.memory));
    } else {
        found.memory = impel_agent_memory(imp_read_agent(self, order, "agent")->shown.id);
    }
    return found;
}

static uint32_t slot_of(impel_replay *self, const wme_type *type, const json *member)
{
    return imp_read_slot(self, member, &type->fields, type->name, "field");
}

/* The layout of the fields that `first` has. It is NULL in an empty report. */
static layout *fit_layout(impel_replay *self, const wme_type *type, const json *first)
{
    impel_field *fields = ARENA_ARRAY(page_of(self), impel_field, type->fields.slot_count);
    size_t count = 0;
    JSON_FOR_EACH(member, first)
    {
        uint32_t slot = slot_of(self, type, member);
        fields[count++] = (impel_field){member->string, (impel_type)type->fields.slots[slot].kind,
                                        slot * sizeof(impel_value) + offsetof(impel_value, as)};
    }
    if (first && count == 0 && type->key != NO_INDEX) {
        imp_replay_refuse(self, "a WME of type '%s' lacks its key", type->name);
    }
    layout *fitted = NULL;
    imp_replay_require(self, imp_layout_fit(self->world, type, fields, count, &fitted));
    /* To a game, no list means all the fields. Here it means none. */
    if (count == 0) {
        imp_layout_clear(fitted);
    }
    return fitted;
}

static const impel_value *read_wme(impel_replay *self, const layout *fitted, const json *given)
{
    const wme_type *type = fitted->type;
    impel_value *values = ARENA_ARRAY(page_of(self), impel_value, type->fields.slot_count);
    uint32_t matched = 0;
    JSON_FOR_EACH(member, given)
    {
        uint32_t slot = slot_of(self, type, member);
        values[slot] = imp_read_value(self, member, type->fields.slots[slot].kind, member->string);
        matched += slot == type->key || is_given(&fitted->order, slot);
    }
    if (matched != fitted->field_count || (int)matched != cJSON_GetArraySize(given)) {
        imp_replay_refuse(self, "the WMEs in a report of '%s' must all have the same fields",
                          type->name);
    }
    return values;
}

/* Writes one record with `count` WMEs: `first`, and those that follow it. */
static void write_wmes(impel_replay *self, frame *to, input_kind kind, target where,
                       const json *first, uint32_t count)
{
    const impel_value **wmes = ARENA_ARRAY(page_of(self), const impel_value *, count);
    layout *fitted = NULL;
    const json *each = first;
    for (uint32_t i = 0; i < count; i++, each = each->next) {
        if (!cJSON_IsObject(each)) {
            imp_replay_refuse(self, "the fields of '%s' must be an object", where.type->name);
        }
        fitted = fitted ? fitted : fit_layout(self, where.type, first);
        wmes[i] = read_wme(self, fitted, each);
    }
    fitted = fitted ? fitted : fit_layout(self, where.type, NULL);

    begin_wmes(to, kind, PACKED(where.memory), fitted);
    impel_status status = IMPEL_OK;
    for (uint32_t i = 0; status == IMPEL_OK && i < count; i++) {
        status = imp_put_wme(self->world, to, fitted, wmes[i]);
    }
    imp_layout_free(self->world, fitted);
    if (status != IMPEL_OK) {
        frame_cancel(to);
    } else if (!frame_end(to)) {
        status = imp_out_of_memory(self->world);
    }
    imp_replay_require(self, status);
}

static void withdraw(impel_replay *self, const json *order, input_kind kind, target where)
{
    impel_world *world = self->world;
    const wme_type *type = where.type;
    impel_value key = {0};
    if (kind == IN_REMOVE && type->key == NO_INDEX) {
        imp_replay_refuse(self, "'%s' has no key to remove by", type->name);
    } else if (kind == IN_REMOVE) {
        key =
            imp_read_value(self, json_get(order, "key"), type->fields.slots[type->key].kind, "key");
    }
    impel_layout_desc desc = {
        .size = sizeof desc, .type = type->name, .struct_size = type->struct_size};
    impel_layout_id id = {0};
    imp_replay_require(self, impel_layout_create(world, &desc, &id));
    imp_replay_require(self, kind == IN_REMOVE ? impel_wme_remove(world, where.memory, id, key)
                                               : impel_wme_clear(world, where.memory, id));
    imp_replay_require(self, impel_layout_destroy(world, id));
}

void imp_feed_wmes(impel_replay *self, const json *order, input_kind kind)
{
    target where = read_target(self, order, kind);
    if (kind == IN_PUT || kind == IN_ADD) {
        write_wmes(self, &self->world->pending.changes, kind, where, json_get(order, "fields"), 1);
    } else {
        withdraw(self, order, kind, where);
    }
}

static bool registers(const loaded_entity *entity, const wme_type *type, const char *memory_name)
{
    for (uint32_t i = 0; i < entity->def->sensor_count; i++) {
        const sensor_def *each = &entity->def->sensors[i];
        const char *into =
            each->memory == OWN_MEMORY ? NULL : entity->owner->program->memory_names[each->memory];
        if (entity->owner->types[each->type] == type &&
            (into && memory_name ? strcmp(into, memory_name) == 0 : into == memory_name)) {
            return true;
        }
    }
    return false;
}

/* In a game, an edit that dropped the registration would stop the reports. To go on feeding them
 * would pass an agent that is blind. */
static void require_registration(impel_replay *self, const json *report, const wme_type *type)
{
    const table *entities = &self->world->entities;
    bool is_shared = json_get(report, "memory") != NULL;
    const char *whose = is_shared ? imp_read_string(self, report, "memory")
                                  : imp_read_agent(self, report, "agent")->shown.entity;
    for (uint32_t row = 0; row < entities->capacity; row++) {
        const loaded_entity *each = entities->rows[row].item;
        if (each && (is_shared || strcmp(each->name, whose) == 0) &&
            registers(each, type, is_shared ? whose : NULL)) {
            return;
        }
    }
    imp_replay_refuse(self, "a sensor reports '%s' for %.100s, but no 'register wme' asks for that",
                      type->name, whose);
}

static void feed_report(impel_replay *self, const json *report)
{
    target where = read_target(self, report, IN_REPORT);
    require_registration(self, report, where.type);
    const json *wmes = imp_read_array(self, report, "wmes");
    if (!wmes) {
        imp_replay_refuse(self, "the report of '%s' has no 'wmes'", where.type->name);
    }
    write_wmes(self, &self->world->pending.reports, IN_REPORT, where, wmes->child,
               (uint32_t)cJSON_GetArraySize(wmes));
}

/* Returns the earlier report that comes next. */
static const record *repeat_reports(impel_replay *self, const json *run, const record *earlier)
{
    for (uint64_t left = imp_read_unsigned(self, run, "unchanged"); left > 0; left--) {
        if (!earlier) {
            imp_replay_refuse(self, "more reports are unchanged than the tick before had");
        }
        if (!frame_add(&self->world->pending.reports, earlier, earlier->size)) {
            imp_replay_stop(self, imp_out_of_memory(self->world));
        }
        earlier = frame_next(&self->earlier_reports, earlier);
    }
    return earlier;
}

void imp_feed_reports(impel_replay *self, const json *reports)
{
    const record *earlier = frame_next(&self->earlier_reports, NULL);
    JSON_FOR_EACH(report, reports)
    {
        if (json_get(report, "unchanged")) {
            earlier = repeat_reports(self, report, earlier);
        } else {
            feed_report(self, report);
            earlier = earlier ? frame_next(&self->earlier_reports, earlier) : NULL;
        }
    }
    const frame *fed = &self->world->pending.reports;
    frame_clear(&self->earlier_reports);
    if (!frame_is_empty(fed)) {
        frame_put_bytes(&self->earlier_reports, fed->bytes.items, fed->bytes.count);
    }
}
