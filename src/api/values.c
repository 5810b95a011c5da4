#include "api/values.h"

#include "base/limits.h"
#include "lang/unicode.h"

#include <inttypes.h>
#include <stdio.h>

impel_value impel_bool(bool value)
{
    return (impel_value){IMPEL_BOOL, {.b = value}};
}

impel_value impel_int(int32_t value)
{
    return (impel_value){IMPEL_INT, {.i = value}};
}

impel_value impel_long(int64_t value)
{
    return (impel_value){IMPEL_LONG, {.l = value}};
}

impel_value impel_float(float value)
{
    return (impel_value){IMPEL_FLOAT, {.f = value}};
}

impel_value impel_double(double value)
{
    return (impel_value){IMPEL_DOUBLE, {.d = value}};
}

impel_value impel_string(const char *value)
{
    return (impel_value){IMPEL_STRING, {.s = value}};
}

impel_value impel_handle_value(impel_handle value)
{
    return (impel_value){IMPEL_HANDLE, {.handle = value}};
}

impel_value impel_agent_value(impel_agent_id value)
{
    return (impel_value){IMPEL_AGENT, {.agent = value}};
}

size_t impel_value_format(const impel_value *value, char *buffer, size_t capacity)
{
    capacity = buffer ? capacity : 0;
    value_kind kind = value ? (value_kind)value->type : KIND_VOID;
    if (kind == KIND_WME && value->as.wme) {
        const impel_wme *shown = value->as.wme;
        return (size_t)snprintf(buffer, capacity, "%s#%" PRIu64, shown->type, shown->serial);
    }
    char digits[NUMBER_TEXT_SIZE] = "null";
    const char *written = digits;
    if (kind == KIND_STRING) {
        written = value->as.s ? value->as.s : written;
    } else if (kind_is_plain(kind)) {
        imp_format_cell(kind, cell_at(kind, &value->as), digits);
    }
    return (size_t)snprintf(buffer, capacity, "%s", written);
}

const char *imp_string_problem(const char *given)
{
    if (given && strlen(given) > LIMIT_STRING_BYTES) {
        return "is longer than a String may be";
    }
    for (const char *at = given; at && *at;) {
        const char *start = at;
        if (imp_read_character(&at) >= 0x80 && at == start + 1) {
            return "is not UTF-8";
        }
    }
    return NULL;
}

bool imp_value_fits(const impel_value *given, value_kind kind, char problem[PROBLEM_SIZE])
{
    const char *flaw = NULL;
    if (!kind_is_plain(kind)) {
        flaw = "is of a type that the game cannot give";
    } else if ((value_kind)given->type != kind) {
        (void)snprintf(problem, PROBLEM_SIZE, "must be of type %s, not %s", imp_kind_name(kind),
                       imp_kind_name((value_kind)given->type));
        return false;
    } else if (kind == KIND_STRING) {
        flaw = imp_string_problem(given->as.s);
    }
    if (flaw) {
        (void)snprintf(problem, PROBLEM_SIZE, "%s", flaw);
    }
    return !flaw;
}

size_t imp_find_misfit(const impel_value *given, size_t count, char problem[PROBLEM_SIZE])
{
    size_t i = 0;
    while (i < count && imp_value_fits(&given[i], (value_kind)given[i].type, problem)) {
        i++;
    }
    return i;
}

void imp_put_value(frame *to, const impel_value *given)
{
    if (given->type == IMPEL_STRING) {
        imp_frame_put_string(to, given->as.s);
    } else {
        frame_put(to, cell_at((value_kind)given->type, &given->as));
    }
}

void imp_put_tagged(frame *to, const impel_value *given, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        frame_put(to, int_cell(given[i].type));
        imp_put_value(to, &given[i]);
    }
}
