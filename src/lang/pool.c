#include "lang/pool.h"

typedef struct pool_entry {
    string_def string;
    uint32_t index;
} pool_entry;

static bool has_string(const void *item, const void *key)
{
    return same_string(((const pool_entry *)item)->string, *(const string_def *)key);
}

uint32_t imp_pool_index(text_pool *self, string_def wanted)
{
    uint64_t hash = imp_hash_bytes(wanted.bytes, wanted.length);
    pool_entry *entry = imp_table_find(&self->entries, hash, has_string, &wanted);
    if (!entry) {
        wanted.bytes = imp_copy_text(&self->memory->allocator, wanted.bytes, wanted.length);
        entry = ARENA_NEW(self->scratch, pool_entry);
        *entry = (pool_entry){wanted, (uint32_t)self->texts.count};
        (void)imp_table_add(&self->entries, &self->scratch->allocator, hash, entry);
        APPEND(self->scratch, &self->texts, wanted);
    }
    return entry->index;
}
