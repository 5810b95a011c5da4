/* What instructions need to know of Java's functions and classes. A routine has them among its
 * constants. */
#ifndef IMPEL_PROGRAM_CLASSES_H
#define IMPEL_PROGRAM_CLASSES_H

#include "program/program.h"

/* A function, a method or a constructor written in ABL. Methods belong to a program and not to a
 * type, which other programs may share. */
typedef struct procedure {
    const char *name;    /* "clamp", "Enemy.hurt" */
    const routine *code; /* NULL if it is abstract */
    /* In cells. It finds its arguments from R[0] on, after any receiver. */
    uint32_t input_width, result_width;
    const struct override {
        uint32_t type; /* an index into the program's types */
        const struct procedure *method;
    } * overrides; /* subtypes before their supertypes */
    uint32_t override_count;
} procedure;

typedef enum class_base {
    CLASS_VALUE, /* an Object holds one of these two in a box */
    CLASS_CHAR,
    CLASS_STRING,
    CLASS_RANDOM,
    CLASS_WME, /* events too */
    CLASS_LIST,
    CLASS_OBJECT
} class_base;

/* A type, for a cast or for making an array. All but the first two members describe what is left
 * without the dimensions. */
typedef struct class_def {
    const char *name;
    uint32_t dimensions;
    class_base base;
    value_kind kind;
    uint32_t type;        /* WME: an index into the program's types, or NO_INDEX for `WME` */
    uint64_t fingerprint; /* VALUE: the same in every program that means the same type */
    const shape *members; /* of a struct */
} class_def;

#endif
