/* Without libuv there is no mutex that every platform has, so this spins. */
#include "loop/lock.h"

#include <stdatomic.h>

struct lock {
    atomic_flag held;
};

lock *imp_lock_create(const impel_allocator *allocator)
{
    lock *self = imp_alloc(allocator, sizeof *self);
    if (self) {
        imp_unlock(self);
    }
    return self;
}

void imp_lock_destroy(lock *self, const impel_allocator *allocator)
{
    imp_free(allocator, self, sizeof *self);
}

void imp_lock(lock *self)
{
    while (atomic_flag_test_and_set_explicit(&self->held, memory_order_acquire)) {
    }
}

void imp_unlock(lock *self)
{
    atomic_flag_clear_explicit(&self->held, memory_order_release);
}
