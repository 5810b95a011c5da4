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
    size_t least_size; /* of the struct */
    bool is_natural;   /* the struct has the type's fields and no others, so its size is known */
    bool is_numeric;   /* it has some fields, and none is a String */
    uint32_t field_count, given_count;
    layout_field *fields; /* in the order of an input record: the key, then by slot */
    cell given[];         /* as in an input record */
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

void imp_layout_free(impel_world *world, layout *freed);

impel_status imp_wrong_struct_size(impel_world *world, const layout *self, size_t size);

static inline impel_status check_struct_size(impel_world *world, const layout *self, size_t size)
{
    bool fits = self->is_natural && self->field_count > 0 ? size == self->least_size
                                                          : size >= self->least_size;
    return fits ? IMPEL_OK : imp_wrong_struct_size(world, self, size);
}

/* Begins an IN_PUT, IN_ADD or IN_REPORT record. */
static inline void begin_wmes(frame *to, input_kind kind, uint64_t memory_id, const layout *self)
{
    size_t count = self->given_count;
    in_wmes *order = frame_begin_in_place(to, sizeof *order + count * sizeof(cell));
    if (order) {
        *order = (in_wmes){{kind, 0}, memory_id, self->type->id, 1};
        copy_cells((cell *)(order + 1), self->given, count);
    }
}

impel_status imp_put_any_wme(impel_world *world, frame *to, const layout *self, const void *data);

/* Adds one WME to that record. Fails with IMPEL_INVALID for a bad String. */
static inline impel_status put_wme(impel_world *world, frame *to, const layout *self,
                                   const void *data)
{
    if (!self->is_numeric || !data) {
        return imp_put_any_wme(world, to, self, data);
    }
    const layout_field *field = self->fields;
    const layout_field *end = field + self->field_count;
    cell *out = frame_extend(to, self->field_count * sizeof(cell));
    for (; out && field < end; field++) {
        *out++ = cell_at(field->kind, (const char *)data + field->offset);
    }
    return IMPEL_OK;
}

/* Destroys the game's layouts for the types that no program declares any more. */
void imp_drop_unused_layouts(impel_world *world);

#endif
