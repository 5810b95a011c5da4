/* Without libuv there is no way to sleep that every platform has, so this spins. */
#include "loop/lock.h"

void imp_seize_flag(atomic_bool *flag)
{
    while (atomic_exchange_explicit(flag, true, memory_order_acquire)) {
    }
}
