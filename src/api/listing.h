/* An array of pointers to structs, for the game to read until it asks again. A game asks in every
 * frame, so the blocks come from a pool and go back there. */
#ifndef IMPEL_API_LISTING_H
#define IMPEL_API_LISTING_H

#include "base/pool.h"
#include "base/vec.h"

/* Start one as `{.pool = p}`. It goes with the pool. */
typedef struct listing {
    pool *pool;
    VEC(const void *) shown;
    VEC(struct listed_block {
        void *start;
        size_t size;
    })
    blocks;
    bool failed;
} listing;

void imp_listing_clear(listing *self);

/* Room for one more struct, and a copy of a text for one. NULL, and `failed`, if memory ran out. */
void *imp_listing_add(listing *self, size_t size);
const char *imp_listing_text(listing *self, const char *original);

#endif
