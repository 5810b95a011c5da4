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
    size_t holders;
    cell cells[];
} variables;

static inline size_t variables_size(const shape *layout)
{
    return sizeof(variables) + layout->slot_count * sizeof(cell);
}

/* The first `given_count` cells come from `given`, and the rest are zero. */
static inline variables *variables_create(store *shared, const shape *layout, const cell *given,
                                          uint32_t given_count)
{
    if (layout->slot_count == 0) {
        return NULL;
    }
    variables *made = pool_take(&shared->pool, variables_size(layout));
    *made = (variables){.shape = layout, .holders = 1};
    for (uint32_t i = 0; i < layout->slot_count; i++) {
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
        pool_give(&shared->pool, self, variables_size(self->shape));
    }
}

static inline void variables_mark(store *shared, const variables *self)
{
    if (self) {
        imp_mark_cells(shared, self->shape, self->cells);
    }
}

#endif
