#include "api/layouts.h"

impel_status imp_check_fields(impel_world *world, const impel_field *fields, size_t count)
{
    if (count > 0 && !fields) {
        return imp_fail(world, IMPEL_INVALID, "the list of fields is NULL");
    }
    for (size_t i = 0; i < count; i++) {
        if (!fields[i].name || !kind_is_plain((value_kind)fields[i].type) ||
            fields[i].offset > SIZE_MAX / 2) {
            return imp_fail(world, IMPEL_INVALID,
                            "field %zu needs a name, an offset, and a type that the game can give",
                            i + 1);
        }
    }
    return IMPEL_OK;
}

/* One block: the struct, its bits, and room for a field in every slot. */
static size_t layout_size(const wme_type *type)
{
    uint32_t slot_count = type->fields.slot_count;
    return sizeof(layout) + more_given_size(slot_count) + slot_count * sizeof(layout_field);
}

void imp_layout_free(impel_world *world, layout *freed)
{
    pool_give(&world->pool, freed, layout_size(freed->type));
}

/* Until they are packed, fields lie at the index of their slot, and the others are void. */

static void place_field(layout *self, uint32_t slot, size_t offset)
{
    value_kind kind = self->type->fields.slots[slot].kind;
    self->fields[slot] = (layout_field){offset, slot, kind};
    if (self->least_size < offset + imp_kind_size(kind)) {
        self->least_size = offset + imp_kind_size(kind);
    }
}

static void place_natural(layout *self)
{
    const shape *declared = &self->type->fields;
    for (uint32_t slot = 0; slot < declared->slot_count; slot++) {
        if (kind_is_plain(declared->slots[slot].kind)) {
            place_field(self, slot, declared->slots[slot].offset);
        }
    }
    self->is_natural = true;
    self->least_size = self->type->struct_size;
}

static impel_status place_listed(impel_world *world, layout *self, const impel_field *listed)
{
    const wme_type *type = self->type;
    uint32_t slot = imp_shape_find(&type->fields, listed->name);
    if (slot == NO_INDEX) {
        return imp_fail(world, IMPEL_NOT_FOUND, "'%s' has no field '%s'", type->name, listed->name);
    }
    if (type->fields.slots[slot].kind != (value_kind)listed->type) {
        return imp_fail(world, IMPEL_INVALID, "field '%s' of '%s' is of type %s, not %s",
                        listed->name, type->name, type->fields.slots[slot].type_name,
                        imp_kind_name((value_kind)listed->type));
    }
    if (self->fields[slot].kind != KIND_VOID) {
        return imp_fail(world, IMPEL_INVALID, "field '%s' is listed twice", listed->name);
    }
    place_field(self, slot, listed->offset);
    return IMPEL_OK;
}

static void mark_given(layout *self, uint32_t slot)
{
    if (slot < GIVEN_BITS) {
        self->order.given |= (uint32_t)1 << slot;
    } else {
        self->more_given[(slot - GIVEN_BITS) / 64].bits |= (uint64_t)1 << (slot - GIVEN_BITS) % 64;
    }
}

static void pack_fields(layout *self)
{
    for (uint32_t slot = 0; slot < self->type->fields.slot_count; slot++) {
        layout_field field = self->fields[slot];
        if (field.kind == KIND_VOID) {
            continue;
        }
        if (slot == self->type->key) {
            memmove(&self->fields[1], &self->fields[0], self->field_count * sizeof field);
            self->fields[0] = field;
        } else {
            self->fields[self->field_count] = field;
            mark_given(self, slot);
        }
        self->field_count++;
    }
}

static layout *begin_layout(impel_world *world, const wme_type *type)
{
    layout *self = imp_alloc(&world->pool.allocator, layout_size(type));
    if (self) {
        self->type = type;
        self->order.type = type->id;
        self->more_given_size = (uint32_t)more_given_size(type->fields.slot_count);
        self->fields = (void *)((char *)self->more_given + self->more_given_size);
    }
    return self;
}

/* `status` is that of placing the fields. */
static impel_status end_layout(impel_world *world, layout *self, impel_status status, layout **out)
{
    const wme_type *type = self->type;
    if (status == IMPEL_OK && type->key != NO_INDEX && self->fields[type->key].kind == KIND_VOID) {
        status = imp_fail(world, IMPEL_INVALID, "the fields must include '%s', the key of '%s'",
                          type->fields.slots[type->key].name, type->name);
    }
    if (status != IMPEL_OK) {
        imp_layout_free(world, self);
        return status;
    }
    pack_fields(self);
    bool is_numeric = self->more_given_size == 0;
    for (uint32_t i = 0; i < self->field_count; i++) {
        is_numeric = is_numeric && self->fields[i].kind != KIND_STRING;
    }
    self->numbers_size = is_numeric ? self->field_count * sizeof(cell) : 0;
    self->most_size = self->is_natural && self->field_count > 0 ? self->least_size : SIZE_MAX;
    *out = self;
    return IMPEL_OK;
}

