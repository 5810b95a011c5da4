#include "base/table.h"

#include <string.h>

uint64_t imp_hash_bytes(const char *bytes, size_t length)
{
    uint64_t hash = length;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)bytes[i]) * UINT64_C(0x100000001B3);
    }
    return imp_hash_number(hash);
}

uint64_t imp_hash_name(const char *name)
{
    return imp_hash_bytes(name, strlen(name));
}

void *imp_table_find(const table *self, uint64_t hash, table_match *matches, const void *key)
{
    return table_find(self, hash, matches, key);
}

static void place(table *self, struct table_row row)
{
    uint32_t i = table_wrap(self, row.hash);
    while (self->rows[i].item) {
        i = table_wrap(self, i + 1);
    }
    self->rows[i] = row;
    self->count++;
}

static bool grow(table *self, const impel_allocator *allocator)
{
    table grown = {.capacity = self->capacity ? self->capacity * 2 : 2};
    grown.rows = grown.capacity ? imp_alloc(allocator, grown.capacity * sizeof *grown.rows) : NULL;
    if (!grown.rows) {
        return false;
    }
    for (uint32_t i = 0; i < self->capacity; i++) {
        if (self->rows[i].item) {
            place(&grown, self->rows[i]);
        }
    }
    imp_table_free(self, allocator);
    *self = grown;
    return true;
}

bool imp_table_add(table *self, const impel_allocator *allocator, uint64_t hash, void *item)
{
    bool crowded = ((uint64_t)self->count + 1) * 4 > (uint64_t)self->capacity * 3;
    if (crowded && !grow(self, allocator)) {
        return false;
    }
    place(self, (struct table_row){hash, item});
    return true;
}

void imp_table_remove(table *self, uint64_t hash, const void *item)
{
    if (self->count == 0) {
        return;
    }
    uint32_t hole = table_wrap(self, hash);
    for (; self->rows[hole].item != item || self->rows[hole].hash != hash;
         hole = table_wrap(self, hole + 1)) {
        if (!self->rows[hole].item) {
            return;
        }
    }
    /* Later rows move back into the hole, so that no search stops early at it. */
    for (uint32_t i = table_wrap(self, hole + 1); self->rows[i].item; i = table_wrap(self, i + 1)) {
        if (table_wrap(self, i - self->rows[i].hash) >= table_wrap(self, i - hole)) {
            self->rows[hole] = self->rows[i];
            hole = i;
        }
    }
    self->rows[hole].item = NULL;
    self->count--;
}

void imp_table_free(table *self, const impel_allocator *allocator)
{
    imp_free(allocator, self->rows, self->capacity * sizeof *self->rows);
    *self = (table){0};
}

static const char *name_of(const void *item)
{
    return *(const char *const *)item;
}

static bool has_name(const void *item, const void *name)
{
    return strcmp(name_of(item), name) == 0;
}

void *imp_names_find(const table *self, const char *name)
{
    return imp_table_find(self, imp_hash_name(name), has_name, name);
}

bool imp_names_add(table *self, const impel_allocator *allocator, void *item)
{
    return imp_table_add(self, allocator, imp_hash_name(name_of(item)), item);
}

void imp_names_remove(table *self, const void *item)
{
    imp_table_remove(self, imp_hash_name(name_of(item)), item);
}
