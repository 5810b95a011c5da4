/* Choosing and starting a data model, and the null one. */
#include "chart/model.h"

#include "chart/actions.h"
#include "chart/letters.h"

static bool refuse(stint *self, const location *where)
{
    return imp_execution_error(self, where, "the null data model has no data and no expressions");
}

/* What lies between `before` and `after`, or NULL. */
static const char *between(const char *whole, const char *before, const char *after, size_t *length)
{
    size_t size = strlen(whole);
    size_t start = strlen(before);
    size_t margins = start + strlen(after);
    if (size < margins || memcmp(whole, before, start) != 0) {
        return NULL;
    }
    *length = size - margins;
    return strcmp(whole + start + *length, after) == 0 ? whole + start : NULL;
}

typedef struct name_span {
    const char *bytes;
    size_t length;
} name_span;

static bool has_name(const void *item, const void *key)
{
    const char *name = ((const state_def *)item)->name;
    const name_span *wanted = key;
    return strncmp(name, wanted->bytes, wanted->length) == 0 && name[wanted->length] == '\0';
}

static bool null_holds(stint *self, const expression *guard)
{
    name_span name = {0};
    name.bytes = between(guard->text, "In('", "')", &name.length);
    if (!name.bytes) {
        return imp_execution_error(self, &guard->where,
                                   "the null data model has no condition but In('id')");
    }
    const configuration *at = &self->session->at;
    const state_def *found =
        imp_table_find(&at->def->by_name, imp_hash_bytes(name.bytes, name.length), has_name, &name);
    return found && is_active(at, (uint32_t)(found - at->def->states));
}

static bool null_perform(stint *self, const action *done)
{
    return refuse(self, &done->where);
}

/* Charts that name this model still log quoted words. */
static bool null_text(stint *self, const expression *value, string **words)
{
    size_t length = 0;
    const char *quoted = between(value->text, "'", "'", &length);
    if (!quoted || memchr(quoted, '\'', length)) {
        return refuse(self, &value->where);
    }
    *words = imp_string_create(self->chart->store, self->chart->owner, quoted, length);
    return true;
}

static bool null_assign_text(stint *self, const expression *target, string *words)
{
    (void)words;
    return refuse(self, &target->where);
}

static bool null_data(stint *self, const event_content *content, string **data)
{
    const expression *value =
        content->field_count > 0 ? content->fields[0].value : content->computed.value;
    *data = content->literal ? imp_chart_format(self->chart, "%s", content->literal) : NULL;
    return !value || refuse(self, &value->where);
}

static bool null_open_loop(stint *self, const action *loop, uint32_t *length)
{
    *length = 0;
    return refuse(self, &loop->where);
}

const model *imp_model(const stint *self)
{
    static const model null_model = {.holds = null_holds,
                                     .perform = null_perform,
                                     .text = null_text,
                                     .assign_text = null_assign_text,
                                     .data = null_data,
                                     .open_loop = null_open_loop};
    data_model kind = self->session->at.def->spec->model;
    if (kind == MODEL_NULL) {
        return &null_model;
    }
    return kind == MODEL_IMPEL ? imp_routine_model() : imp_script_model();
}

const model *imp_model_for(const stint *self, const expression *evaluated)
{
    return evaluated && evaluated->code ? imp_routine_model() : imp_model(self);
}

static void bind_data(stint *self, uint32_t state)
{
    action_list data = self->session->at.def->states[state].spec->data;
    bool takes_arguments = state == 0 && self->session->script;
    for (uint32_t i = 0; i < data.count; i++) {
        if (!takes_arguments || !imp_take_script_argument(self, &data.items[i])) {
            (void)imp_model(self)->perform(self, &data.items[i]);
        }
    }
}

static void declare_data(stint *self, uint32_t state)
{
    action_list data = self->session->at.def->states[state].spec->data;
    for (uint32_t i = 0; i < data.count; i++) {
        imp_declare_in_script(self, &data.items[i]);
    }
}

void imp_bind_late(stint *self, uint32_t state)
{
    configuration *at = &self->session->at;
    if (at->def->spec->binds_late && !at->is_bound[state]) {
        at->is_bound[state] = true;
        bind_data(self, state);
    }
}

void imp_start_model(stint *self)
{
    const chart_def *def = self->session->at.def;
    if (def->spec->model == MODEL_ECMASCRIPT) {
        imp_start_script(self);
    }
    for (uint32_t i = 0; def->spec->is_scxml && i < def->state_count; i++) {
        if (!def->spec->binds_late) {
            bind_data(self, i);
        } else if (self->session->script) {
            declare_data(self, i);
        }
    }
    imp_bind_late(self, 0);
    imp_run_blocks(self, def->spec->script);
}

bool imp_text_value(stint *self, text_value value, string **words)
{
    *words = NULL;
    if (value.computed) {
        return imp_model_for(self, value.computed)->text(self, value.computed, words);
    }
    if (value.literal) {
        *words = imp_string_create(self->chart->store, self->chart->owner, value.literal,
                                   strlen(value.literal));
    }
    return true;
}
