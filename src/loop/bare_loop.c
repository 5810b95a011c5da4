/* Without libuv no loop can be made, so nothing calls the functions that take one. */
#include "loop/loop.h"

bool imp_loop_is_available(void)
{
    return false;
}

impel_status imp_loop_create(const impel_allocator *allocator, void (*job)(void *context),
                             void *context, loop **out)
{
    (void)allocator;
    (void)job;
    (void)context;
    *out = NULL;
    return IMPEL_UNSUPPORTED;
}

void imp_loop_destroy(loop *self)
{
    (void)self;
}

void imp_loop_start(loop *self)
{
    (void)self;
}

bool imp_loop_is_current(const loop *self)
{
    (void)self;
    return false;
}

bool imp_loop_is_busy(loop *self)
{
    (void)self;
    return false;
}

void imp_loop_wait(loop *self)
{
    (void)self;
}
