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

/* An attempt's watch lies just after it. */
static void fetch_attempt(const void *watch)
{
    prefetch_around(watch, sizeof(attempt) + sizeof(struct room), sizeof(struct watch));
}

/* From changes to the rows of their keys. A WME with no key is at hand, and so is who watches it.
 */
static void to_rows(const core *self, const frontier *changes, frontier *rows)
{
    memory *memories[BATCH];
    for (size_t i = 0; i < changes->count; i++) {
        memories[i] = imp_core_memory(self, ((const in_wmes *)changes->links[i])->memory);
        /* With its owner, if it has one, which is about to be woken. */
        prefetch_around(memories[i], offsetof(agent, mind.memory) - offsetof(agent, planner),
                        sizeof(bucket));
    }
    for (size_t i = 0; i < changes->count; i++) {
        const in_wmes *order = changes->links[i];
        const wme_type *type = self->catalog->types.items[order->type];
        const bucket *members = memories[i] ? find_bucket(memories[i], type) : NULL;
        if (members && members->keys.count > 0 && type->is_small_and_numeric) {
            const key_row *row = key_row_for(&members->keys, ((const cell *)(order + 1))->bits);
            PREFETCH(row);
            reach(rows, row);
        } else if (members) {
            prefetch_bytes(members->oldest, sizeof(wme) + sizeof(cell));
            prefetch_around(members->watches.first, sizeof(check), sizeof(struct watch));
        }
    }
}

/* A join is tested again from either side: by the attempt that watches a row, or by an attempt on
 * the WME that is in it. */
static void to_places(const frontier *rows, frontier *places)
{
    for (size_t i = 0; i < rows->count; i++) {
        const key_row *row = rows->links[i];
        if (row->watches.first) {
            fetch_attempt(row->watches.first);
        }
        if (row->places.first) {
            prefetch_bytes(row->places.first, 2 * sizeof(place) + sizeof(entry));
            reach(places, row->places.first);
        }
    }
}

static void to_wmes(const frontier *places)
{
    for (size_t i = 0; i < places->count; i++) {
        place *keyed = (place *)places->links[i];
        prefetch_bytes(keyed->wme, sizeof(wme) + 2 * sizeof(cell));
        if (entry_after(keyed)->listings) {
            prefetch_bytes(entry_after(keyed)->listings,
                           sizeof(attempt) + sizeof(struct room) + sizeof(struct watch));
        }
    }
}

static void follow(const core *self, const frontier *changes)
{
    frontier rows;
    frontier places;
    rows.count = places.count = 0;
    to_rows(self, changes, &rows);
    to_places(&rows, &places);
    to_wmes(&places);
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
