#include "loop/lock.h"

#include <uv.h>

/* A holder that is running lets go within the spins. One that is not needs the processor, and if
 * its priority is lower it gets that only from a real sleep. */
void imp_seize_flag(atomic_bool *flag)
{
    enum { SPINS = 2000, YIELDS = 20 };
    for (unsigned tries = 0; atomic_load_explicit(flag, memory_order_relaxed) ||
                             atomic_exchange_explicit(flag, true, memory_order_acquire);
         tries++) {
        if (tries >= SPINS) {
            uv_sleep(tries < SPINS + YIELDS ? 0 : 1);
        }
    }
}
