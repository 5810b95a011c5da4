#include "base/pool.h"

#include <stdalign.h>
#include <string.h>

enum {
    LARGEST_CLASS_SIZE = POOL_MEDIUM_LIMIT << POOL_LARGE_CLASSES,
    LEAST_CHUNK_SIZE = 4096,
    LARGEST_CHUNK_SIZE = 1024 * 1024,
    GROWTH_SHARE = 32 /* between those, a new chunk adds this share to the pool */
};

typedef struct chunk {
    list_link link;
    size_t size;
    size_t holders; /* the copies that have it */
    alignas(POOL_GRAIN) char bytes[];
} chunk;

/* One that is no more than twice as large as need be, or NULL. */
static chunk *take_retired(pool *self, size_t size)
{
    LIST_FOR_EACH (chunk, each, &self->retired, link) {
        if (each->size >= size && each->size / 2 <= size) {
            list_remove(&self->retired, &each->link);
            ASAN_UNPOISON_MEMORY_REGION(each->bytes, each->size);
            return each;
        }
    }
    return NULL;
}

/* Those that no copy has. */
static void free_retired(pool *self)
{
    chunk *next = LIST_FIRST(&self->retired, chunk, link);
    while (next) {
        chunk *each = next;
        next = LIST_NEXT(each, chunk, link);
        if (each->holders == 0) {
            list_remove(&self->retired, &each->link);
            ASAN_UNPOISON_MEMORY_REGION(each->bytes, each->size);
            imp_free(&self->source, each, sizeof *each + each->size);
        }
    }
}

static char *add_chunk(pool *self, size_t size)
{
    chunk *added = take_retired(self, size);
    if (!added) {
        free_retired(self); /* or sizes that keep rising would pile them up */
        added = self->source.reallocate(self->source.user, NULL, 0, sizeof *added + size);
        if (!added && self->on_failure) {
            longjmp(*self->on_failure, 1);
        }
        if (!added) {
            return NULL;
        }
        added->size = size;
        added->holders = 0;
    }
    list_append(&self->chunks, &added->link);
    return added->bytes;
}

static void free_chunk(pool *self, chunk *freed)
{
    list_remove(&self->chunks, &freed->link);
    list_append(&self->retired, &freed->link);
    if (self->copy_count == 0) {
        free_retired(self);
    }
}

/* Also rounds the size up to that of its class. */
static size_t class_of(size_t *size)
{
    if (*size <= POOL_SMALL_LIMIT) {
        size_t grains = (*size + POOL_GRAIN - 1) / POOL_GRAIN;
        *size = grains * POOL_GRAIN;
        return grains;
    }
    if (*size <= POOL_MEDIUM_LIMIT) {
        size_t full_grains = (*size - POOL_SMALL_LIMIT - 1) / POOL_MEDIUM_GRAIN;
        *size = POOL_SMALL_LIMIT + (full_grains + 1) * POOL_MEDIUM_GRAIN;
        return POOL_SMALL_CLASSES + full_grains;
    }
    size_t size_class = POOL_SMALL_CLASSES + POOL_MEDIUM_CLASSES;
    size_t class_size = (size_t)2 * POOL_MEDIUM_LIMIT;
    for (; class_size < *size; class_size *= 2) {
        size_class++;
    }
    *size = class_size;
    return size_class;
}

