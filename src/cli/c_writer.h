/* Writes the C header of a program. Nothing here fails: the arena jumps when memory runs out. */
#ifndef IMPEL_CLI_C_WRITER_H
#define IMPEL_CLI_C_WRITER_H

#include "base/text.h"
#include "cli/c_names.h"
#include "program/program.h"

typedef VEC(const char *) c_list;

typedef struct c_member {
    const char *name;
    const char *declaration; /* "int32_t hp", "abl_Point at" */
    const member_def *def;
} c_member;

typedef struct c_slot {
    const char *path; /* "at.x" */
    const slot_def *def;
} c_slot;

/* The members of a C struct, or the parameters of a function. C has no empty struct, so a member
 * with no slots is left out. */
typedef struct c_shape {
    VEC(c_member) members;
    VEC(c_slot) slots;
} c_shape;

/* A struct, a WME type or an event. */
typedef struct c_record {
    const char *name;
    c_shape shape;
} c_record;

typedef struct c_writer {
    const program *program;
    arena *arena;
    c_scope globals;
    c_record *structs, *types; /* as the program numbers them */
    text out;
} c_writer;

/* How C spells a kind of value. */
typedef struct c_kind {
    const char *type;        /* with the space, if any, that goes before a name */
    const char *tag;         /* its impel_type */
    const char *member;      /* of impel_value.as */
    const char *constructor; /* of an impel_value */
} c_kind;

const c_kind *imp_c_kind(value_kind kind);

const char *imp_c_format(c_writer *self, const char *format, ...) PRINTF_LIKE(2, 3);
void imp_c_push(c_writer *self, c_list *list, const char *item);

/* Leaves out references to WMEs, which the game cannot write. */
c_shape imp_c_members(c_writer *self, const shape *members);

/* Leaves free the names that the generated functions have for themselves. */
c_shape imp_c_parameters(c_writer *self, const shape *parameters);

/* Appends to the header. */
void imp_c_write(c_writer *self, const char *format, ...) PRINTF_LIKE(2, 3);

/* Writes the items between `opening` and `closing`, in as many lines as they need. */
void imp_c_write_list(c_writer *self, const char *opening, const c_list *items,
                      const char *separator, const char *closing);

/* Writes the head of a function: `first`, then `parameters` and `last`, which may be NULL. */
void imp_c_write_head(c_writer *self, const char *opening, const char *first,
                      const c_shape *parameters, const char *last, const char *closing);

/* Writes the array `values`, with each slot read from `owner` and its path. Returns the text of
 * the pointer that names it. */
const char *imp_c_write_values(c_writer *self, const char *owner, const c_shape *from);

/* The parts of the header, in this order. */
void imp_c_write_types(c_writer *self);
void imp_c_write_acts(c_writer *self);
void imp_c_write_charts(c_writer *self);

#endif
