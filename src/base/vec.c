#include "base/vec.h"

#include <string.h>

static void *grow(const impel_allocator *allocator, void *items, size_t *capacity, size_t wanted,
                  size_t item_size, size_t least_step)
{
    if (wanted > SIZE_MAX / 2 / item_size) {
        return items;
    }
    size_t grown = *capacity + least_step;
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

void *imp_vec_grow(const impel_allocator *allocator, void *items, size_t *capacity, size_t wanted,
                   size_t item_size)
{
    return grow(allocator, items, capacity, wanted, item_size, *capacity / 2 + 4);
}

void *imp_vec_grow_snugly(const impel_allocator *allocator, void *items, size_t *capacity,
                          size_t wanted, size_t item_size)
{
    enum { DOUBLING_BYTES = 8192, SHARE = 16 };
    size_t step = *capacity * item_size < DOUBLING_BYTES ? *capacity : *capacity / SHARE;
    return grow(allocator, items, capacity, wanted, item_size, step < 4 ? 4 : step);
}
