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

/* The usual case of the first, which leaves the count alone. False if that is needed after all. */
static inline bool unpack_numbers(argument_list *self, const shape *parameters, const void *packed)
{
    if (parameters->slot_count > self->values.capacity) {
        return false;
    }
    const cell *from = packed;
    const slot_def *declared = parameters->slots;
    impel_value *to = self->values.items;
    for (const cell *end = from + parameters->slot_count; from < end; from++) {
        value_kind kind = declared++->kind;
        if (kind != KIND_INT && (kind == KIND_STRING || kind == KIND_WME)) {
            return false;
        }
        *to++ = value_of_cell(kind, *from);
    }
    return true;
}

void imp_arguments_free(argument_list *self);

#endif
