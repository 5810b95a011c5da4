#include "lang/unicode.h"

typedef struct range {
    uint32_t first, last;
} range;

static bool in_ranges(uint32_t code, const range *ranges, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (code >= ranges[i].first && code <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

static bool is_surrogate(uint32_t code)
{
    return code >= 0xD800 && code <= 0xDFFF;
}

uint32_t imp_read_character(const char **at)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const char *bytes = (*at)++;
    uint32_t lead = (unsigned char)bytes[0];
    if (lead < 0xC2 || lead > 0xF4) {
        return lead;
    }
    int following = 1 + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t code = lead & (0x3FU >> following);
    for (int i = 1; i <= following; i++) {
        if (!continues_character(bytes[i])) {
            return lead;
        }
        code = code << 6 | ((unsigned char)bytes[i] & 0x3FU);
    }
    if (code < least[following] || code > 0x10FFFF || is_surrogate(code)) {
        return lead;
    }
    *at += following;
    return code;
}

void imp_write_character(text *out, uint32_t code)
{
    static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    if (is_surrogate(code)) {
        code = '?';
    }
    size_t following = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    char bytes[4];
    for (size_t i = following; i > 0; i--) {
        bytes[i] = (char)(0x80 | (code & 0x3F));
        code >>= 6;
    }
    bytes[0] = (char)(leads[following] | code);
    imp_text_append(out, bytes, following + 1);
}

/* Whole blocks are let in or kept out, so that pasted quotes, dashes and spaces are caught. */
bool imp_is_letter(uint32_t code)
{
    static const range letters[] = {
        {0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x1FFF},
        {0x3040, 0xD7FF}, {0xF900, 0xFDCF}, {0x20000, 0x3FFFF},
    };
    return in_ranges(code, letters, COUNT_OF(letters));
}

unsigned imp_character_width(uint32_t code)
{
    static const range invisible[] = {
        {0x300, 0x36F}, {0x200B, 0x200F}, {0x20D0, 0x20FF}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF},
    };
    static const range wide[] = {
        {0x1100, 0x115F}, {0x2E80, 0xA4CF}, {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},
        {0xFE30, 0xFE6F}, {0xFF00, 0xFF60}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFF},
    };
    if (in_ranges(code, invisible, COUNT_OF(invisible))) {
        return 0;
    }
    return in_ranges(code, wide, COUNT_OF(wide)) ? 2 : 1;
}

const char *imp_describe_lookalike(uint32_t code)
{
    static const struct {
        uint32_t first, last;
        const char *words;
    } lookalikes[] = {
        {0x00A0, 0x00A0, "a no-break space; type a plain one"},
        {0x2000, 0x200A, "a typographic space; type a plain one"},
        {0x200B, 0x200B, "an invisible space; delete it"},
        {0x2010, 0x2015, "a dash; type -"},
        {0x2018, 0x2019, "a curly quote; type '"},
        {0x201C, 0x201E, "a curly quote; type \""},
        {0x202F, 0x202F, "a no-break space; type a plain one"},
        {0x2212, 0x2212, "a typographic minus; type -"},
        {0x3000, 0x3000, "a full-width space; type a plain one"},
        {0xFEFF, 0xFEFF, "a byte order mark; delete it"},
    };
    for (size_t i = 0; i < sizeof lookalikes / sizeof *lookalikes; i++) {
        if (code >= lookalikes[i].first && code <= lookalikes[i].last) {
            return lookalikes[i].words;
        }
    }
    return NULL;
}
