#include "base/vec.h"

#include <string.h>

void *imp_vec_grow(const impel_allocator *allocator, void *items, size_t *capacity, size_t wanted,
                   size_t item_size)
{
    if (wanted > SIZE_MAX / 2 / item_size) {
        return items;
    }
    size_t grown = *capacity + *capacity / 2 + 4;
    if (grown < wanted) {
        grown = wanted;
    }
    size_t old_size = *capacity * item_size;
    char *moved = allocator->reallocate(allocator->user, items, old_size, grown * item_size);
    if (!moved) {
        return items;
    }
    memset(moved + old_size, 0, grown * item_size - old_size);
    *capacity = grown;
    return moved;
}
