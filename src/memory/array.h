/* Arrays. A List is one too, and so is the box in which an Object holds a number. */
#ifndef IMPEL_MEMORY_ARRAY_H
#define IMPEL_MEMORY_ARRAY_H

#include "memory/object.h"
#include "program/classes.h"

/* A class_def as one world knows it. It may outlast the program. */
typedef struct object_class {
    const wme_type *type; /* may be NULL */
    uint64_t fingerprint;
    uint32_t dimensions;
    class_base base;
    value_kind kind;
} object_class;

typedef struct array {
    object head;
    list watches; /* by the slot_bit of an index */
    object_class class;
    uint64_t serial; /* counted with those of WMEs */
    uint32_t length;
    uint32_t width; /* of an element */
    cell cells[];   /* followed by a byte for the kind of each cell of an element */
} array;

static inline size_t array_size(size_t length, uint32_t width)
{
    return sizeof(array) + length * width * sizeof(cell) + width;
}

static inline value_kind element_kind(const array *self, uint32_t part)
{
    return (value_kind)((const uint8_t *)&self->cells[(size_t)self->length * self->width])[part];
}

static inline bool is_box(const object *self)
{
    const array *box = (const array *)self;
    return self->kind == OBJECT_ARRAY && box->class.dimensions == 0 &&
           box->class.base <= CLASS_CHAR;
}

/* Full of zeros. `members` is NULL unless the elements are structs. */
array *imp_array_create(store *shared, uint64_t maker, object_class class, uint32_t length,
                        const shape *members);

array *imp_array_copy(store *shared, uint64_t maker, const array *original, uint32_t length);

/* Whether the object, which is not null, can be cast to the class. */
bool imp_is_instance(const object *self, object_class class);

/* Appends the text that it has in ABL: "Enemy#3", "array[8]", "1.5", "null". */
void imp_describe_object(text *out, const object *self);

/* The same, for a value of any kind. */
void imp_describe_cell(text *out, value_kind kind, bool is_char, cell value);

#endif
