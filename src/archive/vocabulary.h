/* The names that a save has for variables and classes, and what they mean in this world. */
#ifndef IMPEL_ARCHIVE_VOCABULARY_H
#define IMPEL_ARCHIVE_VOCABULARY_H

#include "memory/array.h"

/* Each name is worked out once. The tables start empty. */
typedef struct vocabulary {
    arena *scratch; /* jumps when memory runs out */
    const catalog *catalog;
    const slots *images;
    table shapes, classes;
    table values; /* the built-in types and the programs' structs, by fingerprint */
} vocabulary;

typedef struct named_class {
    const char *name; /* "int", "Enemy[][]", "Point(float, float)[]" */
    object_class class;
    const shape *members; /* of a struct */
} named_class;

/* NULL if no loaded program has such a type. */
const named_class *imp_class_named(vocabulary *self, const char *name);

/* NULL for an array of a struct whose program has gone. */
const char *imp_name_of_class(vocabulary *self, object_class class);

/* What a cell may hold. */
typedef struct cell_type {
    value_kind kind;
    const object_class *class; /* WME, OBJECT; if NULL, it holds only null */
    bool wants_event;
} cell_type;

bool imp_type_allows(const cell_type *self, const object *value);

/* Of that cell of each element. `element` is room for the class. */
cell_type imp_element_type(const array *self, uint32_t part, object_class *element);

typedef struct keyed_slot {
    const char *key; /* "int hp"; "int i #2" for the second of that type and name */
    cell_type type;
    uint32_t namesakes; /* that have come after it */
} keyed_slot;

typedef struct keyed_shape {
    keyed_slot *slots;
    table by_key;
} keyed_shape;

const keyed_shape *imp_keys_of(vocabulary *self, const shape *layout);

#endif
