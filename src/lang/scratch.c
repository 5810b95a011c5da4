#include "lang/scratch.h"

void *imp_keep(arena *memory, const void *items, size_t count, size_t item_size)
{
    void *copy = imp_arena_array(memory, count, item_size);
    return count ? memcpy(copy, items, count * item_size) : copy;
}

static size_t room_for(size_t count)
{
    size_t room = 1;
    while (room < count) {
        room *= 2;
    }
    return room;
}

void *imp_extend(arena *memory, const void *items, size_t count, const void *added,
                 size_t added_count, size_t item_size)
{
    char *bytes = (char *)items;
    if (count == 0 ? added_count > 0 : count + added_count > room_for(count)) {
        bytes = imp_arena_array(memory, room_for(count + added_count), item_size);
        if (count > 0) {
            memcpy(bytes, items, count * item_size);
        }
    }
    if (added_count > 0) {
        memcpy(bytes + count * item_size, added, added_count * item_size);
    }
    return bytes;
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
