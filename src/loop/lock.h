/* A lock for what other threads share with the game's. It is only ever held briefly, and seldom
 * contended, so taking it is one exchange where a mutex would be four calls. */
#ifndef IMPEL_LOOP_LOCK_H
#define IMPEL_LOOP_LOCK_H

#include <stdatomic.h>
#include <stdbool.h>

typedef struct lock {
    atomic_bool is_held;
    /* By a thread that waits, and is to have it next. Otherwise one that takes it over and over
     * would have it again before the other woke. */
    atomic_bool is_reserved;
} lock;

static inline void lock_init(lock *self)
{
    atomic_init(&self->is_held, false);
    atomic_init(&self->is_reserved, false);
}

/* Waits until the flag is clear, and sets it. */
void imp_seize_flag(atomic_bool *flag);

static inline void lock_take(lock *self)
{
    if (atomic_load_explicit(&self->is_reserved, memory_order_relaxed) ||
        atomic_exchange_explicit(&self->is_held, true, memory_order_acquire)) {
        imp_seize_flag(&self->is_reserved);
        imp_seize_flag(&self->is_held);
        atomic_store_explicit(&self->is_reserved, false, memory_order_release);
    }
}

static inline void lock_release(lock *self)
{
    atomic_store_explicit(&self->is_held, false, memory_order_release);
}

#endif