static bool refill(pool *self)
{
    size_t size = LEAST_CHUNK_SIZE + self->carved / GROWTH_SHARE / POOL_GRAIN * POOL_GRAIN;
    size = size < LARGEST_CHUNK_SIZE ? size : LARGEST_CHUNK_SIZE;
    char *bytes = add_chunk(self, size);
    if (!bytes) {
        return false;
    }
    ASAN_POISON_MEMORY_REGION(bytes, size);
    self->unused = bytes;
    self->unused_size = size;
    self->carved += size;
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
    if (size > POOL_MEDIUM_LIMIT) {
        char *whole = add_chunk(self, size);
        self->carved += whole ? size : 0;
        return whole;
    }
    if (self->unused_size < size && !refill(self)) {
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

static bool is_of_large_class(size_t size)
{
    return size > POOL_MEDIUM_LIMIT && size <= LARGEST_CLASS_SIZE;
}

/* A large block is a whole chunk. One that is outgrown goes back to the source if the next has to
 * come from there: it is most likely a table's, and would never be asked for again. */
static void *grow_large(pool *self, void *block, size_t old_size, size_t new_size)
{
    size_t old_room = old_size;
    (void)class_of(&old_room);
    if (new_size <= old_room) {
        return block;
    }
    bool is_spare = is_of_large_class(new_size) && self->spare[class_of(&new_size)];
    void *moved = imp_pool_take(self, new_size);
    if (!moved) {
        return NULL;
    }
    memcpy(moved, block, old_size);
    if (is_spare) {
        imp_pool_give(self, block, old_size);
    } else {
        self->carved -= old_room;
        free_chunk(self, CONTAINER_OF(block, chunk, bytes));
    }
    return moved;
}

static void *pool_reallocate(void *user, void *block, size_t old_size, size_t new_size)
{
    if (block && is_of_large_class(old_size) && new_size > old_size) {
        return grow_large(user, block, old_size, new_size);
    }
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
    *self = (pool){.allocator = {pool_reallocate, self}, .source = *source};
}

void imp_pool_clear(pool *self)
{
    while (self->chunks.first) {
        free_chunk(self, LIST_FIRST(&self->chunks, chunk, link));
    }
    memset(self->spare, 0, sizeof self->spare);
    self->unused = NULL;
    self->unused_size = 0;
    self->carved = 0;
}

void imp_pool_free(pool *self)
{
    imp_pool_clear(self);
}

/* Of the newest chunk, the part that has never been given out is left out. */
static size_t size_in_use(const pool *self, const chunk *measured)
{
    uintptr_t offset = (uintptr_t)self->unused - (uintptr_t)measured->bytes;
    return offset <= measured->size ? offset : measured->size;
}

static void let_go_of_chunks(pool_copy *copy)
{
    while (copy->chunks.count > 0) {
        copy->chunks.items[--copy->chunks.count]->holders--;
    }
}

bool imp_pool_copy(pool *self, pool_copy *into)
{
    size_t count = 0;
    size_t size = 0;
    LIST_FOR_EACH (chunk, each, &self->chunks, link) {
        count++;
        size += size_in_use(self, each);
    }
    if (!VEC_RESERVE(&self->source, &into->chunks, count) ||
        !VEC_RESERVE(&self->source, &into->bytes, size + sizeof(chunk))) {
        return false;
    }
    let_go_of_chunks(into);
    /* As far into their block as a chunk's are, or memcpy is several times slower on some CPUs. */
    into->bytes.count = sizeof(chunk);
    LIST_FOR_EACH (chunk, each, &self->chunks, link) {
        ASAN_UNPOISON_MEMORY_REGION(each->bytes, each->size);
        memcpy(into->bytes.items + into->bytes.count, each->bytes, size_in_use(self, each));
        into->bytes.count += size_in_use(self, each);
        into->chunks.items[into->chunks.count++] = each;
        each->holders++;
    }
    self->copy_count += !into->is_taken;
    into->is_taken = true;
    into->state = *self;
    return true;
}

void imp_pool_revert(pool *self, const pool_copy *earlier)
{
    imp_pool_clear(self);
    const char *bytes = earlier->bytes.items + sizeof(chunk);
    for (size_t i = 0; i < earlier->chunks.count; i++) {
        chunk *each = earlier->chunks.items[i];
        list_remove(&self->retired, &each->link);
        list_append(&self->chunks, &each->link);
        ASAN_UNPOISON_MEMORY_REGION(each->bytes, each->size);
        memcpy(each->bytes, bytes, size_in_use(&earlier->state, each));
        bytes += size_in_use(&earlier->state, each);
    }
    memcpy(self->spare, earlier->state.spare, sizeof self->spare);
    self->unused = earlier->state.unused;
    self->unused_size = earlier->state.unused_size;
    self->carved = earlier->state.carved;
}

void imp_pool_drop_copy(pool *self, pool_copy *dropped)
{
    self->copy_count -= dropped->is_taken;
    dropped->is_taken = false;
    let_go_of_chunks(dropped);
    VEC_FREE(&self->source, &dropped->chunks);
    VEC_FREE(&self->source, &dropped->bytes);
    free_retired(self);
}
