/* How to read a WME out of one of the game's structs. */
#ifndef IMPEL_API_LAYOUTS_H
#define IMPEL_API_LAYOUTS_H

#include "api/values.h"
#include "api/world.h"

typedef struct layout_field {
    size_t offset;
    uint32_t slot;
    value_kind kind;
} layout_field;

typedef struct layout {
    const wme_type *type;
    size_t least_size, most_size; /* of the struct */
    bool is_natural; /* the struct has the type's fields and no others, so its size is known */
    uint32_t field_count, more_given_size;
    /* Of a WME in a record. Zero if it is blank or has a String, or there are `more_given`. */
    size_t numbers_size;
    layout_field *fields; /* in the order of an input record: the key, then by slot */
    in_wmes order;        /* how its records begin, but for the head and the memory */
    cell more_given[];
} layout;

/* Checks what can be checked of a list of fields without knowing the type. */
impel_status imp_check_fields(impel_world *world, const impel_field *fields, size_t count);

/* With no fields, the natural layout. Fails with IMPEL_NOT_FOUND, IMPEL_INVALID or IMPEL_NO_MEMORY.
 */
impel_status imp_layout_fit(impel_world *world, const wme_type *type, const impel_field *fields,
                            size_t count, layout **out);

/* A layout of the same struct for an edited declaration of its type. Fails likewise. */
impel_status imp_layout_refit(impel_world *world, const layout *earlier, const wme_type *type,
                              layout **out);

/* Leaves it with no fields. */
void imp_layout_clear(layout *self);

void imp_layout_free(impel_world *world, layout *freed);

static inline bool fits_struct(const layout *self, size_t size)
{
    return size >= self->least_size && size <= self->most_size;
}

/* Fails with IMPEL_INVALID. */
impel_status imp_check_struct_size(impel_world *world, const layout *self, size_t size);

/* All but its size. */
static inline void fill_in_wmes(in_wmes *order, input_kind kind, uint64_t memory_id,
                                const layout *self)
{
    order->head.kind = kind;
    order->memory = memory_id;
    memcpy(&order->type, &self->order.type, sizeof *order - offsetof(in_wmes, type));
}

/* Begins an IN_PUT, IN_ADD or IN_REPORT record. */
static inline void begin_wmes(frame *to, input_kind kind, uint64_t memory_id, const layout *self)
{
    in_wmes *order = frame_begin_in_place(to, sizeof *order);
    if (order) {
        fill_in_wmes(order, kind, memory_id, self);
    }
    if (self->more_given_size > 0) {
        frame_put_bytes(to, self->more_given, self->more_given_size);
    }
}

/* Adds one WME to that record. Fails with IMPEL_INVALID for a bad String, or for no struct. */
impel_status imp_put_wme(impel_world *world, frame *to, const layout *self, const void *data);

/* The same for a layout that has a `numbers_size`, into that much room. */
static inline void copy_numbers(cell *to, const layout *self, const char *data)
{
    const layout_field *field = self->fields;
    const cell *end = to + self->field_count;
    do {
        *to = cell_at(field->kind, data + field->offset);
        field++;
    } while (++to < end);
}

/* Destroys the game's layouts for the types that no program declares any more. */
void imp_drop_unused_layouts(impel_world *world);

#endif
