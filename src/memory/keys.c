#include "memory/keys.h"

static void free_rows(store *shared, const key_table *self)
{
    for (uint32_t i = 0; i < self->row_count; i++) {
        wake_watchers(shared, &self->rows[i].watches, WATCH_ALL);
    }
    imp_free(&shared->pool.allocator, self->rows, self->row_count * sizeof *self->rows);
}

static void grow(store *shared, key_table *self)
{
    key_table old = *self;
    self->row_count = old.row_count ? old.row_count * 2 : 2;
    self->rows = imp_alloc(&shared->pool.allocator, self->row_count * sizeof *self->rows);
    for (uint32_t i = 0; i < old.row_count; i++) {
        for (list_link *next = old.rows[i].places.first; next;) {
            place *moved = CONTAINER_OF(next, place, link);
            next = next->next;
            list_append(&key_row_for(self, moved->code)->places, &moved->link);
        }
    }
    free_rows(shared, &old);
}

void imp_keys_add(store *shared, key_table *self, place *added, wme *keyed)
{
    if (self->count++ >= self->row_count - self->row_count / 4) {
        grow(shared, self);
    }
    uint32_t slot = keyed->type->key;
    added->wme = keyed;
    added->code = code_of_cell(keyed->type->fields.slots[slot].kind, keyed->fields[slot]);
    key_row *row = key_row_for(self, added->code);
    list_append(&row->places, &added->link);
    wake_watchers(shared, &row->watches, WATCH_MEMBERS);
}

void imp_keys_remove(store *shared, key_table *self, place *removed)
{
    key_row *row = key_row_for(self, removed->code);
    list_remove(&row->places, &removed->link);
    self->count--;
    wake_watchers(shared, &row->watches, WATCH_MEMBERS);
}

void imp_keys_free(store *shared, key_table *self)
{
    free_rows(shared, self);
    *self = (key_table){0};
}
