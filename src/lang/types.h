/* The types of expressions, and Java's rules for how they relate. */
#ifndef IMPEL_LANG_TYPES_H
#define IMPEL_LANG_TYPES_H

#include "lang/spelling.h"
#include "program/program.h"

typedef enum type_tag {
    TYPE_VOID,
    TYPE_INVALID, /* of what has an error: it fits everything, so that the error is not repeated */
    TYPE_BOOLEAN,

    /* The numbers, from narrow to wide. */
    TYPE_BYTE,
    TYPE_SHORT,
    TYPE_CHAR,
    TYPE_INT,
    TYPE_LONG,
    TYPE_FLOAT,
    TYPE_DOUBLE,

    /* What can be null. */
    TYPE_NULL,
    TYPE_STRING,
    TYPE_HANDLE,
    TYPE_AGENT,
    TYPE_RANDOM,
    TYPE_MEMORY,
    TYPE_LIST, /* of WMEs: what lookupWME gives */
    TYPE_OBJECT,
    TYPE_WME,
    TYPE_EVENT,
    TYPE_ARRAY,

    TYPE_STRUCT
} type_tag;

/* There is one object for each type, so types compare by address. */
typedef struct data_type {
    const char *name;
    type_tag tag;
    value_kind kind;
    uint32_t width;                  /* in cells */
    uint32_t dimensions;             /* of an array */
    const struct data_type *parent;  /* of a WME or event type; NULL for the supertype of all */
    struct record *record;           /* its declaration; NULL if it is built in */
    const struct data_type *element; /* of an array */
} data_type;

/* A built-in type. TYPE_WME and TYPE_EVENT give the supertypes of all WMEs and all events. */
const data_type *imp_type(type_tag tag);

/* The built-in type that a program calls by this name, or NULL. `Integer` is `int`, and so on. */
const data_type *imp_built_in_type(const char *name);
void imp_guess_built_in_type(guess *spelling);

static inline bool is_invalid(const data_type *type)
{
    return type->tag == TYPE_INVALID;
}

static inline bool is_integral(const data_type *type)
{
    return type->tag >= TYPE_BYTE && type->tag <= TYPE_LONG;
}

static inline bool is_real(const data_type *type)
{
    return type->tag == TYPE_FLOAT || type->tag == TYPE_DOUBLE;
}

static inline bool is_number(const data_type *type)
{
    return is_integral(type) || is_real(type);
}

static inline bool is_primitive(const data_type *type)
{
    return is_number(type) || type->tag == TYPE_BOOLEAN;
}

static inline bool is_nullable(const data_type *type)
{
    return type->tag >= TYPE_NULL && type->tag <= TYPE_ARRAY;
}

/* Whether an Object holds it in a box. */
static inline bool is_boxed(const data_type *type)
{
    return is_primitive(type) || type->tag == TYPE_HANDLE || type->tag == TYPE_AGENT ||
           type->tag == TYPE_MEMORY;
}

/* Whether the game can hold it in a C struct. */
static inline bool is_plain_or_struct(const data_type *type)
{
    return kind_is_plain(type->kind) || type->tag == TYPE_STRUCT;
}

/* The same type, a subtype, or null for a reference. */
bool imp_is_subtype(const data_type *type, const data_type *supertype);

/* A subtype, a narrower number, or what an Object can box. */
bool imp_widens(const data_type *from, const data_type *to);

/* The type in which two numbers are added or compared. */
const data_type *imp_promoted(const data_type *a, const data_type *b);

/* The nearest type of which both are subtypes, or NULL. */
const data_type *imp_common_supertype(const data_type *a, const data_type *b);

#endif
