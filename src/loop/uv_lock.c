#include "loop/lock.h"

#include <uv.h>

/* A holder that is running lets go within the spins. One that is not needs the processor, and if
 * its priority is lower it gets that only from a real sleep. */
void imp_await_lock(lock *self)
{
    enum { SPINS = 2000, YIELDS = 20 };
    for (unsigned tries = 0; atomic_load_explicit(&self->is_held, memory_order_relaxed); tries++) {
        if (tries >= SPINS) {
            uv_sleep(tries < SPINS + YIELDS ? 0 : 1);
        }
    }
}
