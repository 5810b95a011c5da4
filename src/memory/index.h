/* Indexes, by which a pattern that wants a field to equal a value finds the WMEs that may, and is
 * woken only by those. A bucket gets one for a field when a pattern first asks, and keeps it. */
#ifndef IMPEL_MEMORY_INDEX_H
#define IMPEL_MEMORY_INDEX_H

#include "memory/memory.h"

/* An entry's part in one index or memo. */
typedef struct listing {
    struct listing *next;      /* of the same entry */
    struct field_index *index; /* NULL in a memo */
} listing;

static inline void attach_listing(listing *self, entry *listed, struct field_index *index)
{
    *self = (listing){listed->listings, index};
    listed->listings = self;
}

void imp_detach_listing(listing *self, entry *listed);

/* A row of an index, to be gone through oldest first. It is sorted only when that is asked for. */
typedef struct shortlist {
    list places;
    list watches;
    uint32_t count;
    bool is_shuffled;
} shortlist;

/* The link of the oldest, or NULL. */
list_link *imp_shortlist_first(shortlist *self);

/* It has all the bucket's WMEs whose field has that code, and few others. */
shortlist *imp_index_row(store *shared, bucket *searched, uint32_t field, uint64_t code);

/* For memory.c. */
void imp_list_entry(store *shared, bucket *into, entry *added);
void imp_relist_entry(store *shared, entry *member, slot_mask changed);
void imp_unlist_entry(store *shared, entry *removed);
void imp_free_indexes(store *shared, bucket *emptied);

#endif
