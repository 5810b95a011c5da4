#include "lang/diagnostics.h"

#include "base/limits.h"
#include "lang/unicode.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_DIAGNOSTICS = 100,
    LONGEST_MESSAGE = 500, /* in characters, as are the rest */
    LONGEST_QUOTE = 160,
    QUOTED_BEFORE_CARET = 80 /* of a line that is too long to quote whole */
};

int imp_compare_locations(location a, location b)
{
    if (a.file != b.file) {
        return a.file < b.file ? -1 : 1;
    }
    if (a.line != b.line) {
        return a.line < b.line ? -1 : 1;
    }
    return (a.column > b.column) - (a.column < b.column);
}

/* One more than the most is kept, to show that there were more. */
PRINTF_LIKE(4, 0)
static void record(arena *scratch, diagnostic_list *list, location where, const char *format,
                   va_list arguments)
{
    if (list->count > MOST_DIAGNOSTICS) {
        return;
    }
    for (size_t i = 0; i < list->count; i++) {
        if (imp_compare_locations(list->items[i].where, where) == 0) {
            return;
        }
    }
    text message = {.allocator = &scratch->allocator};
    imp_text_vprintf(&message, format, arguments);
    APPEND(scratch, list, (diagnostic){where, imp_text_string(&message)});
}

void imp_error(diagnostics *self, location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(self->scratch, &self->errors, where, format, arguments);
    va_end(arguments);
}

void imp_warning(diagnostics *self, location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(self->scratch, &self->warnings, where, format, arguments);
    va_end(arguments);
}

bool imp_enough_errors(const diagnostics *self)
{
    return self->errors.count > MOST_DIAGNOSTICS;
}

bool imp_enough_warnings(const diagnostics *self)
{
    return self->warnings.count > MOST_DIAGNOSTICS;
}

void imp_doubt(diagnostics *self, const char *name)
{
    if (!imp_names_find(&self->doubtful, name)) {
        const char **entry = ARENA_NEW(self->scratch, const char *);
        *entry = name;
        file_by_name(self->scratch, &self->doubtful, entry);
    }
}

bool imp_in_doubt(const diagnostics *self, const char *name)
{
    return imp_enough_errors(self) || imp_names_find(&self->doubtful, name);
}

bool imp_blame_ration(diagnostics *self)
{
    ration *memory = self->scratch->ration;
    if (!memory->was_refused) {
        return false;
    }
    *memory = (ration){.left = UINT64_MAX};
    imp_error(self, self->latest,
              "compiling this takes too much memory (the limit is %d MiB, and %d bytes for each "
              "byte of source)",
              LIMIT_COMPILING_BYTES >> 20, LIMIT_COMPILING_RATIO);
    return true;
}

/* Source text must not be able to steer the terminal that shows it. */
static uint32_t printable(uint32_t code)
{
    bool is_control = (code < ' ' && code != '\t') || (code >= 0x7F && code < 0xA0);
    return is_control ? ' ' : code;
}

/* Writes at most `room` characters of one line. */
static void write_clipped(text *out, const char *at, size_t room)
{
    for (; *at && *at != '\n' && room > 0; room--) {
        imp_write_character(out, printable(imp_read_character(&at)));
    }
    if (*at && *at != '\n') {
        imp_text_printf(out, "...");
    }
}

static void write_quote(text *out, const char *line, uint32_t column)
{
    uint32_t before_caret = column - 1;
    const char *ellipsis = "";
    if (column > LONGEST_QUOTE) {
        for (; before_caret > QUOTED_BEFORE_CARET; before_caret--) {
            (void)imp_read_character(&line);
        }
        ellipsis = "...";
    }
    imp_text_printf(out, "\n%s", ellipsis);
    write_clipped(out, line, LONGEST_QUOTE);
    imp_text_printf(out, "\n%*s", (int)strlen(ellipsis), "");
    for (; before_caret > 0; before_caret--) {
        uint32_t code = imp_read_character(&line);
        imp_text_append(out, code == '\t' ? "\t" : "  ", imp_character_width(code));
    }
    imp_text_printf(out, "^");
}

/* Finds lines in rising order, so that each file is searched once. */
typedef struct line_finder {
    const char *start;
    location where;
} line_finder;

static const char *find_line(line_finder *self, const source_file *files, location where)
{
    if (!self->start || self->where.file != where.file) {
        *self = (line_finder){files[where.file].text, {.file = where.file, .line = 1}};
    }
    for (; self->where.line < where.line; self->where.line++) {
        self->start = strchr(self->start, '\n') + 1;
    }
    return self->start;
}

static impel_message render(arena *scratch, const diagnostic *item, bool is_error, const char *path,
                            const char *line)
{
    location where = item->where;
    text out = {.allocator = &scratch->allocator};
    write_clipped(&out, path, SIZE_MAX);
    if (where.line > 0) {
        imp_text_printf(&out, ":%" PRIu32 ":%" PRIu32, where.line, where.column);
    }
    imp_text_printf(&out, ": %s: ", is_error ? "error" : "warning");
    write_clipped(&out, item->message, LONGEST_MESSAGE);
    if (line && *line && *line != '\n') {
        write_quote(&out, line, where.column);
    }
    return (impel_message){.kind = is_error ? IMPEL_MESSAGE_FAULT : IMPEL_MESSAGE_WARNING,
                           .text = imp_text_string(&out),
                           .file = path,
                           .line = where.line,
                           .column = where.column};
}

static int compare_diagnostics(const void *a, const void *b)
{
    return imp_compare_locations(((const diagnostic *)a)->where, ((const diagnostic *)b)->where);
}

message_list imp_render_diagnostics(diagnostics *self, const source_file *files)
{
    bool is_error = self->errors.count > 0;
    diagnostic_list *list = is_error ? &self->errors : &self->warnings;
    if (list->count > 1) {
        qsort(list->items, list->count, sizeof *list->items, compare_diagnostics);
    }
    message_list messages = {0};
    line_finder lines = {0};
    for (size_t i = 0; i < list->count; i++) {
        diagnostic item = list->items[i];
        const char *line = NULL;
        if (i == MOST_DIAGNOSTICS) {
            item.message = imp_format(self->scratch, "too many %s; only %d are shown",
                                      is_error ? "errors" : "warnings", MOST_DIAGNOSTICS);
        } else if (item.where.line > 0) {
            line = find_line(&lines, files, item.where);
        }
        const char *path = files[item.where.file].path;
        APPEND(self->scratch, &messages, render(self->scratch, &item, is_error, path, line));
    }
    return messages;
}
