#include "base/pool.h"

#include <stdalign.h>
#include <string.h>

enum {
    LARGEST_CLASS_SIZE = POOL_SMALL_LIMIT << (POOL_CLASSES - POOL_SMALL_CLASSES),
    FIRST_CHUNK_SIZE = 4096,
    LARGEST_CHUNK_SIZE = 256 * 1024
};

typedef struct chunk {
    list_link link;
    size_t size;
    alignas(POOL_GRAIN) char bytes[];
} chunk;

static char *add_chunk(pool *self, size_t size)
{
    chunk *added = self->source.reallocate(self->source.user, NULL, 0, sizeof *added + size);
    if (!added) {
        if (self->on_failure) {
            longjmp(*self->on_failure, 1);
        }
        return NULL;
    }
    added->size = size;
    list_append(&self->chunks, &added->link);
    return added->bytes;
}

static void free_chunk(pool *self, chunk *freed)
{
    list_remove(&self->chunks, &freed->link);
    ASAN_UNPOISON_MEMORY_REGION(freed->bytes, freed->size);
    imp_free(&self->source, freed, sizeof *freed + freed->size);
}

/* Also rounds the size up to that of its class. */
static size_t class_of(size_t *size)
{
    if (*size <= POOL_SMALL_LIMIT) {
        size_t grains = (*size + POOL_GRAIN - 1) / POOL_GRAIN;
        *size = grains * POOL_GRAIN;
        return grains;
    }
    size_t size_class = POOL_SMALL_CLASSES;
    size_t class_size = (size_t)2 * POOL_SMALL_LIMIT;
    for (; class_size < *size; class_size *= 2) {
        size_class++;
    }
    *size = class_size;
    return size_class;
}

static bool refill(pool *self, size_t needed)
{
    size_t size = self->chunk_size < needed ? needed : self->chunk_size;
    char *bytes = add_chunk(self, size);
    if (!bytes) {
        return false;
    }
    ASAN_POISON_MEMORY_REGION(bytes, size);
    self->unused = bytes;
    self->unused_size = size;
    self->chunk_size = size < LARGEST_CHUNK_SIZE / 2 ? size * 2 : LARGEST_CHUNK_SIZE;
    return true;
}

void *imp_pool_take(pool *self, size_t size)
{
    if (size > LARGEST_CLASS_SIZE) {
        return add_chunk(self, size);
    }
    size_t size_class = class_of(&size);
    if (self->spare[size_class]) {
        return pool_pop(self, size_class, size);
    }
    if (self->unused_size < size && !refill(self, size)) {
        return NULL;
    }
    char *block = self->unused;
    self->unused += size;
    self->unused_size -= size;
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    return block;
}

void imp_pool_give(pool *self, void *block, size_t size)
{
    if (size > LARGEST_CLASS_SIZE) {
        free_chunk(self, CONTAINER_OF(block, chunk, bytes));
        return;
    }
    size_t size_class = class_of(&size);
    pool_push(self, size_class, block, size);
}

static void *pool_reallocate(void *user, void *block, size_t old_size, size_t new_size)
{
    void *moved = new_size ? pool_take(user, new_size) : NULL;
    if (block && moved) {
        memcpy(moved, block, old_size < new_size ? old_size : new_size);
    }
    if (block && (moved || new_size == 0)) {
        pool_give(user, block, old_size);
    }
    return moved;
}

void imp_pool_init(pool *self, const impel_allocator *source)
{
    *self = (pool){
        .chunk_size = FIRST_CHUNK_SIZE, .allocator = {pool_reallocate, self}, .source = *source};
}

void imp_pool_free(pool *self)
{
    while (self->chunks.first) {
        free_chunk(self, LIST_FIRST(&self->chunks, chunk, link));
    }
}
