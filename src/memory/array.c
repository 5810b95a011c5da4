#include "memory/array.h"

#include "lang/unicode.h"

#include <inttypes.h>

/* Its kinds are yet to be filled in. */
static array *create(store *shared, uint64_t maker, object_class class, uint32_t length,
                     uint32_t width)
{
    array *made = imp_object_create(shared, maker, OBJECT_ARRAY, array_size(length, width));
    *made = (array){.head = made->head,
                    .class = class,
                    .serial = ++shared->wme_serial,
                    .length = length,
                    .width = width};
    memset(made->cells, 0, (size_t)length * width * sizeof(cell));
    return made;
}

static void set_kind(array *self, uint32_t part, value_kind kind)
{
    ((uint8_t *)&self->cells[(size_t)self->length * self->width])[part] = (uint8_t)kind;
}

array *imp_array_create(store *shared, uint64_t maker, object_class class, uint32_t length,
                        const shape *members)
{
    array *made = create(shared, maker, class, length, members ? members->slot_count : 1);
    value_kind kind = class.dimensions > 1 ? KIND_OBJECT : class.kind;
    for (uint32_t i = 0; i < made->width; i++) {
        set_kind(made, i, members ? members->slots[i].kind : kind);
    }
    return made;
}

array *imp_array_copy(store *shared, uint64_t maker, const array *original, uint32_t length)
{
    array *made = create(shared, maker, original->class, length, original->width);
    size_t kept = length < original->length ? length : original->length;
    memcpy(made->cells, original->cells, kept * made->width * sizeof(cell));
    for (uint32_t i = 0; i < made->width; i++) {
        set_kind(made, i, element_kind(original, i));
    }
    return made;
}

static object_class class_of(const object *self)
{
    if (self->kind == OBJECT_ARRAY) {
        return ((const array *)self)->class;
    }
    if (self->kind == OBJECT_WME) {
        return (object_class){.base = CLASS_WME, .type = ((const wme *)self)->type};
    }
    return (object_class){.base = self->kind == OBJECT_STRING ? CLASS_STRING : CLASS_RANDOM};
}

bool imp_is_instance(const object *self, object_class class)
{
    object_class own = class_of(self);
    if (class.base == CLASS_OBJECT) {
        return class.dimensions == 0 || own.dimensions + (own.base > CLASS_CHAR) > class.dimensions;
    }
    if (own.dimensions != class.dimensions || own.base != class.base ||
        own.fingerprint != class.fingerprint) {
        return false;
    }
    return class.type ? own.type && type_is(own.type, class.type)
                      : !own.type || !own.type->is_event;
}

void imp_describe_object(text *out, const object *self)
{
    if (!self) {
        imp_text_printf(out, "null");
    } else if (self->kind == OBJECT_STRING) {
        imp_text_append(out, ((const string *)self)->bytes, ((const string *)self)->length);
    } else if (self->kind == OBJECT_WME) {
        const wme *record = (const wme *)self;
        imp_text_printf(out, "%s#%" PRIu64, record->type->name, record->serial);
    } else if (self->kind == OBJECT_RANDOM) {
        imp_text_printf(out, "Random");
    } else if (is_box(self)) {
        const array *box = (const array *)self;
        imp_describe_cell(out, box->class.kind, box->class.base == CLASS_CHAR, box->cells[0]);
    } else {
        const array *items = (const array *)self;
        imp_text_printf(out, "%s[%" PRIu32 "]", items->class.dimensions > 0 ? "array" : "List",
                        items->length);
    }
}

void imp_describe_cell(text *out, value_kind kind, bool is_char, cell value)
{
    if (kind_is_reference(kind)) {
        imp_describe_object(out, value.ref);
    } else if (is_char) {
        imp_write_character(out, (uint16_t)value.bits);
    } else {
        char digits[NUMBER_TEXT_SIZE];
        imp_text_append(out, digits, imp_format_cell(kind, value, digits));
    }
}
