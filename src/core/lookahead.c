#include "core/lookahead.h"

#include "memory/index.h"
#include "plan/checks.h"

enum { BATCH = 32 };

/* The chain of one change to a WME, as far as it has been followed. */
typedef struct chain {
    const in_wmes *order;
    memory *memory;
    const table *keys; /* NULL unless the type has a key that is a number */
    uint64_t hash;
    const entry *entry;
} chain;

static void fetch_watchers(const list *watches)
{
    if (watches->first) {
        prefetch_bytes((const char *)watches->first - sizeof(check),
                       sizeof(check) + sizeof(struct watch));
    }
}

static void fetch_entry(chain *self, const entry *member)
{
    self->entry = member;
    if (member) {
        prefetch_bytes(member, sizeof *member + sizeof(place));
    }
}

static void follow_to_bucket(chain *self, const wme_type *type)
{
    const bucket *members = find_bucket(self->memory, type);
    if (!members || members->count == 0) {
        return;
    }
    fetch_watchers(&members->watches);
    if (type->key == NO_INDEX) {
        const place *first = CONTAINER_OF(members->places.first, place, link);
        fetch_entry(self, CONTAINER_OF(first - type->depth, entry, places));
    } else if (members->keys.count > 0 && type->is_small_and_numeric && self->order->count > 0 &&
               self->order->head.kind != IN_CLEAR) {
        const cell *key = (const cell *)(self->order + 1) + (self->order->head.kind != IN_REMOVE);
        self->keys = &members->keys;
        self->hash = imp_hash_number(key->bits);
        PREFETCH(&self->keys->rows[table_wrap(self->keys, self->hash)]);
    }
}

static void follow(const core *self, chain *first, chain *end)
{
    for (chain *each = first; each < end; each++) {
        follow_to_bucket(each, self->catalog->types.items[each->order->type]);
    }
    for (chain *each = first; each < end; each++) {
        if (each->keys) {
            fetch_entry(each, table_find(each->keys, each->hash, NULL, NULL));
        }
    }
    for (chain *each = first; each < end; each++) {
        if (each->entry) {
            prefetch_bytes(entry_wme(each->entry), sizeof(wme) + 2 * sizeof(cell));
            PREFETCH(each->entry->listings);
        }
    }
    for (chain *each = first; each < end; each++) {
        if (each->entry && each->entry->listings) {
            PREFETCH(each->entry->listings->shortlist);
        }
    }
}

static void fetch_act(const core *self, const in_outcome *outcome)
{
    const agent *actor = find_agent(&self->planner, outcome->agent);
    const step *act = slots_find(&self->planner.acts, outcome->act);
    if (actor && act) {
        PREFETCH(&actor->planner);
        PREFETCH(&actor->completed);
        prefetch_bytes(act, CACHE_LINE);
    }
}

const char *imp_look_ahead(const core *self, payload coming)
{
    chain chains[BATCH];
    chain *end = chains;
    for (int i = 0; i < BATCH && coming.at != coming.end; i++) {
        const record *next = take_record(&coming);
        memory *changed =
            next->kind >= IN_PUT ? imp_core_memory(self, ((const in_wmes *)next)->memory) : NULL;
        if (changed) {
            prefetch_bytes(&changed->first_bucket, offsetof(bucket, indexes));
            if (next->kind != IN_REPORT && !(((const in_wmes *)next)->memory & NAMED_MEMORY_BIT)) {
                prefetch_bytes(&owner_of(changed)->planner, 56);
            }
            *end++ = (chain){.order = (const in_wmes *)next, .memory = changed};
        } else if (next->kind == IN_OUTCOME) {
            fetch_act(self, (const in_outcome *)next);
        }
    }
    follow(self, chains, end);
    return coming.at;
}
