#include "replay/reading.h"

#include "api/values.h"

#include <inttypes.h>
#include <stdlib.h>

const json *imp_read_kind(impel_replay *self, const json *holder, const vocabulary *kinds,
                          size_t *kind)
{
    if (!cJSON_IsObject(holder)) {
        imp_replay_refuse(self, "a record must be a JSON object");
    }
    const json *found = NULL;
    JSON_FOR_EACH(member, holder)
    {
        size_t word = imp_find_word(kinds, member->string);
        if (word < kinds->count && found) {
            imp_replay_refuse(self, "a record cannot be both '%s' and '%s'", found->string,
                              member->string);
        }
        if (word < kinds->count) {
            found = member;
            *kind = word;
        }
    }
    if (!found) {
        imp_replay_refuse(self, "a record is of no known kind; its first key is '%.100s'",
                          holder->child ? holder->child->string : "");
    }
    return found;
}

_Noreturn static void refuse_member(impel_replay *self, const json *item, const char *key,
                                    const char *wanted)
{
    imp_replay_refuse(self, "'%.100s' %s %s", key, item ? "must be" : "is missing; it must be",
                      wanted);
}

const json *imp_read_array(impel_replay *self, const json *holder, const char *key)
{
    const json *item = json_get(holder, key);
    if (item && !cJSON_IsArray(item)) {
        refuse_member(self, item, key, "an array");
    }
    return item;
}

const json *imp_read_object(impel_replay *self, const json *holder, const char *key)
{
    const json *item = json_get(holder, key);
    if (item && !cJSON_IsObject(item)) {
        refuse_member(self, item, key, "an object");
    }
    return item;
}

const char *imp_read_string(impel_replay *self, const json *holder, const char *key)
{
    const json *item = json_get(holder, key);
    const char *found = imp_json_to_string(item, page_of(self));
    if (!found) {
        refuse_member(self, item, key, "a string");
    }
    return found;
}

impel_source imp_read_recorded_file(impel_replay *self, const json *holder)
{
    impel_source source = {.path = imp_read_string(self, holder, "path")};
    const json *item = json_get(holder, "text");
    source.text = imp_json_to_text(item, page_of(self), &source.length);
    if (!source.text) {
        refuse_member(self, item, "text", "a string");
    }
    return source;
}

size_t imp_read_word(impel_replay *self, const json *holder, const char *key,
                     const vocabulary *words)
{
    const char *given = imp_read_string(self, holder, key);
    size_t word = imp_find_word(words, given);
    if (word == words->count) {
        imp_replay_refuse(self, "'%s' cannot be '%.100s'", key, given);
    }
    return word;
}

int64_t imp_read_integer(impel_replay *self, const json *holder, const char *key, int64_t least,
                         int64_t most)
{
    const json *item = json_get(holder, key);
    int64_t value = 0;
    if (!imp_json_to_integer(item, &value)) {
        refuse_member(self, item, key, "a whole number");
    }
    if (value < least || value > most) {
        imp_replay_refuse(self, "'%s' is %" PRId64 ", but must be at %s %" PRId64, key, value,
                          value < least ? "least" : "most", value < least ? least : most);
    }
    return value;
}

uint64_t imp_read_unsigned(impel_replay *self, const json *holder, const char *key)
{
    const json *item = json_get(holder, key);
    uint64_t value = 0;
    if (!imp_json_to_unsigned(item, &value)) {
        refuse_member(self, item, key, "a whole number, zero or more");
    }
    return value;
}

character *imp_read_agent(impel_replay *self, const json *holder, const char *key)
{
    const char *name = imp_read_string(self, holder, key);
    character *found = imp_names_find(&self->scribe.troupe.by_name, name);
    if (!found || found->is_gone) {
        imp_replay_refuse(self, "no living agent is named '%.100s'", name);
    }
    return found;
}

uint64_t imp_read_agent_id(const json *item)
{
    const char *printed = cJSON_GetStringValue(item);
    if (!printed || strncmp(printed, "agent#", strlen("agent#")) != 0) {
        return 0;
    }
    char *end = NULL;
    uint32_t slot = (uint32_t)strtoul(printed + strlen("agent#"), &end, 10);
    uint64_t id = pack_id(slot, (uint32_t)strtoul(end + (*end == '.'), NULL, 10));
    char again[NUMBER_TEXT_SIZE];
    imp_format_cell(KIND_AGENT, bits_cell(id), again);
    return strcmp(again, printed) == 0 ? id : 0;
}

static uint64_t agent_meant(const impel_replay *self, const json *item)
{
    const char *name = cJSON_GetStringValue(item);
    const character *named = name ? imp_names_find(&self->scribe.troupe.by_name, name) : NULL;
    return named ? named->id : imp_read_agent_id(item);
}

