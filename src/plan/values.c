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

void imp_take_result(const mind *taker, store *shared, const act_def *def, payload from, cell *into)
{
    if (def->result.kind == KIND_WME) {
        into[0] = ref_cell(imp_take_wme(shared, &from, taker->image->types[def->result.index]));
        return;
    }
    for (uint32_t i = 0; i < def->result_count; i++) {
        into[i] = take_value(shared, &from, (value_kind)def->result_types[i]);
    }
}

bool imp_tags_fit(payload tagged, const shape *layout)
{
    for (uint32_t i = 0; i < layout->slot_count; i++) {
        value_kind kind = layout->slots[i].kind;
        if (tagged.at == tagged.end || payload_cell(&tagged).i != kind) {
            return false;
        }
        if (kind == KIND_STRING) {
            (void)imp_payload_text(&tagged);
        } else {
            (void)payload_cell(&tagged);
        }
    }
    return tagged.at == tagged.end;
}

void imp_take_tagged(store *shared, payload tagged, cell *into)
{
    while (tagged.at < tagged.end) {
        value_kind kind = (value_kind)payload_cell(&tagged).i;
        *into++ = take_value(shared, &tagged, kind);
    }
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

void imp_put_tagged_cells(frame *to, const shape *layout, const cell *values)
{
    for (uint32_t i = 0; i < layout->slot_count; i++) {
        if (kind_is_plain(layout->slots[i].kind)) {
            frame_put(to, int_cell(layout->slots[i].kind));
            put_shallow(to, layout->slots[i].kind, values[i]);
        }
    }
}
