#include "line.h"

#include <string.h>

static char *text_of(act_line *line)
{
    return line->long_text.bytes ? line->long_text.bytes : line->short_text;
}

static bool make_room(act_line *line, size_t size)
{
    bool was_short = !line->long_text.bytes;
    if (was_short && size <= sizeof line->short_text) {
        return true;
    }
    char *text = imp_part_reserve(line->owner, &line->long_text, size, 1);
    if (text && was_short) {
        memcpy(text, line->short_text, line->length + 1);
    }
    return text != NULL;
}

static void add_value(act_line *line, const impel_value *value)
{
    size_t length = impel_value_format(value, NULL, 0);
    line->cut = line->cut || !make_room(line, line->length + length + 1);
    if (!line->cut) {
        line->length += impel_value_format(value, text_of(line) + line->length, length + 1);
    }
}

void imp_line_add(act_line *line, const char *text)
{
    impel_value value = impel_string(text);
    add_value(line, &value);
}

void imp_line_add_values(act_line *line, const impel_value *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        imp_line_add(line, i > 0 ? ", " : "");
        add_value(line, &values[i]);
    }
}

void imp_line_print(act_line *line, impel_print_callback *print, void *user)
{
    imp_part_hold(line->owner);
    print(text_of(line), user);
    imp_part_free(line->owner, line->long_text.bytes, line->long_text.size);
    imp_part_release(line->owner);
}