impel_status imp_layout_fit(impel_world *world, const wme_type *type, const impel_field *fields,
                            size_t count, layout **out)
{
    layout *self = begin_layout(world, type);
    if (!self) {
        return imp_out_of_memory(world);
    }
    if (count == 0) {
        place_natural(self);
    }
    impel_status status = IMPEL_OK;
    for (size_t i = 0; status == IMPEL_OK && i < count; i++) {
        status = place_listed(world, self, &fields[i]);
    }
    return end_layout(world, self, status, out);
}

impel_status imp_layout_refit(impel_world *world, const layout *earlier, const wme_type *type,
                              layout **out)
{
    layout *self = begin_layout(world, type);
    if (!self) {
        return imp_out_of_memory(world);
    }
    impel_status status = IMPEL_OK;
    for (uint32_t i = 0; status == IMPEL_OK && i < earlier->field_count; i++) {
        const layout_field *field = &earlier->fields[i];
        status = place_listed(world, self,
                              &(impel_field){.name = earlier->type->fields.slots[field->slot].name,
                                             .type = (impel_type)field->kind,
                                             .offset = field->offset});
    }
    self->is_natural = earlier->is_natural;
    self->least_size = earlier->least_size;
    return end_layout(world, self, status, out);
}

void imp_layout_clear(layout *self)
{
    self->field_count = self->order.given = 0;
    self->numbers_size = 0;
    memset(self->more_given, 0, self->more_given_size);
}

impel_status imp_check_struct_size(impel_world *world, const layout *self, size_t size)
{
    if (fits_struct(self, size)) {
        return IMPEL_OK;
    }
    return imp_fail(world, IMPEL_INVALID, "the struct for '%s' has %zu bytes, but %s %zu",
                    self->type->name, size,
                    self->is_natural ? "the type's fields make" : "the listed fields need",
                    self->least_size);
}

impel_status imp_put_wme(impel_world *world, frame *to, const layout *self, const void *data)
{
    if (self->field_count == 0) {
        frame_put(to, bits_cell(0));
    } else if (!data) {
        return imp_fail(world, IMPEL_INVALID, "the struct for '%s' is NULL", self->type->name);
    }
    for (uint32_t i = 0; i < self->field_count; i++) {
        const layout_field *field = &self->fields[i];
        const char *address = (const char *)data + field->offset;
        if (field->kind != KIND_STRING) {
            frame_put(to, cell_at(field->kind, address));
            continue;
        }
        const char *given;
        memcpy((void *)&given, address, sizeof given);
        const char *problem = imp_string_problem(given);
        if (problem) {
            return imp_fail(world, IMPEL_INVALID, "field '%s' of '%s' %s",
                            self->type->fields.slots[field->slot].name, self->type->name, problem);
        }
        imp_frame_put_string(to, given);
    }
    return IMPEL_OK;
}

static impel_status fit_desc(impel_world *world, const impel_layout_desc *desc, layout **out)
{
    if (!desc->type) {
        return imp_fail(world, IMPEL_INVALID, "the layout names no type");
    }
    const wme_type *type = imp_catalog_find(&world->catalog, desc->type);
    if (!type || type->is_event) {
        return imp_fail(world, IMPEL_NOT_FOUND, "no loaded program declares a WME type '%s'",
                        desc->type);
    }
    impel_status status = imp_check_fields(world, desc->fields, desc->field_count);
    return status == IMPEL_OK ? imp_layout_fit(world, type, desc->fields, desc->field_count, out)
                              : status;
}

impel_status impel_layout_create(impel_world *world, const impel_layout_desc *given,
                                 impel_layout_id *out)
{
    impel_layout_desc desc;
    impel_status status = READ_OPTIONS(world, impel_layout_desc, field_count, given, &desc);
    if (status != IMPEL_OK) {
        return status;
    }
    if (!out) {
        return imp_fail(world, IMPEL_INVALID, "there is nowhere to put the layout's id");
    }
    layout *made = NULL;
    status = fit_desc(world, &desc, &made);
    if (!made) {
        return status;
    }
    status = imp_check_struct_size(world, made, desc.struct_size);
    uint64_t id = status == IMPEL_OK ? slots_add(&world->layouts, &world->pool.allocator, made) : 0;
    if (!id) {
        imp_layout_free(world, made);
        return status == IMPEL_OK ? imp_out_of_memory(world) : status;
    }
    world->setup_count++;
    *out = UNPACKED(impel_layout_id, id);
    return IMPEL_OK;
}

impel_status impel_layout_destroy(impel_world *world, impel_layout_id layout_id)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    layout *found = slots_find(&world->layouts, PACKED(layout_id));
    if (!found) {
        return imp_fail(world, IMPEL_STALE_ID, "there is no such layout");
    }
    world->setup_count++;
    slots_remove(&world->layouts, PACKED(layout_id));
    imp_layout_free(world, found);
    return IMPEL_OK;
}

void imp_drop_unused_layouts(impel_world *world)
{
    for (uint32_t slot = 0; slot < world->layouts.all.count; slot++) {
        const struct slot *row = &world->layouts.all.items[slot];
        if (row->item && ((const layout *)row->item)->type->users == 0) {
            impel_layout_destroy(world, (impel_layout_id){slot, row->generation});
        }
    }
}
