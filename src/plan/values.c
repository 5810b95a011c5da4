#include "plan/values.h"

wme *imp_take_wme(store *shared, payload *from, const wme_type *type)
{
    wme *made = imp_wme_create(shared, NO_MAKER, type);
    for (uint32_t i = 0; i < type->fields.slot_count; i++) {
        if (kind_is_plain(type->fields.slots[i].kind)) {
            made->fields[i] = take_value(shared, from, type->fields.slots[i].kind);
        }
    }
    return made;
}

/* Writes a WME as a reference, and leaves out the kinds that the game never sees. */
static void put_shallow(frame *to, value_kind kind, cell value)
{
    if (kind == KIND_STRING) {
        const string *written = value.ref;
        imp_frame_put_text(to, written ? written->bytes : NULL, written ? written->length : 0);
    } else if (kind == KIND_FLOAT || kind == KIND_DOUBLE) {
        frame_put(to, canonical_real(value.d));
    } else if (kind == KIND_WME && value.ref) {
        const wme *written = value.ref;
        frame_put(to, bits_cell((uint64_t)written->type->id + 1));
        frame_put(to, bits_cell(written->serial));
    } else if (kind <= KIND_WME) {
        frame_put(to, value);
    }
}

void imp_put_values(frame *to, const shape *layout, const cell *values)
{
    for (uint32_t i = 0; i < layout->slot_count; i++) {
        value_kind kind = layout->slots[i].kind;
        put_shallow(to, kind, values[i]);
        const wme *whole = kind == KIND_WME ? values[i].ref : NULL;
        for (uint32_t field = 0; whole && field < whole->type->fields.slot_count; field++) {
            put_shallow(to, whole->type->fields.slots[field].kind, whole->fields[field]);
        }
    }
}
