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

#endif
