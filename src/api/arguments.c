#include "api/arguments.h"

static inline impel_value unpack_plain(value_kind kind, payload *packed)
{
    return kind == KIND_STRING ? impel_string(imp_payload_text(packed).bytes)
                               : value_of_cell(kind, payload_cell(packed));
}

/* A WME without its fields, and its type; or NULL. */
static impel_wme *unpack_reference(argument_list *self, payload *packed, const wme_type **type)
{
    uint64_t type_id = payload_cell(packed).bits;
    if (type_id == 0) {
        return NULL;
    }
    *type = self->catalog->types.items[type_id - 1];
    impel_wme *reference = &self->wmes.items[self->wmes.count++];
    *reference = (impel_wme){.type = (*type)->name, .serial = payload_cell(packed).bits};
    return reference;
}

static const impel_wme *unpack_wme(argument_list *self, payload *packed)
{
    const wme_type *type;
    impel_wme *whole = unpack_reference(self, packed, &type);
    if (!whole) {
        return NULL;
    }
    impel_named_value *fields = &self->fields.items[self->fields.count];
    for (uint32_t i = 0; i < type->fields.slot_count; i++) {
        const slot_def *slot = &type->fields.slots[i];
        const wme_type *ignored;
        if (slot->kind == KIND_WME) {
            impel_value value = {IMPEL_WME, {.wme = unpack_reference(self, packed, &ignored)}};
            fields[whole->field_count++] = (impel_named_value){slot->name, value};
        } else if (kind_is_plain(slot->kind)) {
            fields[whole->field_count++] =
                (impel_named_value){slot->name, unpack_plain(slot->kind, packed)};
        }
    }
    whole->fields = fields;
    self->fields.count += whole->field_count;
    return whole;
}

bool imp_unpack_arguments(argument_list *self, const shape *parameters, payload packed)
{
    const impel_allocator *allocator = self->allocator;
    if (!VEC_RESERVE(allocator, &self->values, parameters->slot_count)) {
        return false;
    }
    /* Each WME and field takes a cell at least, so room for this many never moves once in use. */
    size_t most = (size_t)(packed.end - packed.at) / sizeof(cell);
    self->values.count = parameters->slot_count;
    self->wmes.count = 0;
    self->fields.count = 0;
    for (uint32_t i = 0; i < parameters->slot_count; i++) {
        value_kind kind = parameters->slots[i].kind;
        if (kind != KIND_WME) {
            self->values.items[i] = unpack_plain(kind, &packed);
        } else if (VEC_RESERVE(allocator, &self->wmes, most) &&
                   VEC_RESERVE(allocator, &self->fields, most)) {
            self->values.items[i] = (impel_value){IMPEL_WME, {.wme = unpack_wme(self, &packed)}};
        } else {
            return false;
        }
    }
    return true;
}

bool imp_unpack_tagged(argument_list *self, payload packed)
{
    self->values.count = 0;
    while (packed.at < packed.end) {
        value_kind kind = (value_kind)payload_cell(&packed).i;
        if (!VEC_PUSH(self->allocator, &self->values, unpack_plain(kind, &packed))) {
            return false;
        }
    }
    return true;
}

void imp_arguments_free(argument_list *self)
{
    VEC_FREE(self->allocator, &self->values);
    VEC_FREE(self->allocator, &self->wmes);
    VEC_FREE(self->allocator, &self->fields);
}
