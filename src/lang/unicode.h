#ifndef IMPEL_LANG_UNICODE_H
#define IMPEL_LANG_UNICODE_H

#include "base/text.h"

static inline bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* Reads one character of a text that ends with a NUL, and moves past it. A byte that does not begin
 * valid UTF-8 is taken for Latin-1. */
uint32_t imp_read_character(const char **at);

/* Appends a character as UTF-8. Half a surrogate pair becomes '?', as when Java writes it. */
void imp_write_character(text *out, uint32_t code);

/* Whether a character past ASCII may be part of a name. */
bool imp_is_letter(uint32_t code);

/* The columns that a terminal gives a character: 0, 1 or 2. */
unsigned imp_character_width(uint32_t code);

/* For a character that web pages and word processors put in place of a plain one: what it is, and
 * what to do. NULL for any other. */
const char *imp_describe_lookalike(uint32_t code);

/* Whether two UTF-16 units are the halves of one character. */
static inline bool are_a_pair(uint32_t first, uint32_t second)
{
    return first >> 10 == 0xD800 >> 10 && second >> 10 == 0xDC00 >> 10;
}

static inline uint32_t join_pair(uint32_t first, uint32_t second)
{
    return 0x10000 + ((first & 0x3FF) << 10 | (second & 0x3FF));
}

#endif
