#include "lang/scratch.h"

void *imp_keep(arena *memory, const void *items, size_t count, size_t item_size)
{
    void *copy = imp_arena_array(memory, count, item_size);
    return count ? memcpy(copy, items, count * item_size) : copy;
}

const char *imp_format(arena *memory, const char *format, ...)
{
    text result = {.allocator = &memory->allocator};
    va_list arguments;
    va_start(arguments, format);
    imp_text_vprintf(&result, format, arguments);
    va_end(arguments);
    return imp_text_string(&result);
}
