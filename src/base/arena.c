#include "base/arena.h"

#include "base/pool.h"

#include <stdalign.h>
#include <string.h>

enum { FIRST_CHUNK_SIZE = 1024, LARGEST_CHUNK_SIZE = 256 * 1024 };

/* Enough for all that the library keeps, and no more than a pool gives, which may be the source. */
enum { ARENA_GRAIN = 8 };

/* The address sanitizer sees an overrun only if nothing follows a block at once. */
#ifdef POOL_SANITIZED
enum { GAP = ARENA_GRAIN };
#else
enum { GAP = 0 };
#endif

struct arena_chunk {
    struct arena_chunk *next;
    size_t capacity;
    alignas(ARENA_GRAIN) char bytes[];
};

static void *refuse(arena *self)
{
    self->failed = true;
    if (self->on_failure) {
        longjmp(*self->on_failure, 1);
    }
    return NULL;
}

static bool take_from(ration *self, size_t size)
{
    if (size > self->left) {
        self->was_refused = true;
        return false;
    }
    self->left -= size;
    return true;
}

static bool add_chunk(arena *self, size_t needed)
{
    size_t capacity = self->chunks ? self->chunks->capacity * 2 : FIRST_CHUNK_SIZE;
    if (capacity > LARGEST_CHUNK_SIZE) {
        capacity = LARGEST_CHUNK_SIZE;
    }
    if (capacity < needed) {
        capacity = needed;
    }
    if (self->ration && !take_from(self->ration, capacity)) {
        return false;
    }
    struct arena_chunk *chunk = imp_alloc(&self->source, sizeof *chunk + capacity);
    if (!chunk) {
        return false;
    }
    chunk->next = self->chunks;
    chunk->capacity = capacity;
    self->chunks = chunk;
    self->used = 0;
    ASAN_POISON_MEMORY_REGION(chunk->bytes, capacity);
    return true;
}

static void free_chunk(const impel_allocator *source, struct arena_chunk *chunk)
{
    ASAN_UNPOISON_MEMORY_REGION(chunk->bytes, chunk->capacity);
    imp_free(source, chunk, sizeof *chunk + chunk->capacity);
}

void *imp_arena_array(arena *self, size_t count, size_t item_size)
{
    if (item_size && count > SIZE_MAX / 2 / item_size) {
        return refuse(self);
    }
    const size_t unit = ARENA_GRAIN;
    size_t size = (count * item_size + unit - 1) / unit * unit + GAP;
    if ((!self->chunks || self->chunks->capacity - self->used < size) && !add_chunk(self, size)) {
        return refuse(self);
    }
    void *block = self->chunks->bytes + self->used;
    self->used += size;
    ASAN_UNPOISON_MEMORY_REGION(block, count * item_size);
    return block;
}

void imp_arena_rewind(arena *self, const arena *earlier)
{
    while (self->chunks != earlier->chunks) {
        struct arena_chunk *newest = self->chunks;
        self->chunks = newest->next;
        free_chunk(&self->source, newest);
    }
    self->used = earlier->used;
    self->failed = earlier->failed;
    if (self->chunks) {
        char *rest = self->chunks->bytes + self->used;
        size_t size = self->chunks->capacity - self->used;
        ASAN_UNPOISON_MEMORY_REGION(rest, size);
        memset(rest, 0, size);
        ASAN_POISON_MEMORY_REGION(rest, size);
    }
}

static void *arena_reallocate(void *user, void *block, size_t old_size, size_t new_size)
{
    if (new_size == 0) {
        return NULL;
    }
    void *moved = imp_arena_array(user, 1, new_size);
    if (moved && block) {
        memcpy(moved, block, old_size < new_size ? old_size : new_size);
    }
    return moved;
}

void imp_arena_init(arena *self, const impel_allocator *source)
{
    *self = (arena){.allocator = {arena_reallocate, self}, .source = *source};
}

void *imp_arena_create(const impel_allocator *source, size_t size, size_t offset)
{
    arena first;
    imp_arena_init(&first, source);
    char *owner = imp_arena_array(&first, 1, size);
    if (owner) {
        first.allocator.user = owner + offset;
        memcpy(owner + offset, &first, sizeof first);
    }
    return owner;
}

void imp_arena_free(arena *self)
{
    impel_allocator source = self->source;
    struct arena_chunk *chunk = self->chunks;
    self->chunks = NULL;
    while (chunk) {
        struct arena_chunk *next = chunk->next;
        free_chunk(&source, chunk);
        chunk = next;
    }
}

char *imp_arena_string(arena *self, const char *text)
{
    return imp_copy_text(&self->allocator, text, strlen(text));
}
