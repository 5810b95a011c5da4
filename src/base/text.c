#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* Where `length` more bytes and a NUL can be written, or NULL. */
static char *extend(text *self, size_t length)
{
    if (self->failed ||
        !VEC_RESERVE(self->allocator, &self->bytes, self->bytes.count + length + 1)) {
        self->failed = true;
        return NULL;
    }
    char *end = self->bytes.items + self->bytes.count;
    self->bytes.count += length;
    return end;
}

void imp_text_append(text *self, const char *bytes, size_t length)
{
    char *end = extend(self, length);
    if (end) {
        memcpy(end, bytes, length);
        end[length] = '\0';
    }
}

void imp_text_vprintf(text *self, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *end = length < 0 ? NULL : extend(self, (size_t)length);
    if (end) {
        (void)vsnprintf(end, (size_t)length + 1, format, arguments);
    }
}

void imp_text_printf(text *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    imp_text_vprintf(self, format, arguments);
    va_end(arguments);
}

const char *imp_text_string(const text *self)
{
    return self->bytes.count ? self->bytes.items : "";
}

void imp_text_clear(text *self)
{
    self->bytes.count = 0;
    self->failed = false;
}

void imp_text_free(text *self)
{
    VEC_FREE(self->allocator, &self->bytes);
}
