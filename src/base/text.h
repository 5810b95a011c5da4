/* A string builder. Appending never fails: the text is cut short and marked, to be checked once. */
#ifndef IMPEL_BASE_TEXT_H
#define IMPEL_BASE_TEXT_H

#include "base/vec.h"

#include <stdarg.h>

/* Start one as `text t = {.allocator = a}`. */
typedef struct text {
    const impel_allocator *allocator;
    VEC(char) bytes;
    bool failed;
} text;

void imp_text_append(text *self, const char *bytes, size_t length);

/* Not for floating point, which printf writes by the locale: see number.h. */
void imp_text_printf(text *self, const char *format, ...) PRINTF_LIKE(2, 3);
void imp_text_vprintf(text *self, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Never NULL. Valid until the text changes. */
const char *imp_text_string(const text *self);

void imp_text_clear(text *self);
void imp_text_free(text *self);

#endif
