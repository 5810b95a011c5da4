/* JSON that can stand inside a <script> element. */
#ifndef IMPEL_VIEW_JSON_H
#define IMPEL_VIEW_JSON_H

#include "base/text.h"

/* Appends a string, or null for NULL. Bytes that are not UTF-8 are taken for Latin-1, as the
 * compiler takes them. */
void imp_page_string(text *out, const char *string);

/* Appends strings, with commas between them. */
void imp_page_strings(text *out, const char *const *strings, size_t count);

#endif
