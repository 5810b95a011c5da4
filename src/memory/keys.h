/* The WMEs of one family by their keys. It serves as the index of that field too: a pattern that
 * names a key tries one row, and is woken only by what happens there. */
#ifndef IMPEL_MEMORY_KEYS_H
#define IMPEL_MEMORY_KEYS_H

#include "memory/object.h"
#include "memory/watch.h"

/* A WME in a list that a pattern's cursor can move along. */
typedef struct place {
    list_link link;
    wme *wme;
    union {
        struct bucket *bucket; /* in a bucket's list */
        uint64_t code;         /* in a row of keys */
    };
} place;

typedef struct key_row {
    list places; /* oldest first */
    list watches;
} key_row;

/* A zeroed one is empty, and has no rows. */
typedef struct key_table {
    key_row *rows;
    uint32_t row_count;
    bool is_searched; /* by patterns */
} key_table;

/* What stands for a value in a key table or an index. No two numbers have the same. */
static inline uint64_t code_of_cell(value_kind kind, cell value)
{
    const string *words = kind == KIND_STRING ? value.ref : NULL;
    return words ? imp_hash_bytes(words->bytes, words->length) : imp_hash_number(value.bits);
}

/* Values that share a row wake each other's tests in vain, which costs steps. So traces depend on
 * the codes, on these two, and on when rows are made. */

static inline size_t row_of_code(uint64_t code, uint32_t row_count)
{
    return (size_t)code & (row_count - 1);
}

static inline uint32_t rows_for(uint32_t count)
{
    uint32_t row_count = 1;
    while (row_count < 2 * (uint64_t)count) {
        row_count *= 2;
    }
    return row_count;
}

/* For a table that has rows. */
static inline key_row *key_row_for(const key_table *self, uint64_t code)
{
    return &self->rows[row_of_code(code, self->row_count)];
}

/* The first with that code from `link` on, or NULL. */
static inline place *next_with_code(list_link *link, uint64_t code)
{
    while (link && CONTAINER_OF(link, place, link)->code != code) {
        link = link->next;
    }
    return LIST_ITEM(link, place, link);
}

static inline place *first_with_code(const key_table *self, uint64_t code)
{
    return self->rows ? next_with_code(key_row_for(self, code)->places.first, code) : NULL;
}

/* Makes new rows for all of the family's WMEs, and wakes those who watched the old. */
void imp_keys_rebuild(store *shared, struct bucket *family);

/* For the family's youngest, and for any. Each wakes those who watch its row. */
void imp_keys_add(store *shared, struct bucket *family, place *added, wme *keyed);
void imp_keys_remove(store *shared, const key_table *self, place *removed);

/* For one that is empty. */
void imp_keys_free(store *shared, key_table *self);

#endif
