#include "memory/keys.h"

#include "memory/memory.h"

static void free_rows(store *shared, const key_table *self)
{
    for (uint32_t i = 0; i < self->row_count; i++) {
        wake_watchers(shared, &self->rows[i].watches, WATCH_ALL);
    }
    imp_free(&shared->pool.allocator, self->rows, self->row_count * sizeof *self->rows);
}

void imp_keys_rebuild(store *shared, bucket *family)
{
    key_table *self = &family->keys;
    free_rows(shared, self);
    self->row_count = rows_for(family->count);
    self->rows = imp_alloc(&shared->pool.allocator, self->row_count * sizeof *self->rows);
    LIST_FOR_EACH (place, each, &family->places, link) {
        place *keyed = key_place_of(entry_at(each));
        list_append(&key_row_for(self, keyed->code)->places, &keyed->link);
    }
}

void imp_keys_add(store *shared, bucket *family, place *added, wme *keyed)
{
    uint32_t slot = keyed->type->key;
    added->wme = keyed;
    added->code = code_of_cell(keyed->type->fields.slots[slot].kind, keyed->fields[slot]);
    if (family->count > family->keys.row_count) {
        imp_keys_rebuild(shared, family);
        return;
    }
    key_row *row = key_row_for(&family->keys, added->code);
    list_append(&row->places, &added->link);
    wake_watchers(shared, &row->watches, WATCH_MEMBERS);
}

void imp_keys_remove(store *shared, const key_table *self, place *removed)
{
    key_row *row = key_row_for(self, removed->code);
    list_remove(&row->places, &removed->link);
    wake_watchers(shared, &row->watches, WATCH_MEMBERS);
}

void imp_keys_free(store *shared, key_table *self)
{
    free_rows(shared, self);
    *self = (key_table){0};
}
