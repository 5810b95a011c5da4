/* What standard C cannot ask of the system, or gets wrong on Windows. Paths are UTF-8 there. A
 * function that fails sets errno. */
#ifndef IMPEL_BASE_SYSTEM_H
#define IMPEL_BASE_SYSTEM_H

#include "base/text.h"

#include <stdio.h>

typedef enum file_use {
    FILE_READ,
    FILE_WRITE,
    FILE_WRITE_NEW /* fails if there is one */
} file_use;

/* Always in binary mode. */
FILE *imp_open_file(const char *path, file_use use);

/* Safe in a signal handler. */
bool imp_remove_file(const char *path);

/* Replaces any file at `to`, in one step. */
bool imp_rename_file(const char *from, const char *to);

/* Makes the folder unless it is there. */
bool imp_make_folder(const char *path);

/* By whatever paths or links. */
bool imp_is_same_file(const char *a, const char *b);

typedef enum path_target {
    TARGET_FILE,    /* one that may be written, or none yet */
    TARGET_SPECIAL, /* a pipe, a device or a folder */
    TARGET_REFUSED
} path_target;

/* What writing to `path` would reach. Appends the path of that, after any links, to `resolved`. */
path_target imp_find_target(const char *path, text *resolved);

/* Gives `file` the permissions of the one at `path`, where there are such and it can. */
void imp_copy_permissions(FILE *file, const char *path);

/* Waits until what has been flushed is on the disk. */
bool imp_sync_file(FILE *file);

/* By the system's clock, which may be set back. */
impel_time imp_wall_time(void);

#endif
