/* A file that takes its name only once it is whole and on the disk, so that neither a failure nor a
 * crash destroys the one before it. Any thread may write one. */
#ifndef IMPEL_API_REPLACEMENT_H
#define IMPEL_API_REPLACEMENT_H

#include "base/text.h"

#include <stdio.h>

typedef struct replacement {
    FILE *file;
    text final_path;
    text own_path; /* empty for a pipe or a device, which is written directly */
} replacement;

enum { LONGEST_SUFFIX = 15 };

/* These return false, with errno set, and then there is nothing to discard. Until it is published
 * the file's name has `suffix` after it, or else ".partial". */
bool imp_replacement_open(replacement *self, const impel_allocator *allocator, const char *path);
bool imp_replacement_open_as(replacement *self, const impel_allocator *allocator, const char *path,
                             const char *suffix);
bool imp_replacement_publish(replacement *self);

void imp_replacement_discard(replacement *self);

#endif
