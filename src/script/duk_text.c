#include "script/duk_text.h"

#include "lang/unicode.h"

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_SIZE = 3, PAIRED = 0x10000 };

static bool is_ascii(const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] & 0x80) {
            return false;
        }
    }
    return true;
}

static void write_surrogate(text *out, uint32_t unit)
{
    const char bytes[] = {'\xED', (char)(0x80 | (unit >> 6 & 0x3F)), (char)(0x80 | (unit & 0x3F))};
    imp_text_append(out, bytes, sizeof bytes);
}

/* Zero if there is none. */
static uint32_t surrogate_at(const char *at)
{
    const unsigned char *bytes = (const unsigned char *)at;
    if (bytes[0] != 0xED || bytes[1] < 0xA0 || !continues_character(at[2])) {
        return 0;
    }
    return 0xD000U | (bytes[1] & 0x3FU) << 6 | (bytes[2] & 0x3FU);
}

void imp_push_text(duk_context *js, const char *bytes, size_t length)
{
    if (is_ascii(bytes, length)) {
        duk_push_lstring(js, bytes, length);
        return;
    }
    text *out = &imp_script_of(js)->scratch;
    imp_text_clear(out);
    for (const char *at = bytes; at < bytes + length;) {
        uint32_t code = imp_read_character(&at);
        if (code < PAIRED) {
            imp_write_character(out, code);
        } else {
            write_surrogate(out, HIGH_SURROGATE + ((code - PAIRED) >> 10));
            write_surrogate(out, LOW_SURROGATE + (code & 0x3FF));
        }
    }
    imp_require_memory(js, !out->failed);
    duk_push_lstring(js, out->bytes.items, out->bytes.count);
}

void imp_push_words(duk_context *js, const char *words)
{
    if (words) {
        imp_push_text(js, words, strlen(words));
    } else {
        duk_push_undefined(js);
    }
}

void imp_push_string(duk_context *js, const string *pushed)
{
    if (pushed) {
        imp_push_text(js, pushed->bytes, pushed->length);
    } else {
        duk_push_undefined(js);
    }
}

static uint32_t read_code(const char **at)
{
    uint32_t first = surrogate_at(*at);
    if (!first) {
        return imp_read_character(at);
    }
    *at += SURROGATE_SIZE;
    uint32_t second = surrogate_at(*at);
    if (first >= LOW_SURROGATE || second < LOW_SURROGATE) {
        return first;
    }
    *at += SURROGATE_SIZE;
    return PAIRED + ((first - HIGH_SURROGATE) << 10) + (second - LOW_SURROGATE);
}

void imp_pull_text(duk_context *js, duk_idx_t index, text *out)
{
    duk_size_t length;
    const char *bytes = duk_to_lstring(js, index, &length);
    if (length > LIMIT_STRING_BYTES) {
        (void)duk_range_error(js, "a text of more than %d bytes cannot leave a script",
                              LIMIT_STRING_BYTES);
    }
    imp_script_charge(imp_script_of(js), length);
    imp_text_clear(out);
    if (is_ascii(bytes, length)) {
        imp_text_append(out, bytes, length);
    } else {
        for (const char *at = bytes; at < bytes + length;) {
            imp_write_character(out, read_code(&at));
        }
    }
    imp_require_memory(js, !out->failed);
}
