/* Notices from a loop that files have been written, and waits until the writing has stopped. All of
 * these are for the game's thread. */
#ifndef IMPEL_LOOP_SENTRY_H
#define IMPEL_LOOP_SENTRY_H

#include "base/text.h"
#include "loop/loop.h"

typedef struct sentry sentry;

/* `paths` is `size` bytes of paths, each with a NUL after it. The files need not exist, nor their
 * folders. They count as just written, since they may have been while nobody watched. Waits for
 * the loop, as destroying it does. Fails with IMPEL_NO_MEMORY, or with IMPEL_IO_ERROR and words in
 * `problem`. */
impel_status imp_sentry_create(loop *host, const impel_allocator *allocator, const char *paths,
                               size_t size, text *problem, sentry **out);

void imp_sentry_destroy(sentry *self);

/* Whether a file has been written, and then left alone for a moment. */
bool imp_sentry_has_news(sentry *self);

/* Likewise, but only once each time. */
bool imp_sentry_take_news(sentry *self);

/* Whether nothing has been written since the news was taken. */
bool imp_sentry_is_quiet(sentry *self);

#endif
