/* The encodings in which charts are saved. The bytes decide, since declarations are often wrong,
 * and since a trace holds the file in UTF-8 whatever it declares. */
#include "lang/scxml.h"

#include "base/limits.h"
#include "lang/unicode.h"

typedef struct utf16 {
    const unsigned char *at, *end;
    bool is_big_endian;
} utf16;

/* Zero at the end. */
static uint32_t peek_unit(const utf16 *self)
{
    if (self->end - self->at < 2) {
        return 0;
    }
    return (uint32_t)self->at[!self->is_big_endian] << 8 | self->at[self->is_big_endian];
}

static bool begins_as_xml(utf16 units)
{
    while (peek_unit(&units) == 0xFEFF || (peek_unit(&units) > 0 && peek_unit(&units) <= ' ')) {
        units.at += 2;
    }
    return peek_unit(&units) == '<';
}

static void read_utf16(text *out, utf16 units)
{
    while (units.end - units.at >= 2) {
        uint32_t code = peek_unit(&units);
        units.at += 2;
        if (code >> 10 == 0xD800 >> 10 && peek_unit(&units) >> 10 == 0xDC00 >> 10) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (peek_unit(&units) & 0x3FF));
            units.at += 2;
        }
        imp_write_character(out, code);
    }
}

static bool is_utf8(const char *at)
{
    while (*at) {
        const char *start = at;
        if (imp_read_character(&at) >= 0x80 && at == start + 1) {
            return false;
        }
    }
    return true;
}

/* Windows-1252 is Latin-1 with these in place of control characters. What is valid UTF-8 stays. */
static void read_western(text *out, const char *at)
{
    static const uint16_t from_0x80[] = {
        0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021, 0x2C6,  0x2030, 0x160,
        0x2039, 0x152,  0x8D,   0x17D,  0x8F,   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    while (*at) {
        uint32_t code = imp_read_character(&at);
        imp_write_character(out, code >= 0x80 && code < 0xA0 ? from_0x80[code - 0x80] : code);
    }
}

/* As written, in lower case; "utf-8" if there is none. */
static const char *declared_encoding(arena *scratch, const char *source)
{
    source += strspn(source, XML_BLANKS);
    const char *word = strncmp(source, "<?xml", 5) == 0 ? strstr(source, "encoding") : NULL;
    const char *quote = word && word < source + strcspn(source, ">") ? strpbrk(word, "\"'") : NULL;
    if (!quote) {
        return "utf-8";
    }
    char *name = imp_copy_text(&scratch->allocator, quote + 1, imp_quoted_length(quote));
    for (char *at = name; *at; at++) {
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    }
    return name;
}

const char *imp_recode_xml(arena *scratch, arena *memory, source_file *file)
{
    static const char *const western[] = {"iso-8859-1", "latin1", "latin-1",  "windows-1252",
                                          "cp1252",     "ascii",  "us-ascii", "utf-8"};
    if (file->length < 2 || file->length > LIMIT_SOURCE_BYTES) {
        return NULL;
    }
    const unsigned char *bytes = (const unsigned char *)file->text;
    utf16 units = {bytes, bytes + file->length, bytes[0] == 0xFE || bytes[0] == 0};
    text recoded = {.allocator = &scratch->allocator};
    if (begins_as_xml(units)) {
        read_utf16(&recoded, units);
    } else if (is_xml(file->text) && strlen(file->text) == file->length && !is_utf8(file->text)) {
        const char *encoding = declared_encoding(scratch, file->text);
        if (!is_among(encoding, western, COUNT_OF(western))) {
            return imp_format(scratch, "this file is in '%s'; save it as UTF-8", encoding);
        }
        read_western(&recoded, file->text);
    } else {
        return NULL;
    }
    file->length = recoded.bytes.count;
    file->text = imp_copy_text(&memory->allocator, recoded.bytes.items, file->length);
    return NULL;
}
