/* Reads each file once, so that every world of a run has the same program, even from a pipe. */
#ifndef IMPEL_CLI_RUN_CACHE_H
#define IMPEL_CLI_RUN_CACHE_H

#include "base/arena.h"
#include "base/table.h"

/* It cannot be moved. */
typedef struct file_cache {
    arena storage;
    impel_file_hook disk;
    table files;
} file_cache;

void imp_cache_init(file_cache *self);
void imp_cache_free(file_cache *self);

/* As a file hook's `open`. The bytes last as long as the cache. */
bool imp_cache_read(file_cache *self, const char *path, const char **bytes, size_t *size);

#endif
