#include "api/arguments.h"

#include "api/values.h"

static inline impel_value unpack_plain(value_kind kind, payload *packed)
{
    return kind == KIND_STRING ? impel_string(imp_payload_text(packed).bytes)
                               : value_of_cell(kind, payload_cell(packed));
}

/* A WME without its fields, and its type; or NULL. */
static impel_wme *unpack_reference(impel_world *world, payload *packed, const wme_type **type)
{
    uint64_t type_id = payload_cell(packed).bits;
    if (type_id == 0) {
        return NULL;
    }
    *type = world->catalog.types.items[type_id - 1];
    impel_wme *reference = &world->argument_wmes.items[world->argument_wmes.count++];
    *reference = (impel_wme){.type = (*type)->name, .serial = payload_cell(packed).bits};
    return reference;
}

static const impel_wme *unpack_wme(impel_world *world, payload *packed)
{
    const wme_type *type;
    impel_wme *whole = unpack_reference(world, packed, &type);
    if (!whole) {
        return NULL;
    }
    impel_named_value *fields = &world->argument_fields.items[world->argument_fields.count];
    for (uint32_t i = 0; i < type->fields.slot_count; i++) {
        const slot_def *slot = &type->fields.slots[i];
        const wme_type *ignored;
        if (slot->kind == KIND_WME) {
            impel_value value = {IMPEL_WME, {.wme = unpack_reference(world, packed, &ignored)}};
            fields[whole->field_count++] = (impel_named_value){slot->name, value};
        } else if (kind_is_plain(slot->kind)) {
            fields[whole->field_count++] =
                (impel_named_value){slot->name, unpack_plain(slot->kind, packed)};
        }
    }
    whole->fields = fields;
    world->argument_fields.count += whole->field_count;
    return whole;
}

bool imp_unpack_arguments(impel_world *world, const shape *parameters, payload packed)
{
    const impel_allocator *allocator = &world->pool.allocator;
    if (!VEC_RESERVE(allocator, &world->arguments, parameters->slot_count)) {
        return false;
    }
    /* Each WME and field takes a cell at least, so room for this many never moves once in use. */
    size_t most = (size_t)(packed.end - packed.at) / sizeof(cell);
    world->argument_wmes.count = 0;
    world->argument_fields.count = 0;
    for (uint32_t i = 0; i < parameters->slot_count; i++) {
        value_kind kind = parameters->slots[i].kind;
        if (kind != KIND_WME) {
            world->arguments.items[i] = unpack_plain(kind, &packed);
        } else if (VEC_RESERVE(allocator, &world->argument_wmes, most) &&
                   VEC_RESERVE(allocator, &world->argument_fields, most)) {
            world->arguments.items[i] =
                (impel_value){IMPEL_WME, {.wme = unpack_wme(world, &packed)}};
        } else {
            return false;
        }
    }
    return true;
}
