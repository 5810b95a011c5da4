/* What variables refer to: WMEs, Strings, arrays and Randoms. They can form cycles and outlast
 * their place in any memory, so they are collected: the core marks what it can reach, and the rest
 * is swept. */
#ifndef IMPEL_MEMORY_OBJECT_H
#define IMPEL_MEMORY_OBJECT_H

#include "memory/store.h"
#include "program/catalog.h"

#include <string.h>

typedef enum object_kind { OBJECT_STRING, OBJECT_WME, OBJECT_RANDOM, OBJECT_ARRAY } object_kind;

typedef struct object {
    struct object *next;
    /* Enough of the id of the agent that made it to charge that agent for it. */
    uint32_t maker_slot;
    uint16_t maker_generation;
    uint8_t kind;
    bool marked;
} object;

typedef struct string {
    object head;
    uint32_t length;
    uint32_t units; /* its length in UTF-16, or zero until that is wanted */
    char bytes[];   /* UTF-8, with a NUL after it */
} string;

typedef struct wme {
    object head;
    uint64_t serial;
    list entries; /* its places in memories, oldest first */
    const wme_type *type;
    list watches;
    /* What a sensor last reported, kept from when an agent first overwrites any of it. */
    cell *reported;
    uint32_t entry_count;
    bool sensed;
    cell fields[];
} wme;

typedef struct random_source {
    object head;
    uint64_t state;
} random_source;

/* The maker of what the game or a program brings. */
#define NO_MAKER UINT64_MAX

/* Only its head is filled in. */
void *imp_object_create(store *shared, uint64_t maker, object_kind kind, size_t size);

/* With no `bytes`, the caller fills in the text. */
string *imp_string_create(store *shared, uint64_t maker, const char *bytes, size_t length);

/* With its constant defaults. */
wme *imp_wme_create(store *shared, uint64_t maker, const wme_type *type);

random_source *imp_random_create(store *shared, uint64_t maker, uint64_t state);

/* What writing or matching a small one touches. It may be NULL. */
static inline void prefetch_wme(const wme *self)
{
    prefetch_at((uintptr_t)self + offsetof(wme, type),
                sizeof *self - offsetof(wme, type) + 2 * sizeof(cell));
}

static inline bool string_is(const string *self, const char *bytes, size_t length)
{
    if (!self || !bytes) {
        return !self && !bytes;
    }
    return self->length == length && memcmp(self->bytes, bytes, length) == 0;
}

static inline bool strings_equal(const string *a, const string *b)
{
    return a == b || (b && string_is(a, b->bytes, b->length));
}

/* Strings and boxed values are equal by content, and all else by identity. Either may be null. */
bool imp_objects_equal(const object *a, const object *b);

/* Whether writing one over the other would change nothing. */
static inline bool cells_same(value_kind kind, cell a, cell b)
{
    if (a.bits == b.bits) {
        return true;
    }
    if (kind == KIND_STRING || kind == KIND_MEMORY) {
        return strings_equal(a.ref, b.ref);
    }
    if (kind == KIND_OBJECT) {
        return imp_objects_equal(a.ref, b.ref);
    }
    return (kind == KIND_FLOAT || kind == KIND_DOUBLE) && isnan(a.d) && isnan(b.d);
}

static inline bool collection_is_due(const store *shared)
{
    return shared->allocated > shared->allowance;
}

/* NULL is ignored. */
void imp_mark_object(store *shared, object *reached);
void imp_mark_cells(store *shared, const shape *layout, const cell *cells);

/* Frees what is not marked, and counts what each agent still holds. `root_count` is how many places
 * the marking began from. */
void imp_sweep(store *shared, size_t root_count);

#endif
