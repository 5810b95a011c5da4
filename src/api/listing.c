#include "api/listing.h"

#include <string.h>

void imp_listing_clear(listing *self)
{
    for (size_t i = 0; i < self->blocks.count; i++) {
        pool_give(self->pool, self->blocks.items[i].start, self->blocks.items[i].size);
    }
    self->blocks.count = self->shown.count = 0;
    self->failed = false;
}

static void *take_block(listing *self, size_t size)
{
    bool has_room = VEC_RESERVE(&self->pool->allocator, &self->blocks, self->blocks.count + 1);
    void *block = has_room ? pool_take(self->pool, size) : NULL;
    if (block) {
        self->blocks.items[self->blocks.count++] = (struct listed_block){block, size};
    }
    self->failed = self->failed || !block;
    return block;
}

void *imp_listing_add(listing *self, size_t size)
{
    void *item = take_block(self, size);
    if (item && !VEC_PUSH(&self->pool->allocator, &self->shown, item)) {
        self->failed = true;
        return NULL;
    }
    return item;
}

const char *imp_listing_text(listing *self, const char *original)
{
    size_t size = strlen(original) + 1;
    void *copy = take_block(self, size);
    return copy ? memcpy(copy, original, size) : NULL;
}
