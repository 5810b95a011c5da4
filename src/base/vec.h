/* A growable array of any type. A zeroed one is empty. The macros evaluate `vec` more than once. */
#ifndef IMPEL_BASE_VEC_H
#define IMPEL_BASE_VEC_H

#include "base/alloc.h"

#define VEC(type)        \
    struct {             \
        type *items;     \
        size_t count;    \
        size_t capacity; \
    }

#define VEC_GROW(grow, allocator, vec, wanted)                                               \
    ((wanted) <= (vec)->capacity ||                                                          \
     ((vec)->items =                                                                         \
          grow((allocator), (vec)->items, &(vec)->capacity, (wanted), sizeof *(vec)->items), \
      (wanted) <= (vec)->capacity))

/* Makes room for `wanted` items in all. False if memory ran out. */
#define VEC_RESERVE(allocator, vec, wanted) VEC_GROW(imp_vec_grow, allocator, vec, wanted)

/* The same with little to spare, for one that lasts and has an item for each agent. It moves more
 * often, so it is not for an arena. */
#define VEC_RESERVE_SNUGLY(allocator, vec, wanted) \
    VEC_GROW(imp_vec_grow_snugly, allocator, vec, wanted)

/* Appends an item. False if memory ran out. */
#define VEC_PUSH(allocator, vec, ...)                                         \
    (VEC_RESERVE((allocator), (vec), (vec)->count + 1)                        \
         ? ((vec)->items[(vec)->count] = (__VA_ARGS__), (vec)->count++, true) \
         : false)

#define VEC_FREE(allocator, vec)                                                          \
    (imp_free((allocator), (void *)(vec)->items, (vec)->capacity * sizeof *(vec)->items), \
     (vec)->items = NULL, (vec)->count = (vec)->capacity = 0)

/* These return the items, moved if need be. New room is zeroed. On failure nothing changes. */
void *imp_vec_grow(const impel_allocator *allocator, void *items, size_t *capacity, size_t wanted,
                   size_t item_size);
void *imp_vec_grow_snugly(const impel_allocator *allocator, void *items, size_t *capacity,
                          size_t wanted, size_t item_size);

#endif
