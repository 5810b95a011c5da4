/* A file that is written whole or not at all: it takes its name only when it is published. */
#ifndef IMPEL_CLI_DRAFT_H
#define IMPEL_CLI_DRAFT_H

#include <stdbool.h>
#include <stdio.h>

/* There can be one at a time. */
typedef struct draft {
    FILE *file;
    char *final_path;
    char *own_path; /* NULL for a pipe or a device, which is written directly */
} draft;

/* By whatever paths or links. */
bool imp_is_same_file(const char *a, const char *b);

/* Of an agent, a chart or a scenario. To name one as the output is an easy slip. */
bool imp_has_source_extension(const char *path);

/* These two return false, with errno set, and then there is nothing to discard. */
bool imp_draft_open(draft *self, const char *path);
bool imp_draft_publish(draft *self);

void imp_draft_discard(draft *self);

/* Opens, writes and publishes one. False, with errno set, if any of that fails. */
bool imp_save_whole(const char *path, const char *contents);

#endif
