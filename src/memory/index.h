/* Indexes, by which a pattern that wants a field to equal a value finds the WMEs that may, and is
 * woken only by those. A bucket gets one for a field when a pattern first asks, and keeps it. */
#ifndef IMPEL_MEMORY_INDEX_H
#define IMPEL_MEMORY_INDEX_H

#include "memory/memory.h"

/* A smaller bucket is as quick to scan. */
enum { LEAST_INDEXED = 16 };

/* Listings, to be gone through oldest first. They are sorted only when that is asked for. */
typedef struct shortlist {
    list listings;
    list watches;
    uint32_t count;
    bool is_shuffled;
} shortlist;

/* An entry's part in one index or memo. */
typedef struct listing {
    place place;          /* in the shortlist, so that a pattern's cursor can move along it */
    struct listing *next; /* of the same entry */
    entry *entry;
    uint64_t age;              /* the entry's serial, which sorting would otherwise have to fetch */
    shortlist *shortlist;      /* NULL if it is in none */
    struct field_index *index; /* NULL in a memo */
} listing;

void imp_listing_attach(listing *self, entry *listed);
void imp_listing_detach(listing *self);

void imp_shortlist_add(shortlist *self, listing *added);
void imp_shortlist_remove(listing *removed);

/* The link of the oldest, or NULL. */
list_link *imp_shortlist_first(shortlist *self);

uint64_t imp_hash_cell(value_kind kind, cell value);

/* It has all the bucket's WMEs whose field has that hash, and few others. */
shortlist *imp_index_row(store *shared, bucket *searched, uint32_t field, uint64_t hash);

/* For memory.c. */
void imp_list_entry(store *shared, bucket *into, entry *added);
void imp_relist_entry(store *shared, entry *member, slot_mask changed);
void imp_unlist_entry(store *shared, entry *removed);
void imp_free_indexes(store *shared, bucket *emptied);

#endif
