/* Memory that is freed all at once: a syntax tree, a program, an inspection. */
#ifndef IMPEL_BASE_ARENA_H
#define IMPEL_BASE_ARENA_H

#include "base/alloc.h"

#include <setjmp.h>

/* What some arenas may still take between them. Past it they fail as if memory had run out. */
typedef struct ration {
    uint64_t left;
    bool was_refused;
} ration;

/* An arena points at itself, so it cannot be moved once it is initialised. */
typedef struct arena {
    impel_allocator allocator; /* allocates from this arena; freeing does nothing */
    impel_allocator source;
    struct arena_chunk *chunks;
    size_t used;         /* of the newest chunk */
    jmp_buf *on_failure; /* if set, running out of memory jumps there instead of giving NULL */
    ration *ration;      /* may be NULL */
    bool failed;         /* some allocation has given NULL */
} arena;

void imp_arena_init(arena *self, const impel_allocator *source);

/* A zeroed struct of that size, with an arena at `offset` that the struct itself lies in; or NULL.
 */
void *imp_arena_create(const impel_allocator *source, size_t size, size_t offset);

void imp_arena_free(arena *self);

/* Takes back all that has been allocated since `earlier` was copied from it. */
void imp_arena_rewind(arena *self, const arena *earlier);

/* Zeroed memory for `count` items; not NULL for a count of zero. */
void *imp_arena_array(arena *self, size_t count, size_t item_size);

char *imp_arena_string(arena *self, const char *text);

#define ARENA_NEW(self, type) ((type *)imp_arena_array((self), 1, sizeof(type)))
#define ARENA_ARRAY(self, type, count) ((type *)imp_arena_array((self), (count), sizeof(type)))

#endif