/* For a plain kind other than String. */
static bool read_cell(const impel_replay *self, const json *item, value_kind kind, cell *out)
{
    switch (kind) {
    case KIND_BOOL:
        out->i = cJSON_IsTrue(item);
        return cJSON_IsBool(item);
    case KIND_INT:
        return json_is_number(item) && imp_json_to_integer(item, &out->i) && out->i >= INT32_MIN &&
               out->i <= INT32_MAX;
    case KIND_LONG:
        return imp_json_to_integer(item, &out->i);
    case KIND_FLOAT:
    case KIND_DOUBLE:
        return imp_json_to_real(item, kind == KIND_FLOAT, &out->d);
    case KIND_HANDLE:
        return cJSON_IsNull(item) || imp_json_to_unsigned(item, &out->bits);
    default:
        out->bits = agent_meant(self, item);
        return cJSON_IsNull(item) || out->bits != 0;
    }
}

impel_value imp_read_value(impel_replay *self, const json *item, value_kind kind, const char *what)
{
    cell held = {0};
    const char *words = kind == KIND_STRING ? imp_json_to_string(item, page_of(self)) : NULL;
    if (kind == KIND_STRING ? !words && !cJSON_IsNull(item) : !read_cell(self, item, kind, &held)) {
        text shown = {.allocator = &page_of(self)->allocator};
        imp_json_print(&shown, item ? item : imp_json_string(page_of(self), "nothing"));
        imp_replay_refuse(self, "'%.100s' is of type %s, which cannot hold %.100s", what,
                          imp_kind_name(kind), imp_text_string(&shown));
    }
    return kind == KIND_STRING ? impel_string(words) : value_of_cell(kind, held);
}

uint32_t imp_read_slot(impel_replay *self, const json *member, const shape *among,
                       const char *owner, const char *noun)
{
    uint32_t slot = imp_shape_find(among, member->string);
    if (slot == NO_INDEX) {
        imp_replay_refuse(self, "'%s' has no %s '%.100s'", owner, noun, member->string);
    }
    if (!kind_is_plain(among->slots[slot].kind)) {
        imp_replay_refuse(self, "%s '%s' of '%s' is of a type that the game cannot give", noun,
                          member->string, owner);
    }
    return slot;
}

const impel_value *imp_read_fields(impel_replay *self, const json *given, const shape *fields,
                                   const char *owner)
{
    impel_value *values = ARENA_ARRAY(page_of(self), impel_value, fields->slot_count);
    JSON_FOR_EACH(member, given)
    {
        uint32_t slot = imp_read_slot(self, member, fields, owner, "field");
        values[slot] = imp_read_value(self, member, fields->slots[slot].kind, member->string);
    }
    for (uint32_t slot = 0, count = 0; slot < fields->slot_count; slot++) {
        const slot_def *def = &fields->slots[slot];
        if (values[slot].type) {
            values[count++] = values[slot];
        } else if (kind_is_plain(def->kind)) {
            values[count++] = def->kind == KIND_STRING ? impel_string(def->initial_string)
                                                       : value_of_cell(def->kind, def->initial);
        }
    }
    return values;
}

const impel_value *imp_read_recorded_result(impel_replay *self, const json *holder,
                                            const program *source, const act_def *act)
{
    const shape *fields = imp_result_fields(source, act);
    if (fields) {
        return imp_read_fields(self, imp_read_object(self, holder, "result"), fields,
                               act->result.name);
    }
    const json *given = json_get(holder, "result");
    impel_value *value = ARENA_NEW(page_of(self), impel_value);
    value->type = (impel_type)act->result.kind;
    if (given && act->result_count > 0) {
        *value = imp_read_value(self, given, act->result.kind, "result");
    }
    return value;
}

static value_kind read_type(impel_replay *self, const json *name)
{
    const char *spelling = cJSON_GetStringValue(name);
    for (value_kind kind = KIND_BOOL; spelling && kind_is_plain(kind); kind++) {
        if (strcmp(imp_kind_name(kind), spelling) == 0) {
            return kind;
        }
    }
    imp_replay_refuse(self, "'types' must name a type for each of 'args'");
}

const impel_value *imp_read_tagged(impel_replay *self, const json *holder, size_t *count)
{
    const json *given = imp_read_array(self, holder, "args");
    const json *types = imp_read_array(self, holder, "types");
    const json *type = types ? types->child : NULL;
    impel_value *values = ARENA_ARRAY(page_of(self), impel_value, json_length(given));
    *count = 0;
    JSON_FOR_EACH(argument, given)
    {
        values[(*count)++] = imp_read_value(self, argument, read_type(self, type), "args");
        type = type ? type->next : NULL;
    }
    return values;
}
