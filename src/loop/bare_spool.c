/* Without libuv there is no loop to make a spool on, so nothing calls these. */
#include "loop/spool.h"

spool *imp_spool_create(loop *host, const impel_allocator *allocator, FILE *file)
{
    (void)host;
    (void)allocator;
    (void)file;
    return NULL;
}

void imp_spool_destroy(spool *self)
{
    (void)self;
}

void imp_spool_write(spool *self, const char *bytes, size_t length)
{
    (void)self;
    (void)bytes;
    (void)length;
}

void imp_spool_drain(spool *self)
{
    (void)self;
}

const char *imp_spool_problem(spool *self)
{
    (void)self;
    return NULL;
}
