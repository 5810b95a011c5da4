#include "memory/index.h"

#include "memory/memo.h"

typedef struct field_index {
    list_link link; /* in the bucket's */
    bucket *bucket;
    uint32_t field;
    uint32_t row_count; /* a power of two */
    shortlist *rows;
} field_index;

void imp_listing_attach(listing *self, entry *listed)
{
    *self = (listing){.place = {.wme = entry_wme(listed)},
                      .next = listed->listings,
                      .entry = listed,
                      .age = listed->serial};
    listed->listings = self;
}

void imp_listing_detach(listing *self)
{
    listing **link = &self->entry->listings;
    while (*link != self) {
        link = &(*link)->next;
    }
    *link = self->next;
    imp_shortlist_remove(self);
}

static uint64_t age_at(const list_link *link)
{
    return CONTAINER_OF(link, listing, place.link)->age;
}

void imp_shortlist_add(shortlist *self, listing *added)
{
    const list_link *youngest = list_last(&self->listings);
    self->is_shuffled = youngest && (self->is_shuffled || age_at(youngest) > added->age);
    added->shortlist = self;
    list_append(&self->listings, &added->place.link);
    self->count++;
}

void imp_shortlist_remove(listing *removed)
{
    shortlist *self = removed->shortlist;
    if (self) {
        list_remove(&self->listings, &removed->place.link);
        removed->shortlist = NULL;
        self->count--;
    }
}

list_link *imp_shortlist_first(shortlist *self)
{
    if (self->is_shuffled) {
        self->is_shuffled = false;
        imp_list_sort(&self->listings, age_at);
    }
    return self->listings.first;
}

uint64_t imp_hash_cell(value_kind kind, cell value)
{
    const string *words = kind == KIND_STRING ? value.ref : NULL;
    return words ? imp_hash_bytes(words->bytes, words->length) : imp_hash_number(value.bits);
}

static shortlist *row_for(const field_index *self, const wme *listed)
{
    uint64_t hash =
        imp_hash_cell(listed->type->fields.slots[self->field].kind, listed->fields[self->field]);
    return &self->rows[hash & (self->row_count - 1)];
}

static void free_rows(store *shared, field_index *self)
{
    for (uint32_t i = 0; i < self->row_count; i++) {
        wake_watchers(shared, &self->rows[i].watches, WATCH_ALL);
    }
    imp_free(&shared->pool.allocator, self->rows, self->row_count * sizeof *self->rows);
}

static listing *listing_in(store *shared, field_index *self, entry *member)
{
    listing *found = member->listings;
    while (found && found->index != self) {
        found = found->next;
    }
    if (!found) {
        found = pool_take(&shared->pool, sizeof *found);
        imp_listing_attach(found, member);
        found->index = self;
    }
    return found;
}

static void rebuild(store *shared, field_index *self)
{
    free_rows(shared, self);
    self->row_count = LEAST_INDEXED;
    while (self->row_count < 2 * (uint64_t)self->bucket->count) {
        self->row_count *= 2;
    }
    self->rows = imp_alloc(&shared->pool.allocator, self->row_count * sizeof *self->rows);
    LIST_FOR_EACH (place, each, &self->bucket->places, link) {
        imp_shortlist_add(row_for(self, each->wme), listing_in(shared, self, entry_at(each)));
    }
}

shortlist *imp_index_row(store *shared, bucket *searched, uint32_t field, uint64_t hash)
{
    field_index *found = LIST_FIRST(&searched->indexes, field_index, link);
    while (found && found->field != field) {
        found = LIST_NEXT(found, field_index, link);
    }
    if (!found) {
        found = pool_take(&shared->pool, sizeof *found);
        *found = (field_index){.bucket = searched, .field = field};
        list_append(&searched->indexes, &found->link);
        rebuild(shared, found);
    }
    return &found->rows[hash & (found->row_count - 1)];
}

static void enter_row(store *shared, listing *entering, shortlist *row)
{
    imp_shortlist_add(row, entering);
    wake_watchers(shared, &row->watches, WATCH_MEMBERS);
}

void imp_list_entry(store *shared, bucket *into, entry *added)
{
    LIST_FOR_EACH (field_index, each, &into->indexes, link) {
        if (into->count > each->row_count) {
            rebuild(shared, each);
        } else {
            enter_row(shared, listing_in(shared, each, added), row_for(each, entry_wme(added)));
        }
    }
}

void imp_relist_entry(store *shared, entry *member, slot_mask changed)
{
    for (listing *each = member->listings; each; each = each->next) {
        if (!each->index) {
            imp_memo_hear_change(each, changed);
            continue;
        }
        wake_watchers(shared, &each->shortlist->watches, changed);
        shortlist *row = changed & slot_bit(each->index->field)
                             ? row_for(each->index, entry_wme(member))
                             : each->shortlist;
        if (row != each->shortlist) {
            imp_shortlist_remove(each);
            enter_row(shared, each, row);
        }
    }
}

void imp_unlist_entry(store *shared, entry *removed)
{
    for (listing *next = removed->listings; next;) {
        listing *each = next;
        next = each->next;
        if (each->index) {
            wake_watchers(shared, &each->shortlist->watches, WATCH_MEMBERS);
            imp_listing_detach(each);
            pool_give(&shared->pool, each, sizeof *each);
        } else {
            imp_memo_hear_removal(shared, each);
        }
    }
}

void imp_free_indexes(store *shared, bucket *emptied)
{
    while (emptied->indexes.first) {
        field_index *freed = LIST_FIRST(&emptied->indexes, field_index, link);
        list_remove(&emptied->indexes, &freed->link);
        free_rows(shared, freed);
        pool_give(&shared->pool, freed, sizeof *freed);
    }
}
