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
    uint32_t holders;
    uint16_t count;
    uint16_t into_room; /* how far it lies from its room; zero if it is from the pool */
    cell cells[];
} variables;

static inline size_t variables_size(uint32_t count)
{
    return sizeof(variables) + count * sizeof(cell);
}

/* The first `given_count` cells come from `given`, and the rest are zero. */
static inline void variables_fill(variables *self, const cell *given, uint32_t given_count)
{
    for (uint32_t i = self->count; i-- > 0;) { /* backwards, or gcc calls memcpy and memset */
        self->cells[i] = i < given_count ? given[i] : int_cell(0);
    }
}

/* Filled likewise. `near` is the room of the one agent that will hold them, or NULL. */
static inline variables *variables_create_in(store *shared, struct room *near, const shape *layout,
                                             const cell *given, uint32_t given_count)
{
    uint32_t count = layout->slot_count;
    if (count == 0) {
        return NULL;
    }
    variables *made = near ? room_take(near, &shared->pool, variables_size(count))
                           : pool_take(&shared->pool, variables_size(count));
    *made = (variables){.shape = layout, .holders = 1, .count = (uint16_t)count};
    if (near && room_holds(near, made)) {
        made->into_room = (uint16_t)((char *)made - (char *)near);
    }
    variables_fill(made, given, given_count);
    return made;
}

static inline variables *variables_create(store *shared, const shape *layout, const cell *given,
                                          uint32_t given_count)
{
    return variables_create_in(shared, NULL, layout, given, given_count);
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
    if (!self || --self->holders > 0) {
        return;
    }
    if (self->into_room) {
        room_vacate((struct room *)(void *)((char *)self - self->into_room), self,
                    variables_size(self->count));
    } else {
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
