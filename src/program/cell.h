/* The unit of storage. Types are static, so a cell carries no tag. */
#ifndef IMPEL_PROGRAM_CELL_H
#define IMPEL_PROGRAM_CELL_H

#include "base/number.h"
#include "base/slots.h"

#include <impel/types.h>

#include <math.h>

/* The kinds up to KIND_WME are numbered as the public impel_type is. */
typedef enum value_kind {
    KIND_VOID,
    KIND_BOOL = IMPEL_BOOL,     /* .i is 0 or 1 */
    KIND_INT = IMPEL_INT,       /* .i, sign-extended; short, byte and char too */
    KIND_LONG = IMPEL_LONG,     /* .i */
    KIND_FLOAT = IMPEL_FLOAT,   /* .d, rounded to a float */
    KIND_DOUBLE = IMPEL_DOUBLE, /* .d */
    KIND_STRING = IMPEL_STRING, /* .ref */
    KIND_HANDLE = IMPEL_HANDLE, /* .bits */
    KIND_AGENT = IMPEL_AGENT,   /* .bits, a packed id */
    KIND_WME = IMPEL_WME,       /* .ref */
    KIND_RANDOM,                /* .ref */
    KIND_MEMORY,                /* .ref to the memory's name, a String */
    KIND_OBJECT,                /* .ref to an array, or for an Object to anything */
    KIND_STRUCT                 /* never in one cell: a struct is the cells of its members */
} value_kind;

/* All bits zero is 0, 0.0, false and null. */
typedef union cell {
    int64_t i;
    uint64_t bits;
    double d;
    void *ref;
} cell;

static inline cell int_cell(int64_t value)
{
    return (cell){.i = value};
}

static inline cell bits_cell(uint64_t value)
{
    return (cell){.bits = value};
}

static inline cell real_cell(double value)
{
    return (cell){.d = value};
}

/* Which NaN an operation gives depends on the compiler, so frames hold only this one. */
static inline cell canonical_real(double value)
{
    return isnan(value) ? bits_cell(UINT64_C(0x7FF8000000000000)) : real_cell(value);
}

/* Clears the bits that a narrow pointer leaves, so that references compare as integers. */
static inline cell ref_cell(void *ref)
{
    cell value = {0};
    value.ref = ref;
    return value;
}

/* For a few cells, seldom more than one: memcpy would cost more, and its wide loads would stall on
 * cells that were just written one by one. */
static inline void copy_cells(cell *to, const cell *from, size_t count)
{
    if (count == 1) {
        *to = *from;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        to[i] = from[i];
    }
}

/* Whether the game can write a value of this kind. */
static inline bool kind_is_plain(value_kind kind)
{
    return kind >= KIND_BOOL && kind <= KIND_AGENT;
}

/* Whether a cell of this kind refers to something that is collected. */
static inline bool kind_is_reference(value_kind kind)
{
    return kind == KIND_STRING || !kind_is_plain(kind);
}

/* As ABL spells it: "boolean", "String". */
const char *imp_kind_name(value_kind kind);

/* The size and the alignment of a plain kind in a C struct. */
size_t imp_kind_size(value_kind kind);
size_t imp_kind_alignment(value_kind kind);

/* Writes a plain value other than a String as ABL prints it. Returns the length. */
size_t imp_format_cell(value_kind kind, cell value, char out[NUMBER_TEXT_SIZE]);

#endif
