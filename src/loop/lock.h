/* A lock for what other threads share with the game's. It is only ever held briefly. */
#ifndef IMPEL_LOOP_LOCK_H
#define IMPEL_LOOP_LOCK_H

#include "base/alloc.h"

typedef struct lock lock;

/* NULL if memory ran out. */
lock *imp_lock_create(const impel_allocator *allocator);

/* NULL is ignored. */
void imp_lock_destroy(lock *self, const impel_allocator *allocator);

void imp_lock(lock *self);
void imp_unlock(lock *self);

#endif
