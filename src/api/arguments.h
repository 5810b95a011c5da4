/* Values from a frame, as the game's callbacks get them. */
#ifndef IMPEL_API_ARGUMENTS_H
#define IMPEL_API_ARGUMENTS_H

#include "frame/frame.h"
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

void imp_arguments_free(argument_list *self);

#endif
