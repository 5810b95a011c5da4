/* Values from a frame, as the game's callbacks get them. */
#ifndef IMPEL_API_ARGUMENTS_H
#define IMPEL_API_ARGUMENTS_H

#include "api/values.h"
#include "program/catalog.h"

/* Start one as `{.allocator = a, .catalog = c}`. Its values point into the latest payload. */
typedef struct argument_list {
    const impel_allocator *allocator;
    const catalog *catalog;
    VEC(impel_value) values;
    VEC(impel_wme) wmes;
    VEC(impel_named_value) fields;
} argument_list;

/* These replace the values. False if memory ran out. */
bool imp_unpack_arguments(argument_list *self, const shape *parameters, payload packed);
bool imp_unpack_tagged(argument_list *self, payload packed);

/* The same as the first, and in line for as long as they are numbers. */
static inline bool unpack_arguments(argument_list *self, const shape *parameters, payload packed)
{
    uint32_t count = parameters->slot_count;
    if (count > self->values.capacity) {
        return imp_unpack_arguments(self, parameters, packed);
    }
    self->values.count = count;
    const cell *from = (const cell *)(const void *)packed.at;
    const slot_def *declared = parameters->slots;
    for (impel_value *to = self->values.items; count > 0; count--) {
        value_kind kind = declared++->kind;
        if (kind != KIND_INT && (kind == KIND_STRING || kind == KIND_WME)) {
            return imp_unpack_arguments(self, parameters, packed);
        }
        *to++ = value_of_cell(kind, *from++);
    }
    return true;
}

void imp_arguments_free(argument_list *self);

#endif
