#include "core/lookahead.h"

#include "memory/memo.h"
#include "plan/checks.h"

enum { BATCH = 24 };

/* The links that have been reached, one for each chain that goes on. Each function below follows
 * them one link further, and asks for what the next will read. */
typedef struct frontier {
    const void *links[BATCH];
    size_t count;
} frontier;

static void reach(frontier *self, const void *link)
{
    self->links[self->count++] = link;
}

/* A watch lies just after its watcher. */
static void fetch_attempt(const void *watch)
{
    prefetch_around(watch, sizeof(attempt) + sizeof(struct room), sizeof(struct watch));
}

/* From changes to their entries. A WME with no key is at hand, and so is who watches it. */
static void to_entries(const core *self, const frontier *changes, frontier *entries)
{
    memory *memories[BATCH];
    for (size_t i = 0; i < changes->count; i++) {
        memories[i] = imp_core_memory(self, ((const in_wmes *)changes->links[i])->memory);
        /* With its owner, if it has one, which is about to be woken. */
        prefetch_around(memories[i], offsetof(agent, mind.memory) - offsetof(agent, planner),
                        sizeof(bucket));
    }
    struct search {
        const table *keys;
        uint64_t hash;
    } searches[BATCH];
    struct search *end = searches;
    for (size_t i = 0; i < changes->count; i++) {
        const in_wmes *order = changes->links[i];
        const wme_type *type = self->catalog->types.items[order->type];
        const bucket *members = memories[i] ? find_bucket(memories[i], type) : NULL;
        if (members && members->keys.count > 0 && type->is_small_and_numeric) {
            const cell *key = (const cell *)(order + 1);
            *end = (struct search){&members->keys, imp_hash_number(key->bits)};
            PREFETCH(&end->keys->rows[table_wrap(end->keys, end->hash)]);
            end++;
        } else if (members) {
            prefetch_bytes(members->oldest, sizeof(wme) + sizeof(cell));
            prefetch_around(members->watches.first, sizeof(check), sizeof(struct watch));
        }
    }
    for (const struct search *each = searches; each < end; each++) {
        const entry *member = table_find(each->keys, each->hash, NULL, NULL);
        if (member) {
            prefetch_bytes(member, sizeof(entry) + sizeof(place));
            reach(entries, member);
        }
    }
}

static void to_listings(const frontier *entries, frontier *listings)
{
    for (size_t i = 0; i < entries->count; i++) {
        const entry *member = entries->links[i];
        prefetch_bytes(entry_wme(member), sizeof(wme) + 2 * sizeof(cell));
        if (member->listings) {
            prefetch_bytes(member->listings,
                           sizeof(attempt) + sizeof(struct room) + sizeof(struct watch));
            reach(listings, member->listings);
        }
    }
}

/* A join is tested again from either side: from the row of an index that the WME is in, by way of
 * the attempt that watches it; or from an attempt on the WME, by way of the row that it has read.
 */
static void across_joins(const frontier *listings)
{
    frontier rows;
    rows.count = 0;
    for (size_t i = 0; i < listings->count; i++) {
        const listing *listed = listings->links[i];
        if (listed->index) {
            prefetch_bytes(listed->shortlist, sizeof(shortlist));
            reach(&rows, listed->shortlist);
        } else if (((const attempt *)listed)->watcher.watches) {
            prefetch_around(((const attempt *)listed)->watcher.watches->watched, sizeof(list), 1);
        }
    }
    for (size_t i = 0; i < rows.count; i++) {
        fetch_attempt(((const shortlist *)rows.links[i])->watches.first);
    }
}

static void follow(const core *self, const frontier *changes)
{
    frontier entries;
    frontier listings;
    entries.count = listings.count = 0;
    to_entries(self, changes, &entries);
    to_listings(&entries, &listings);
    across_joins(&listings);
}

const char *imp_look_ahead(const core *self, payload coming)
{
    frontier changes;
    changes.count = 0;
    const record *next;
    for (int i = 0; i < BATCH && (next = take_record(&coming)); i++) {
        const in_wmes *order = (const in_wmes *)next;
        if (next->kind == IN_PUT || next->kind == IN_REMOVE) {
            slots_prefetch(&self->planner.store.owned, order->memory);
            reach(&changes, order);
        }
    }
    if (changes.count > 0) {
        follow(self, &changes);
    }
    return coming.at;
}
