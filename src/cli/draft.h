/* A file that is written whole or not at all: it takes its name only when it is published. Unlike a
 * plain replacement, it is removed if a signal ends the command, and is this process's own, as the
 * jobs of a build may write one file at once. There can be one at a time. */
#ifndef IMPEL_CLI_DRAFT_H
#define IMPEL_CLI_DRAFT_H

#include "api/replacement.h"

typedef struct draft {
    impel_allocator allocator;
    replacement replacement;
    FILE *file;
} draft;

/* Of an agent, a chart or a scenario. To name one as the output is an easy slip. */
bool imp_has_source_extension(const char *path);

/* These two return false, with errno set, and then there is nothing to discard. */
bool imp_draft_open(draft *self, const char *path);
bool imp_draft_publish(draft *self);

void imp_draft_discard(draft *self);

/* Opens, writes and publishes one. False, with errno set, if any of that fails. */
bool imp_save_whole(const char *path, const char *contents);

#endif
