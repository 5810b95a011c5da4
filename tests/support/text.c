/* What the library says, as text to compare. */
#include "game.h"

#include <stdio.h>
#include <string.h>

void append(text *to, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(to->chars + to->length, sizeof to->chars - to->length, format, args);
    va_end(args);
    to->length += strlen(to->chars + to->length);
}

void clear(text *t)
{
    t->chars[0] = '\0';
    t->length = 0;
}

/* A WME shows as its type alone. */
void append_value(text *to, const impel_value *value)
{
    if (value->type == IMPEL_WME) {
        append(to, "%s", value->as.wme ? value->as.wme->type : "null");
    } else if (value->type == IMPEL_HANDLE) {
        append(to, "#%llu", (unsigned long long)value->as.handle);
    } else {
        char formatted[256];
        impel_value_format(value, formatted, sizeof formatted);
        append(to, "%s", formatted);
    }
}

void append_wme(text *to, const impel_wme *wme)
{
    append(to, "%s(", wme->type);
    for (size_t i = 0; i < wme->field_count; i++) {
        append(to, "%s", i > 0 ? ", " : "");
        append_value(to, &wme->fields[i].value);
    }
    append(to, ")");
}

const char *memory_text(game *g, impel_memory_id memory)
{
    impel_inspection *seen = NULL;
    expect_ok(g, impel_inspect_memory(g->world, memory, &seen));
    clear(&g->answer);
    for (size_t i = 0; i < seen->wme_count; i++) {
        append(&g->answer, "%s", i > 0 ? "; " : "");
        append_wme(&g->answer, seen->wmes[i]);
    }
    impel_inspection_free(seen);
    return g->answer.chars;
}

const char *variable_text(game *g, const char *name)
{
    impel_inspection *seen = NULL;
    expect_ok(g, impel_inspect(g->world, g->agent, &seen));
    clear(&g->answer);
    for (size_t i = 0; seen->node_count > 0 && i < seen->nodes[0]->variable_count; i++) {
        const impel_named_value *variable = &seen->nodes[0]->variables[i];
        if (strcmp(variable->name, name) == 0) {
            append_value(&g->answer, &variable->value);
        }
    }
    impel_inspection_free(seen);
    return g->answer.chars;
}

const char *status_name(impel_status status)
{
    static const char *const names[] = {
        "IMPEL_OK",         "IMPEL_INVALID",     "IMPEL_NO_MEMORY",   "IMPEL_NOT_FOUND",
        "IMPEL_STALE_ID",   "IMPEL_BAD_PROGRAM", "IMPEL_UNBOUND",     "IMPEL_IN_USE",
        "IMPEL_QUEUE_FULL", "IMPEL_IN_CALLBACK", "IMPEL_UNSUPPORTED", "IMPEL_IO_ERROR",
        "IMPEL_BAD_TRACE",  "IMPEL_DIVERGED",    "IMPEL_REFUSED"};
    return (size_t)status < COUNT_OF(names) ? names[status] : "no status";
}

const char *verdict(game *g, impel_status status, impel_status expected)
{
    if (status == IMPEL_OK) {
        return status_name(status);
    }
    const char *message = g->world ? impel_last_error(g->world) : "no world";
    if (status == expected && message[0] != '\0') {
        return status_name(status);
    }
    clear(&g->answer);
    append(&g->answer, "%s: %s", status_name(status), message);
    return g->answer.chars;
}

const char *find_part(const char *whole, const char *part)
{
    return strstr(whole, part) ? part : whole;
}
