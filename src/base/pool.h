/* Memory for things that come and go. Freed blocks are kept for reuse, so a steady workload stops
 * asking the host for more, and freeing the pool frees everything in it. Blocks never move. */
#ifndef IMPEL_BASE_POOL_H
#define IMPEL_BASE_POOL_H

#include "base/list.h"
#include "base/vec.h"

#include <setjmp.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define POOL_SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define POOL_SANITIZED
#endif

#ifdef POOL_SANITIZED
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(block, size) ((void)(block), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(block, size) ((void)(block), (void)(size))
#endif

enum {
    POOL_GRAIN = 8, /* the alignment of every block */
    POOL_SMALL_LIMIT = 512,
    POOL_MEDIUM_LIMIT = 2048,
    POOL_MEDIUM_GRAIN = 32,
    /* A size class for each grain, then for each medium grain, then for each doubling. */
    POOL_SMALL_CLASSES = POOL_SMALL_LIMIT / POOL_GRAIN + 1,
    POOL_MEDIUM_CLASSES = (POOL_MEDIUM_LIMIT - POOL_SMALL_LIMIT) / POOL_MEDIUM_GRAIN,
    POOL_LARGE_CLASSES = 5,
    POOL_CLASSES = POOL_SMALL_CLASSES + POOL_MEDIUM_CLASSES + POOL_LARGE_CLASSES
};

/* A pool points at itself, so it cannot be moved once it is initialised. */
typedef struct pool {
    struct spare_block {
        struct spare_block *next;
    } * spare[POOL_CLASSES];
    char *unused; /* the rest of the newest chunk */
    size_t unused_size;
    size_t carved; /* the size of all the chunks whose blocks have a class */
    list chunks;   /* and blocks too large for any class */
    /* While a copy of the pool exists, a chunk that is freed waits here for a revert or for reuse.
     */
    list retired;
    size_t copy_count;
    impel_allocator allocator; /* allocates from this pool */
    impel_allocator source;
    jmp_buf *on_failure; /* if set, running out of memory jumps there instead of giving NULL */
} pool;

void imp_pool_init(pool *self, const impel_allocator *source);
void imp_pool_free(pool *self);

/* Frees every block, and leaves the pool ready for use. */
void imp_pool_clear(pool *self);

/* All that a pool holds at one moment. Since blocks never move, putting the bytes back where they
 * were restores every pointer. A zeroed one is empty. */
typedef struct pool_copy {
    pool state;
    VEC(struct chunk *) chunks;
    VEC(char) bytes;
    bool is_taken;
} pool_copy;

/* Replaces what the copy held, and reuses its room. False, with nothing changed, if memory ran out.
 */
bool imp_pool_copy(pool *self, pool_copy *into);

/* Cannot fail. The pool's other copies stay valid. */
void imp_pool_revert(pool *self, const pool_copy *earlier);

/* Before the pool is freed. */
void imp_pool_drop_copy(pool *self, pool_copy *dropped);

/* Whether fetching its blocks ahead of their use pays. */
static inline bool outgrows_cache(const pool *self)
{
    return self->carved > (size_t)512 * 1024;
}

/* Whether it pays even for blocks that are used in order, which the processor half foresees. */
static inline bool dwarfs_cache(const pool *self)
{
    return self->carved > (size_t)4 * 1024 * 1024;
}

/* The general cases of the two functions below. */
void *imp_pool_take(pool *self, size_t size);
void imp_pool_give(pool *self, void *block, size_t size);

static inline void *pool_pop(pool *self, size_t size_class, size_t size)
{
    struct spare_block *block = self->spare[size_class];
    ASAN_UNPOISON_MEMORY_REGION(block, size < sizeof *block ? sizeof *block : size);
    self->spare[size_class] = block->next;
    return block;
}

static inline void pool_push(pool *self, size_t size_class, struct spare_block *block, size_t size)
{
    block->next = self->spare[size_class];
    self->spare[size_class] = block;
    ASAN_POISON_MEMORY_REGION(block, size);
}

/* The block is not zeroed. `size` is not zero. */
static inline void *pool_take(pool *self, size_t size)
{
    size_t grains = (size + POOL_GRAIN - 1) / POOL_GRAIN;
    if (size <= POOL_SMALL_LIMIT && self->spare[grains]) {
        return pool_pop(self, grains, size);
    }
    return imp_pool_take(self, size);
}

static inline void pool_give(pool *self, void *block, size_t size)
{
    if (size <= POOL_SMALL_LIMIT) {
        pool_push(self, (size + POOL_GRAIN - 1) / POOL_GRAIN, block, size);
    } else {
        imp_pool_give(self, block, size);
    }
}

#endif
