#include "core/lookahead.h"

#include "memory/memo.h"
#include "plan/checks.h"

void imp_lookout_init(lookout *self, payload records)
{
    self->unseen = records;
    self->rounds = self->countdown = 0;
    imp_forget_sightings(self);
}

void imp_forget_sightings(lookout *self)
{
    for (sightings *each = self->batches; each < self->batches + BATCHES_IN_SIGHT; each++) {
        each->change_count = each->memory_count = each->key_count = 0;
    }
}

/* Each of these reads what the one before it has asked for. */

static void fetch_slots(const core *changed, payload *unseen, sightings *self)
{
    payload rest = *unseen;
    size_t count = 0;
    for (const record *next; count < SIGHTED_AT_ONCE && (next = take_record(&rest));) {
        if (next->kind == IN_PUT || next->kind == IN_REMOVE) {
            self->changes[count++] = (const in_wmes *)next;
            slots_prefetch(&changed->planner.store.owned, ((const in_wmes *)next)->memory);
        }
    }
    *unseen = rest;
    self->change_count = count;
    self->memory_count = self->key_count = 0;
}

/* With their owners, if they have any, which are about to be woken. */
static void fetch_memories(const core *changed, sightings *self)
{
    enum { HOT = HOT_PART_OF_AGENT - offsetof(agent, mind.memory) };
    size_t count = self->memory_count = self->change_count;
    for (size_t i = 0; i < count; i++) {
        self->memories[i] = imp_core_memory(changed, self->changes[i]->memory);
    }
    for (size_t i = 0; i < count; i++) {
        prefetch_at((uintptr_t)self->memories[i] + HOT, 1);
    }
    for (size_t i = 0; i < count; i++) {
        prefetch_at((uintptr_t)self->memories[i] + HOT + CACHE_LINE,
                    sizeof(agent) + sizeof(struct room) - HOT_PART_OF_AGENT - CACHE_LINE);
    }
}

/* A WME with no key is at hand, and so is who watches it. */
static void fetch_members(const core *changed, sightings *self)
{
    for (size_t i = 0; i < self->memory_count; i++) {
        const wme_type *type = changed->catalog->types.items[self->changes[i]->type];
        const bucket *members = self->memories[i] ? find_bucket(self->memories[i], type) : NULL;
        if (members && type->key == NO_INDEX) {
            prefetch_wme(members->oldest);
            if (members->watches.first) {
                prefetch_around(members->watches.first, sizeof(check), sizeof(struct watch));
            }
        } else if (members && members->keys.rows && type->is_small_and_numeric) {
            uint64_t code = imp_hash_number(((const cell *)(self->changes[i] + 1))->bits);
            self->keys[self->key_count++] = (struct sighted_key){&members->keys, code};
            PREFETCH(key_row_for(&members->keys, code));
        }
    }
}

/* A join is tested again from either side: by the attempt that watches a row, or by an attempt on
 * the WME that is in it. An attempt's watch lies just after it. */
static void fetch_places(const sightings *self)
{
    for (size_t i = 0; i < self->key_count; i++) {
        const key_row *row = key_row_for(self->keys[i].table, self->keys[i].code);
        if (row->watches.first) {
            prefetch_around(row->watches.first, sizeof(attempt) + sizeof(struct room),
                            sizeof(struct watch));
        }
        if (row->places.first) {
            prefetch_bytes(row->places.first, 2 * sizeof(place) + sizeof(entry));
        }
    }
}

static void fetch_keyed(const sightings *self)
{
    for (size_t i = 0; i < self->key_count; i++) {
        const key_row *row = key_row_for(self->keys[i].table, self->keys[i].code);
        place *keyed = LIST_FIRST(&row->places, place, link);
        if (keyed) {
            prefetch_wme(keyed->wme);
        }
        if (keyed && entry_after(keyed)->listings) {
            prefetch_bytes(entry_after(keyed)->listings,
                           sizeof(attempt) + sizeof(struct room) + sizeof(struct watch));
        }
    }
}

/* The batch that was sighted that many rounds ago. */
static sightings *aged(lookout *self, size_t rounds)
{
    return &self->batches[(self->rounds + BATCHES_IN_SIGHT - rounds) % BATCHES_IN_SIGHT];
}

void imp_look_ahead(lookout *self, const core *changed)
{
    do {
        fetch_keyed(aged(self, 4));
        fetch_places(aged(self, 3));
        fetch_members(changed, aged(self, 2));
        fetch_memories(changed, aged(self, 1));
        fetch_slots(changed, &self->unseen, aged(self, 0));
    } while (self->rounds++ < BATCHES_IN_SIGHT);
    self->countdown = SIGHTED_AT_ONCE - 1;
}
