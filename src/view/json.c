#include "view/json.h"

#include "lang/unicode.h"

#include <inttypes.h>

/* Without a `<`, nothing can end the element or open a comment. */
static bool needs_escape(uint32_t code)
{
    return code < ' ' || code == '<' || code == 0x2028 || code == 0x2029;
}

static void put_character(text *out, uint32_t code)
{
    if (code == '"' || code == '\\') {
        imp_text_printf(out, "\\%c", (char)code);
    } else if (code == '\n') {
        imp_text_append(out, "\\n", 2);
    } else if (needs_escape(code)) {
        imp_text_printf(out, "\\u%04" PRIx32, code);
    } else {
        imp_write_character(out, code);
    }
}

void imp_page_string(text *out, const char *string)
{
    if (!string) {
        imp_text_append(out, "null", 4);
        return;
    }
    imp_text_append(out, "\"", 1);
    while (*string) {
        put_character(out, imp_read_character(&string));
    }
    imp_text_append(out, "\"", 1);
}

void imp_page_strings(text *out, const char *const *strings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        imp_text_append(out, ",", i > 0);
        imp_page_string(out, strings[i]);
    }
}
