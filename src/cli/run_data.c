/* The JSON that follows an event's name. */
#include "cli/run_events.h"

#include "program/cell.h"

#include <string.h>

static size_t count_fields(const impel_world *world, const char *event)
{
    size_t count = 0;
    const char *name;
    impel_type type;
    while (impel_event_field(world, event, count, &name, &type)) {
        count++;
    }
    return count;
}

#if IMPEL_WITH_CJSON

#include "trace/json.h"

/* A member of a struct is in an object within the object. */
static const json *find_field(const json *holder, const char *path, arena *memory)
{
    for (const char *dot; (dot = strchr(path, '.')) != NULL; path = dot + 1) {
        holder = json_get(holder, imp_copy_text(&memory->allocator, path, (size_t)(dot - path)));
    }
    return json_get(holder, path);
}

static bool read_value(const json *item, impel_value *out, arena *memory)
{
    int64_t whole = 0;
    double real = 0;
    bool fits = false;
    switch (out->type) {
    case IMPEL_BOOL:
        out->as.b = cJSON_IsTrue(item);
        return cJSON_IsBool(item);
    case IMPEL_INT:
        fits = imp_json_to_integer(item, &whole) && whole >= INT32_MIN && whole <= INT32_MAX;
        out->as.i = fits ? (int32_t)whole : 0;
        return fits;
    case IMPEL_LONG:
        return imp_json_to_integer(item, &out->as.l);
    case IMPEL_FLOAT:
        fits = imp_json_to_real(item, true, &real);
        out->as.f = (float)real;
        return fits;
    case IMPEL_DOUBLE:
        return imp_json_to_real(item, false, &out->as.d);
    case IMPEL_STRING:
        out->as.s = cJSON_IsString(item) ? imp_arena_string(memory, item->valuestring) : NULL;
        return cJSON_IsString(item) || cJSON_IsNull(item);
    case IMPEL_HANDLE:
        return imp_json_to_unsigned(item, &out->as.handle);
    default:
        return cJSON_IsNull(item);
    }
}

/* The data is an object of the fields, an array of them in order, or the only one. */
static bool read_values(event_line *line, const json *data, const impel_world *world, arena *memory,
                        text *problem)
{
    impel_value *values = ARENA_ARRAY(memory, impel_value, line->value_count);
    const json *next = cJSON_IsArray(data) ? data->child : data;
    for (size_t i = 0; i < line->value_count; i++) {
        const char *name;
        impel_event_field(world, line->name, i, &name, &values[i].type);
        const json *item = cJSON_IsObject(data) ? find_field(data, name, memory) : next;
        if (!item || !read_value(item, &values[i], memory)) {
            imp_text_printf(problem, "the event %s needs a value of type %s for '%s'", line->name,
                            imp_kind_name((value_kind)values[i].type), name);
            return false;
        }
        next = next ? next->next : NULL;
    }
    if (next) {
        imp_text_printf(problem, "the event %s has fewer fields than that", line->name);
        return false;
    }
    line->values = values;
    line->data = NULL;
    return true;
}

static bool read_json(event_line *line, const impel_world *world, arena *memory, text *problem)
{
    const char *flaw = NULL;
    json *data = imp_json_parse(line->data, strlen(line->data), problem, &flaw);
    imp_text_clear(problem);
    if (!data) {
        imp_text_printf(problem, "cannot read the data: %s", flaw ? flaw : "out of memory");
        return false;
    }
    bool fits = line->value_count == 0 || read_values(line, data, world, memory, problem);
    cJSON_Delete(data);
    return fits;
}

#else

static bool read_json(event_line *line, const impel_world *world, arena *memory, text *problem)
{
    (void)world, (void)memory;
    imp_text_printf(problem, "a build without cJSON cannot fill in the fields of an event");
    return line->value_count == 0;
}

#endif

bool imp_read_event_data(event_line *line, impel_world *world, arena *memory, text *problem)
{
    if (!line->data) {
        return true;
    }
    line->value_count = count_fields(world, line->name);
    /* SCXML would take broken JSON for words. */
    bool is_json = line->value_count != 0 || strchr("{[\"", line->data[0]);
    return !is_json || read_json(line, world, memory, problem);
}
