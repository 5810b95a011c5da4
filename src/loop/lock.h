/* A lock for what other threads share with the game's. It is only ever held briefly, and seldom
 * contended, so taking it is one exchange where a mutex would be four calls. */
#ifndef IMPEL_LOOP_LOCK_H
#define IMPEL_LOOP_LOCK_H

#include <stdatomic.h>
#include <stdbool.h>

/* A zeroed one is free. */
typedef struct lock {
    atomic_bool is_held;
} lock;

/* Returns once it has been seen free. */
void imp_await_lock(lock *self);

static inline void lock_take(lock *self)
{
    while (atomic_exchange_explicit(&self->is_held, true, memory_order_acquire)) {
        imp_await_lock(self);
    }
}

static inline void lock_release(lock *self)
{
    atomic_store_explicit(&self->is_held, false, memory_order_release);
}

#endif
