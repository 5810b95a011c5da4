/* Without libuv there is no loop to make a sentry for, so nothing calls these. */
#include "loop/sentry.h"

impel_status imp_sentry_create(loop *host, const impel_allocator *allocator, const char *paths,
                               size_t size, text *problem, sentry **out)
{
    (void)host;
    (void)allocator;
    (void)paths;
    (void)size;
    (void)problem;
    *out = NULL;
    return IMPEL_UNSUPPORTED;
}

void imp_sentry_destroy(sentry *self)
{
    (void)self;
}

bool imp_sentry_has_news(sentry *self)
{
    (void)self;
    return false;
}

bool imp_sentry_take_news(sentry *self)
{
    return imp_sentry_has_news(self);
}

bool imp_sentry_is_quiet(sentry *self)
{
    return !imp_sentry_has_news(self);
}
