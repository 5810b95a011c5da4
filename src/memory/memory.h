/* One working memory: references to WMEs, oldest first, sorted into a bucket for each type. */
#ifndef IMPEL_MEMORY_MEMORY_H
#define IMPEL_MEMORY_MEMORY_H

#include "memory/keys.h"

/* A smaller bucket is as quick to scan as to look up. */
enum { LEAST_INDEXED = 16 };

/* A large world waits on memory more than it computes. So in these structs, and in those that hold
 * them, what is seldom used comes first, and the rest shares cache lines with what follows. */

/* The WMEs of one type and its subtypes. A bucket lasts as long as its memory. */
typedef struct bucket {
    list indexes, memos;
    key_table keys; /* if this type declares a key */
    list places;
    list watches;
    const wme_type *type;
    wme *oldest; /* NULL if it is empty; many hold one WME, and this spares them a cache line */
    uint32_t count;
    uint16_t memo_count;
    bool has_listings; /* it has had an index or a memo */
} bucket;

typedef struct memory {
    /* Only an agent's own memory has these. */
    struct named_memory *role;
    list_link role_link;
    list memos; /* of its tests, in whatever memory */

    table other_buckets; /* hashed by the id of their type */
    bucket first_bucket; /* of no type until one is asked for */
    uint32_t count;

    /* Or these. */
    uint32_t held; /* bytes of the owner's making that the last collection kept */
    uint64_t owner;
    struct standing *standing; /* may be NULL: see group.h */
} memory;

/* One WME's membership of one memory. If the WME has a key, its place among the keys lies just
 * before it. */
typedef struct entry {
    list_link link; /* in the WME's entries */
    memory *memory;
    struct listing *listings; /* in indexes and memos */
    uint64_t serial;
    uint64_t round; /* in which it was added */
    timer expiry;
    bool in_report; /* while a report is applied */
    place places[]; /* one for each type in the WME's lineage */
} entry;

/* Between ticks it is not known when the agents will next think. An entry's timer then holds one of
 * these, until imp_start_waiting_timers. */
enum { AWAITS_LIFETIME = -2, AWAITS_WITHDRAWAL = -1 };

static inline size_t entry_size(const wme_type *type)
{
    return (type->key == NO_INDEX ? 0 : sizeof(place)) + sizeof(entry) +
           (type->depth + 1) * sizeof(place);
}

static inline place *key_place_of(entry *keyed)
{
    return (place *)(void *)keyed - 1;
}

/* NULL for NULL. */
static inline entry *entry_after(place *self)
{
    return self ? (entry *)(void *)(self + 1) : NULL;
}

static inline entry *entry_at(place *in_bucket)
{
    return CONTAINER_OF(in_bucket - in_bucket->bucket->type->depth, entry, places);
}

static inline wme *entry_wme(const entry *self)
{
    return self->places[0].wme;
}

bucket *imp_add_bucket(store *shared, memory *self, const wme_type *type);

/* NULL if none has been asked for. */
static inline bucket *find_bucket(memory *self, const wme_type *type)
{
    return self->first_bucket.type == type ? &self->first_bucket
                                           : table_find(&self->other_buckets, type->id, NULL, NULL);
}

static inline bucket *bucket_of(store *shared, memory *self, const wme_type *type)
{
    bucket *found = find_bucket(self, type);
    return found ? found : imp_add_bucket(shared, self, type);
}

/* A key: `bytes` and `length` for a String (NULL for null), and otherwise `bits`. */
typedef struct wme_key {
    uint64_t bits;
    const char *bytes;
    size_t length;
} wme_key;

wme_key imp_wme_key(const wme *keyed);

/* The entry with that key among all the types that share the key of `type`, or NULL. */
entry *imp_memory_find(store *shared, memory *self, const wme_type *type, wme_key key);

/* The same, in the bucket of a type that declares a key which is not a String. */
static inline entry *find_numbered(const bucket *family, cell key)
{
    return entry_after(first_with_code(&family->keys, imp_hash_number(key.bits)));
}

/* Appends the WME. If it has a key, it replaces any other with that key, and if it is there
 * already, it only renews its lifetime. */
entry *imp_memory_add(store *shared, memory *self, wme *added);

/* The oldest entry of that very WME in this memory, or NULL. */
entry *imp_memory_entry_of(const memory *self, const wme *member);

void imp_entry_remove(store *shared, entry *removed);

/* Like removing, but one that the agents have not seen yet stays until time moves on. */
void imp_entry_withdraw(store *shared, entry *withdrawn);

/* Starts its lifetime again, and calls off a withdrawal. */
void imp_entry_renew(store *shared, entry *renewed);

/* Removes the WMEs of a type and its subtypes, or all of them for NULL. */
void imp_memory_clear(store *shared, memory *self, const wme_type *type);

/* As a tick begins: starts the timers of what was changed since the last. */
void imp_start_waiting_timers(store *shared);

/* Removes the WMEs whose time is up. */
void imp_expire_wmes(store *shared);

/* Wakes those who read the fields, through the WME or a pattern. */
void imp_wme_announce(store *shared, wme *self, slot_mask changed);

/* Before an agent's write to a WME: keeps what a sensor reported, so that the write can survive. */
void imp_wme_keep_reported(store *shared, wme *self);

/* The buckets of the types that have no supertype hold each WME once. Start `row` at zero; NULL is
 * the end. */
bucket *imp_memory_next_top_bucket(const memory *self, uint32_t *row);

void imp_memory_mark(store *shared, const memory *self);
void imp_memory_free(store *shared, memory *self);

#endif
