#include "script/duk_cells.h"

#include "frame/frame.h"
#include "script/duk_text.h"

#include <errno.h>
#include <stdlib.h>

/* WMEs can refer to each other in circles, so those further off than this are copied as null. */
enum { COPIED_DEPTH = 3 };

#define LARGEST_EXACT ((int64_t)1 << 53)

static void put_cells(duk_context *js, const shape *layout, const cell *cells, unsigned depth);

static void push_wide(duk_context *js, int64_t value)
{
    if (value >= -LARGEST_EXACT && value <= LARGEST_EXACT) {
        duk_push_number(js, (double)value);
    } else {
        duk_push_sprintf(js, "%lld", (long long)value);
    }
}

static void push_cell(duk_context *js, value_kind kind, cell value, unsigned depth)
{
    if (kind == KIND_BOOL) {
        duk_push_boolean(js, value.i != 0);
    } else if (kind == KIND_FLOAT || kind == KIND_DOUBLE) {
        duk_push_number(js, value.d);
    } else if (kind != KIND_STRING && kind_is_plain(kind)) {
        push_wide(js, value.i);
    } else if ((kind == KIND_STRING || kind == KIND_MEMORY) && value.ref) {
        imp_push_string(js, value.ref);
    } else if (kind == KIND_WME && value.ref && depth < COPIED_DEPTH) {
        const wme *copied = value.ref;
        duk_push_object(js);
        put_cells(js, &copied->type->fields, copied->fields, depth + 1);
    } else {
        duk_push_null(js);
    }
}

/* Pushes the part of a slot's name that follows the last dot, above the object that holds it. */
static void push_holder_and_key(duk_context *js, duk_idx_t top_object, const char *name, bool makes)
{
    duk_dup(js, top_object);
    imp_push_words(js, name);
    const char *rest = duk_get_string(js, -1);
    for (const char *dot; (dot = strchr(rest, '.')) != NULL; rest = dot + 1) {
        size_t length = (size_t)(dot - rest);
        duk_get_prop_lstring(js, -2, rest, length);
        if (!duk_is_object(js, -1) || duk_is_function(js, -1)) {
            duk_pop(js);
            duk_push_object(js);
            if (makes) {
                duk_dup_top(js);
                duk_put_prop_lstring(js, -4, rest, length);
            }
        }
        duk_replace(js, -3);
    }
    duk_push_string(js, rest);
    duk_remove(js, -2);
}

static void put_cells(duk_context *js, const shape *layout, const cell *cells, unsigned depth)
{
    duk_require_stack(js, 8);
    duk_idx_t filled = duk_get_top_index(js);
    for (uint32_t i = 0; i < layout->slot_count; i++) {
        push_holder_and_key(js, filled, layout->slots[i].name, true);
        push_cell(js, layout->slots[i].kind, cells[i], depth);
        duk_put_prop(js, -3);
        duk_pop(js);
    }
}

void imp_put_cells(duk_context *js, const shape *layout, const cell *cells)
{
    put_cells(js, layout, cells, 0);
}

static void push_next_tagged(duk_context *js, payload *values)
{
    value_kind kind = (value_kind)payload_cell(values).bits;
    if (kind != KIND_STRING) {
        push_cell(js, kind, payload_cell(values), 0);
        return;
    }
    frame_text words = imp_payload_text(values);
    if (words.bytes) {
        imp_push_text(js, words.bytes, words.length);
    } else {
        duk_push_null(js);
    }
}

void imp_push_tagged(duk_context *js, const string *values)
{
    payload rest = {values->bytes, values->bytes + values->length};
    duk_push_array(js);
    duk_uarridx_t count = 0;
    for (; rest.at < rest.end; count++) {
        push_next_tagged(js, &rest);
        duk_put_prop_index(js, -2, count);
    }
    if (count <= 1) {
        duk_get_prop_index(js, -1, 0);
        duk_remove(js, -2);
    }
}

static bool read_whole(duk_context *js, double least, double beyond, cell *out)
{
    double number = duk_get_number(js, -1);
    if (!(number >= least && number < beyond) || number != floor(number)) {
        return false;
    }
    *out = int_cell((int64_t)number);
    return true;
}

static bool read_digits(const char *digits, cell *out)
{
    char *end;
    errno = 0;
    *out = int_cell(strtoll(digits, &end, 10));
    return errno == 0 && end != digits && *end == '\0';
}

static bool read_string(duk_context *js, cell *out)
{
    *out = ref_cell(NULL);
    if (!duk_is_string(js, -1)) {
        return duk_is_null(js, -1);
    }
    script *self = imp_script_of(js);
    imp_pull_text(js, -1, &self->scratch);
    *out = ref_cell(imp_script_keep(self, &self->scratch));
    return true;
}

/* Reads the value on top. */
static bool read_plain(duk_context *js, value_kind kind, cell *out)
{
    switch (kind) {
    case KIND_BOOL:
        *out = int_cell(duk_get_boolean(js, -1) != 0);
        return duk_is_boolean(js, -1);
    case KIND_INT:
        return read_whole(js, -0x1p31, 0x1p31, out);
    case KIND_FLOAT:
        *out = canonical_real((float)duk_get_number(js, -1));
        return duk_is_number(js, -1);
    case KIND_DOUBLE:
        *out = canonical_real(duk_get_number(js, -1));
        return duk_is_number(js, -1);
    case KIND_STRING:
        return read_string(js, out);
    default:
        return duk_is_string(js, -1) ? read_digits(duk_get_string(js, -1), out)
                                     : read_whole(js, -0x1p63, 0x1p63, out);
    }
}

/* A field that the object lacks keeps the value that it has. */
static bool read_fields(duk_context *js, duk_idx_t index, const shape *layout, cell *cells)
{
    bool fits = duk_is_object(js, index);
    for (uint32_t i = 0; fits && i < layout->slot_count; i++) {
        const slot_def *slot = &layout->slots[i];
        push_holder_and_key(js, index, slot->name, false);
        if (duk_get_prop(js, -2) && kind_is_plain(slot->kind)) {
            fits = read_plain(js, slot->kind, &cells[i]);
        }
        duk_pop_2(js);
    }
    return fits;
}

bool imp_read_cells(duk_context *js, duk_idx_t index, const type_ref *type, cell *cells)
{
    script *self = imp_script_of(js);
    const image *linked = self->host->mind->image;
    if (type->kind == KIND_STRUCT) {
        return read_fields(js, index, &linked->program->structs[type->index].members, cells);
    }
    if (type->kind != KIND_WME) {
        duk_dup(js, index);
        bool fits = read_plain(js, type->kind, cells);
        duk_pop(js);
        return fits;
    }
    if (duk_is_null(js, index) || type->index == NO_INDEX) {
        *cells = ref_cell(NULL);
        return duk_is_null(js, index);
    }
    wme *made =
        imp_wme_create(self->store, self->host->mind->memory.owner, linked->types[type->index]);
    imp_script_charge(self, made->type->fields.slot_count * sizeof(cell));
    *cells = ref_cell(made);
    return read_fields(js, index, &made->type->fields, made->fields);
}
