#include "core/lookahead.h"

#include "memory/memo.h"
#include "plan/checks.h"

enum { BATCH = 16 };

/* The chain of one change to a WME, as far as it has been followed. */
typedef struct chain {
    const in_wmes *order;
    memory *memory;
    const table *keys; /* NULL unless the WME is known by a number */
    uint64_t hash;
    const entry *entry;
    const listing *listing;
    const list *watches;
} chain;

/* Its owner, if it has one, is about to be woken. */
static void to_memory(chain *self, const core *changed)
{
    self->memory = imp_core_memory(changed, self->order->memory);
    prefetch_around(self->memory, offsetof(agent, mind.memory) - offsetof(agent, planner),
                    offsetof(bucket, indexes));
}

static void to_bucket(chain *self, const wme_type *type)
{
    const bucket *members = self->memory ? find_bucket(self->memory, type) : NULL;
    if (!members || members->count == 0) {
        return;
    }
    if (type->key == NO_INDEX) {
        const place *first = CONTAINER_OF(members->places.first, place, link);
        self->entry = CONTAINER_OF(first - type->depth, entry, places);
        self->watches = &members->watches;
    } else if (members->keys.count > 0 && type->is_small_and_numeric) {
        const cell *key = (const cell *)(self->order + 1) + (self->order->head.kind == IN_PUT);
        self->keys = &members->keys;
        self->hash = imp_hash_number(key->bits);
        PREFETCH(&self->keys->rows[table_wrap(self->keys, self->hash)]);
    }
}

/* A WME is made just before its first entry, and a watch just after its watcher. */
static void to_entry(chain *self)
{
    if (self->keys) {
        self->entry = table_find(self->keys, self->hash, NULL, NULL);
    }
    if (self->entry) {
        prefetch_around(self->entry, sizeof(wme) + sizeof(cell), sizeof(entry) + sizeof(place));
    }
    if (self->watches && self->watches->first) {
        prefetch_around(self->watches->first, sizeof(check), sizeof(struct watch));
    }
}

static void to_listing(chain *self)
{
    self->listing = self->entry ? self->entry->listings : NULL;
    if (self->listing) {
        prefetch_bytes(self->listing, sizeof(attempt) + sizeof(struct room) + sizeof(struct watch));
    }
}

/* The row that the WME is in, or that the attempt on it has read. */
static void to_row(chain *self)
{
    const listing *listed = self->listing;
    const struct watch *read = listed->index ? NULL : ((const attempt *)listed)->watcher.watches;
    self->watches = listed->index ? &listed->shortlist->watches : read ? read->watched : NULL;
    PREFETCH(self->watches);
}

static void to_other_side(const chain *self)
{
    if (self->listing->index && self->watches->first) {
        prefetch_around(self->watches->first, sizeof(attempt) + sizeof(struct room),
                        sizeof(struct watch));
    }
}

static void follow(const core *self, chain *first, chain *end)
{
    for (chain *each = first; each < end; each++) {
        to_memory(each, self);
    }
    for (chain *each = first; each < end; each++) {
        to_bucket(each, self->catalog->types.items[each->order->type]);
    }
    bool has_keys = false;
    for (chain *each = first; each < end; each++) {
        to_entry(each);
        has_keys = has_keys || each->keys;
    }
    chain *listed = first;
    for (chain *each = first; has_keys && each < end; each++) {
        to_listing(each);
        if (each->listing) {
            *listed++ = *each;
        }
    }
    for (chain *each = first; each < listed; each++) {
        to_row(each);
    }
    for (chain *each = first; each < listed; each++) {
        to_other_side(each);
    }
}

static void fetch_act(const core *self, const in_outcome *outcome)
{
    const agent *actor = find_agent(&self->planner, outcome->agent);
    const step *act = slots_find(&self->planner.acts, outcome->act);
    if (actor && act) {
        prefetch_bytes(&actor->planner, offsetof(agent, ready) - offsetof(agent, planner));
        prefetch_bytes(act, offsetof(step, sibling));
    }
}

/* Reports come in the order in which their WMEs were made, so the processor finds those itself. */
static void fetch_sensed(const core *self, const in_wmes *report)
{
    prefetch_bytes(imp_core_memory(self, report->memory), offsetof(bucket, memos));
}

const char *imp_look_ahead(const core *self, payload coming)
{
    chain chains[BATCH];
    chain *end = chains;
    const record *next;
    for (int i = 0; i < BATCH && (next = take_record(&coming)); i++) {
        const in_wmes *order = (const in_wmes *)next;
        if (next->kind == IN_OUTCOME) {
            fetch_act(self, (const in_outcome *)next);
        } else if (next->kind == IN_REPORT) {
            fetch_sensed(self, order);
        } else if (next->kind == IN_PUT || next->kind == IN_REMOVE) {
            slots_prefetch(&self->planner.store.owned, order->memory);
            *end++ = (chain){.order = order};
        }
    }
    follow(self, chains, end);
    return coming.at;
}
