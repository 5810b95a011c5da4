/* The WME types of one world. Programs that declare a type of the same name share one. */
#ifndef IMPEL_PROGRAM_CATALOG_H
#define IMPEL_PROGRAM_CATALOG_H

#include "base/table.h"
#include "base/text.h"
#include "program/program.h"

/* A type lasts as long as its catalog, since a WME can outlive the program that declared it. */
typedef struct wme_type {
    const char *name;
    uint32_t id;    /* its place in the catalog */
    uint32_t depth; /* the number of supertypes */
    /* lineage[0] is the topmost supertype, and lineage[depth] the type itself. */
    const struct wme_type **lineage;
    shape fields; /* slots only */
    uint32_t struct_size;
    uint32_t key;       /* a slot, or NO_INDEX */
    uint32_t key_depth; /* of the type that declares the key */
    int64_t lifetime;   /* in milliseconds, or zero */
    bool is_event;
    bool is_small_and_numeric; /* no field is a String, and each has a slot_bit of its own */
    bool is_simple;            /* it is that, with some fields, and no supertype, key or lifetime */
    uint32_t users;            /* loaded programs that declare it */
    struct wme_type *former;   /* an earlier, different declaration of the name */
} wme_type;

typedef struct catalog {
    arena arena;
    VEC(wme_type *) types;
    table by_name; /* the latest declaration of each */
} catalog;

static inline bool type_is(const wme_type *type, const wme_type *ancestor)
{
    return type->depth >= ancestor->depth && type->lineage[ancestor->depth] == ancestor;
}

void imp_catalog_init(catalog *self, const impel_allocator *allocator);
void imp_catalog_free(catalog *self);

/* The type of that name that a loaded program declares, or NULL. */
const wme_type *imp_catalog_find(const catalog *self, const char *name);

/* Fills `types` with the world's type for each of the program's. Fails with IMPEL_BAD_PROGRAM, and
 * explains in `error`, if a loaded program declares one differently. */
impel_status imp_catalog_enter(catalog *self, const program *entering, wme_type **types,
                               text *error);

/* Undoes the entry of `count` types. */
void imp_catalog_leave(wme_type *const *types, uint32_t count);

#endif
