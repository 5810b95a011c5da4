/* A hash table of pointers to items that hold their own keys. A zeroed one is empty. */
#ifndef IMPEL_BASE_TABLE_H
#define IMPEL_BASE_TABLE_H

#include "base/alloc.h"

typedef struct table {
    struct table_row {
        uint64_t hash;
        void *item; /* NULL in an empty row */
    } * rows;
    uint32_t count, capacity;
} table;

typedef bool table_match(const void *item, const void *key);

/* No two numbers have the same hash. */
static inline uint64_t imp_hash_number(uint64_t number)
{
    number = (number ^ (number >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    number = (number ^ (number >> 27)) * UINT64_C(0x94D049BB133111EB);
    return number ^ (number >> 31);
}

uint64_t imp_hash_bytes(const char *bytes, size_t length);
uint64_t imp_hash_name(const char *name);

/* With no `matches`, the hash alone decides. */
void *imp_table_find(const table *self, uint64_t hash, table_match *matches, const void *key);

static inline uint32_t table_wrap(const table *self, uint64_t index)
{
    return (uint32_t)index & (self->capacity - 1);
}

/* The same, for a busy caller, into which `matches` can then be inlined too. */
static inline void *table_find(const table *self, uint64_t hash, table_match *matches,
                               const void *key)
{
    if (self->count == 0) {
        return NULL;
    }
    for (uint32_t i = table_wrap(self, hash); self->rows[i].item; i = table_wrap(self, i + 1)) {
        if (self->rows[i].hash == hash && (!matches || matches(self->rows[i].item, key))) {
            return self->rows[i].item;
        }
    }
    return NULL;
}

/* Does not look for an equal item. False if memory ran out. */
bool imp_table_add(table *self, const impel_allocator *allocator, uint64_t hash, void *item);

void imp_table_remove(table *self, uint64_t hash, const void *item);
void imp_table_free(table *self, const impel_allocator *allocator);

/* The same, for structs whose first member is `const char *name`. */
void *imp_names_find(const table *self, const char *name);
bool imp_names_add(table *self, const impel_allocator *allocator, void *item);
void imp_names_remove(table *self, const void *item);

#endif
