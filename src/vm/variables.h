/* The variables of one behavior or one entity. */
#ifndef IMPEL_VM_VARIABLES_H
#define IMPEL_VM_VARIABLES_H

#include "memory/object.h"
#include "memory/watch.h"

/* Counted, because a spawned goal's success test outlives the behavior whose variables it reads.
 * Where there are none, the pointer is NULL. */
typedef struct variables {
    list watches;
    const shape *shape;
    uint32_t holders, count;
    cell cells[];
} variables;

static inline size_t variables_size(uint32_t count)
{
    return sizeof(variables) + count * sizeof(cell);
}

/* The first `given_count` cells come from `given`, and the rest are zero. */
static inline variables *variables_create(store *shared, const shape *layout, const cell *given,
                                          uint32_t given_count)
{
    uint32_t count = layout->slot_count;
    if (count == 0) {
        return NULL;
    }
    variables *made = pool_take(&shared->pool, variables_size(count));
    *made = (variables){.shape = layout, .holders = 1, .count = count};
    for (uint32_t i = 0; i < count; i++) {
        made->cells[i] = i < given_count ? given[i] : int_cell(0);
    }
    return made;
}

static inline variables *variables_hold(variables *self)
{
    if (self) {
        self->holders++;
    }
    return self;
}

static inline void variables_release(store *shared, variables *self)
{
    if (self && --self->holders == 0) {
        pool_give(&shared->pool, self, variables_size(self->count));
    }
}

static inline void variables_mark(store *shared, const variables *self)
{
    if (self) {
        imp_mark_cells(shared, self->shape, self->cells);
    }
}

#endif
