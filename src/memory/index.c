#include "memory/index.h"

#include "memory/memo.h"

typedef struct field_index {
    list_link link; /* in the bucket's */
    bucket *bucket;
    uint32_t field;
    uint32_t row_count;
    shortlist *rows;
} field_index;

typedef struct index_listing {
    listing listing;
    place place;  /* in the shortlist, so that a pattern's cursor can move along it */
    uint64_t age; /* the entry's serial, which sorting would otherwise have to fetch */
    shortlist *shortlist;
} index_listing;

void imp_detach_listing(listing *self, entry *listed)
{
    listing **link = &listed->listings;
    while (*link != self) {
        link = &(*link)->next;
    }
    *link = self->next;
}

static uint64_t age_at(const list_link *link)
{
    return CONTAINER_OF(link, index_listing, place.link)->age;
}

static void add_to_row(shortlist *row, index_listing *added)
{
    const list_link *youngest = list_last(&row->places);
    row->is_shuffled = youngest && (row->is_shuffled || age_at(youngest) > added->age);
    added->shortlist = row;
    list_append(&row->places, &added->place.link);
    row->count++;
}

static void leave_row(index_listing *leaving)
{
    list_remove(&leaving->shortlist->places, &leaving->place.link);
    leaving->shortlist->count--;
}

list_link *imp_shortlist_first(shortlist *self)
{
    if (self->is_shuffled) {
        self->is_shuffled = false;
        imp_list_sort(&self->places, age_at);
    }
    return self->places.first;
}

static shortlist *row_for(const field_index *self, const wme *listed)
{
    uint64_t code =
        code_of_cell(listed->type->fields.slots[self->field].kind, listed->fields[self->field]);
    return &self->rows[row_of_code(code, self->row_count)];
}

static void free_rows(store *shared, field_index *self)
{
    for (uint32_t i = 0; i < self->row_count; i++) {
        wake_watchers(shared, &self->rows[i].watches, WATCH_ALL);
    }
    imp_free(&shared->pool.allocator, self->rows, self->row_count * sizeof *self->rows);
}

static index_listing *listing_in(store *shared, field_index *self, entry *member)
{
    for (listing *each = member->listings; each; each = each->next) {
        if (each->index == self) {
            return (index_listing *)each;
        }
    }
    index_listing *made = pool_take(&shared->pool, sizeof *made);
    *made = (index_listing){.place.wme = entry_wme(member), .age = member->serial};
    attach_listing(&made->listing, member, self);
    return made;
}

static void rebuild(store *shared, field_index *self)
{
    free_rows(shared, self);
    self->row_count = rows_for(self->bucket->count);
    self->rows = imp_alloc(&shared->pool.allocator, self->row_count * sizeof *self->rows);
    LIST_FOR_EACH (place, each, &self->bucket->places, link) {
        add_to_row(row_for(self, each->wme), listing_in(shared, self, entry_at(each)));
    }
}

shortlist *imp_index_row(store *shared, bucket *searched, uint32_t field, uint64_t code)
{
    field_index *found = LIST_FIRST(&searched->indexes, field_index, link);
    while (found && found->field != field) {
        found = LIST_NEXT(found, field_index, link);
    }
    if (!found) {
        found = pool_take(&shared->pool, sizeof *found);
        *found = (field_index){.bucket = searched, .field = field};
        list_append(&searched->indexes, &found->link);
        searched->has_listings = true;
        rebuild(shared, found);
    }
    return &found->rows[row_of_code(code, found->row_count)];
}

static void enter_row(store *shared, index_listing *entering, shortlist *row)
{
    add_to_row(row, entering);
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

static void relist(store *shared, index_listing *listed, slot_mask changed)
{
    const field_index *index = listed->listing.index;
    wake_watchers(shared, &listed->shortlist->watches, changed);
    shortlist *row =
        changed & slot_bit(index->field) ? row_for(index, listed->place.wme) : listed->shortlist;
    if (row != listed->shortlist) {
        leave_row(listed);
        enter_row(shared, listed, row);
    }
}

void imp_relist_entry(store *shared, entry *member, slot_mask changed)
{
    for (listing *each = member->listings; each; each = each->next) {
        if (each->index) {
            relist(shared, (index_listing *)each, changed);
        } else {
            memo_hear_change((attempt *)each, changed);
        }
    }
}

void imp_unlist_entry(store *shared, entry *removed)
{
    while (removed->listings) {
        listing *first = removed->listings;
        if (first->index) {
            index_listing *listed = (index_listing *)first;
            wake_watchers(shared, &listed->shortlist->watches, WATCH_MEMBERS);
            leave_row(listed);
            removed->listings = first->next;
            pool_give(&shared->pool, listed, sizeof *listed);
        } else {
            imp_memo_hear_removal(shared, (attempt *)first);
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
