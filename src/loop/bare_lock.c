/* Without libuv there is no way to sleep that every platform has, so this spins. */
#include "loop/lock.h"

void imp_await_lock(lock *self)
{
    while (atomic_load_explicit(&self->is_held, memory_order_relaxed)) {
    }
}
