/* The `impel` data model, whose expressions are routines that the host runs. */
#include "chart/letters.h"
#include "chart/model.h"

static cell *first_register(const stint *self)
{
    return self->host->vm->registers.items;
}

static bool fault(stint *self)
{
    return imp_reported_error(self, "a fault in the data model");
}

/* The host has taken the steps of the last run from the budget. */
static void note_overdraft(stint *self)
{
    int64_t steps = (LIMIT_INSTRUCTIONS - self->host->vm->fuel) / LIMIT_STEP_INSTRUCTIONS;
    if (steps > 0 && !self->host->calls->spend(self->host, 0)) {
        overdraw(self, (uint32_t)steps);
    }
}

bool imp_run_routine(stint *self, const routine *code)
{
    if (!code || is_overdrawn(self)) {
        return !code;
    }
    bool ran = self->host->calls->run(self->host, code);
    note_overdraft(self);
    return ran || fault(self);
}

bool imp_routine_holds(stint *self, const routine *test, bool watched)
{
    if (is_overdrawn(self)) {
        return false;
    }
    *first_register(self) = ref_cell(self->cause ? self->cause->declared : NULL);
    vm_stop result = self->host->calls->test(self->host, test, watched);
    note_overdraft(self);
    return result == VM_TRUE || (result != VM_FALSE && fault(self));
}

impel_time imp_routine_span(stint *self, const routine *code, impel_time otherwise)
{
    return imp_run_routine(self, code) ? span_of_milliseconds(first_register(self)->i) : otherwise;
}

static bool holds(stint *self, const expression *guard)
{
    return !guard->code || imp_routine_holds(self, guard->code, false);
}

static bool perform(stint *self, const action *done)
{
    const expression *part = done->kind == ACTION_SCRIPT ? done->value : done->place;
    return !part || imp_run_routine(self, part->code);
}

static bool evaluate(stint *self, const expression *value, cell *result)
{
    *first_register(self) = int_cell(0);
    bool ran = imp_run_routine(self, value->code);
    *result = *first_register(self);
    return ran;
}

static bool text_of(stint *self, const expression *value, string **words)
{
    cell result;
    if (!evaluate(self, value, &result)) {
        return false;
    }
    *words = result.ref ? result.ref : imp_chart_format(self->chart, "null");
    return true;
}

static bool assign_text(stint *self, const expression *target, string *words)
{
    *first_register(self) = ref_cell(words);
    return imp_run_routine(self, target->code);
}

static void write_json_string(text *out, const char *bytes, size_t length)
{
    imp_text_append(out, "\"", 1);
    for (const char *at = bytes; at < bytes + length; at++) {
        if (*at == '"' || *at == '\\' || (unsigned char)*at < ' ') {
            imp_text_printf(out, "\\u%04x", (unsigned)*at);
        } else {
            imp_text_append(out, at, 1);
        }
    }
    imp_text_append(out, "\"", 1);
}

/* As the data text of script/script.h. */
static void write_json_value(text *out, value_kind kind, cell value)
{
    const string *words = kind == KIND_STRING ? value.ref : NULL;
    if (words) {
        write_json_string(out, words->bytes, words->length);
        return;
    }
    if (kind == KIND_STRING || !kind_is_plain(kind)) {
        imp_text_printf(out, "null");
        return;
    }
    char digits[NUMBER_TEXT_SIZE];
    size_t length = imp_format_cell(kind, value, digits);
    if (kind == KIND_HANDLE || kind == KIND_AGENT) {
        write_json_string(out, digits, length);
    } else if ((kind == KIND_FLOAT || kind == KIND_DOUBLE) && !isfinite(value.d)) {
        imp_text_printf(out, "{\"$impel\":\"%.*s\"}", (int)length, digits);
    } else {
        imp_text_append(out, digits, length);
    }
}

static bool write_field(stint *self, text *out, const event_field *field)
{
    cell value;
    if (!evaluate(self, field->value, &value)) {
        return false;
    }
    write_json_value(out, field->kind, value);
    return true;
}

static bool write_content(stint *self, text *out, const event_content *content)
{
    if (content->literal) {
        imp_text_printf(out, "%s", content->literal);
        return true;
    }
    if (content->computed.value) {
        return write_field(self, out, &content->computed);
    }
    for (uint32_t i = 0; i < content->field_count; i++) {
        const event_field *field = &content->fields[i];
        imp_text_append(out, i == 0 ? "{" : ",", 1);
        write_json_string(out, field->name, strlen(field->name));
        imp_text_append(out, ":", 1);
        if (!write_field(self, out, field)) {
            return false;
        }
    }
    imp_text_append(out, "}", 1);
    return true;
}

static bool data_of(stint *self, const event_content *content, string **data)
{
    *data = NULL;
    if (!content->literal && !content->computed.value && content->field_count == 0) {
        return true;
    }
    text json = {.allocator = &self->chart->store->pool.allocator};
    bool is_whole = write_content(self, &json, content);
    if (is_whole) {
        *data = imp_chart_format(self->chart, "%s", imp_text_string(&json));
    }
    imp_text_free(&json);
    return is_whole;
}

static bool open_loop(stint *self, const action *loop, uint32_t *length)
{
    cell result;
    bool ran = evaluate(self, loop->value, &result);
    *length = (uint32_t)result.i;
    return ran;
}

static bool bind_item(stint *self, const action *loop, uint32_t index)
{
    *first_register(self) = int_cell(index);
    return imp_run_routine(self, loop->place->code);
}

static void close_loop(stint *self)
{
    (void)self;
}

const model *imp_routine_model(void)
{
    static const model calls = {holds,   perform,   text_of,   assign_text,
                                data_of, open_loop, bind_item, close_loop};
    return &calls;
}
