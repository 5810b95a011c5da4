#include "plan/mirror_kit.h"

#define TYPE_NAME(type, name) name,
#define FIELD_ROW(type, field, name) {KIT_##type, name},

static const char *const type_names[] = {KIT_TYPES(TYPE_NAME)};

static const struct {
    kit_type owner;
    const char *name;
} fields[] = {KIT_FIELDS(FIELD_ROW)};

void imp_fill_kit(mirror_kit *self, const image *linked)
{
    for (uint32_t i = 0; i < linked->program->type_count; i++) {
        for (size_t type = 0; type < KIT_TYPE_COUNT; type++) {
            if (strcmp(linked->types[i]->name, type_names[type]) == 0) {
                self->types[type] = linked->types[i];
            }
        }
    }
    for (size_t i = 0; i < KIT_FIELD_COUNT; i++) {
        const wme_type *owner = self->types[fields[i].owner];
        self->slots[i] = owner ? imp_shape_find(&owner->fields, fields[i].name) : NO_INDEX;
    }
}

void imp_kit_set(const mirror_kit *self, store *shared, wme *into, kit_field field, cell value)
{
    uint32_t slot = self->slots[field];
    if (into->fields[slot].bits != value.bits) {
        into->fields[slot] = value;
        imp_wme_announce(shared, into, slot_bit(slot));
    }
}

void imp_kit_set_text(const mirror_kit *self, store *shared, wme *into, kit_field field,
                      const char *value)
{
    string *made = value ? imp_string_create(shared, NO_MAKER, value, strlen(value)) : NULL;
    imp_kit_set(self, shared, into, field, ref_cell(made));
}
