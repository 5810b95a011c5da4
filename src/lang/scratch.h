/* The compiler's arenas jump out when memory runs out, so nothing in this folder checks for it. */
#ifndef IMPEL_LANG_SCRATCH_H
#define IMPEL_LANG_SCRATCH_H

#include "base/arena.h"
#include "base/table.h"
#include "base/text.h"

#include <string.h>

#define APPEND(memory, vec, ...) ((void)VEC_PUSH(&(memory)->allocator, (vec), __VA_ARGS__))

/* The items of a vector, copied into another arena. */
#define KEEP(memory, vec) imp_keep((memory), (vec)->items, (vec)->count, sizeof *(vec)->items)

void *imp_keep(arena *memory, const void *items, size_t count, size_t item_size);

/* For the tables that patches add to: `items`, which only this has made, with `added_count` more
 * after them. They are moved only to double their room, and the first `count` never change. */
void *imp_extend(arena *memory, const void *items, size_t count, const void *added,
                 size_t added_count, size_t item_size);

/* Adds to such a table and its count. */
#define EXTEND(memory, items, count, added, added_count)                                        \
    ((items) = imp_extend((memory), (items), (count), (added), (added_count), sizeof *(items)), \
     (count) += (uint32_t)(added_count))

const char *imp_format(arena *memory, const char *format, ...) PRINTF_LIKE(2, 3);

/* Files a struct whose first member is its name. */
static inline void file_by_name(arena *memory, table *names, void *item)
{
    (void)imp_names_add(names, &memory->allocator, item);
}

static inline bool same_name(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static inline bool is_among(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (same_name(name, names[i])) {
            return true;
        }
    }
    return false;
}

#endif
