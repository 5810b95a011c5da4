#ifndef IMPEL_BASE_FILES_H
#define IMPEL_BASE_FILES_H

#include "base/alloc.h"

/* The hook that reads the file system. The allocator must outlive it. A file past
 * LIMIT_SOURCE_BYTES is cut one byte after the limit. */
impel_file_hook imp_system_files(impel_allocator *allocator);

/* Calls the hook's `open`, and tells a missing file from a lack of memory to read it. */
impel_status imp_open_through(const impel_file_hook *hook, const char *path, const char **bytes,
                              size_t *size);

/* The system's reason, straight after an `open` has failed. */
const char *imp_why_unread(void);

/* What follows the last separator. */
const char *imp_base_name(const char *path);

#endif
