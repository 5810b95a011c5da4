/* Reads a file one line at a time, whichever way its lines end. */
#ifndef IMPEL_TRACE_LINES_H
#define IMPEL_TRACE_LINES_H

#include "base/text.h"

#include <stdio.h>

typedef enum line_status {
    READ_WHOLE,
    READ_UNENDED, /* the last line, with nothing to end it */
    READ_NOTHING, /* the end of the file */
    READ_TOO_LONG,
    READ_FAILED, /* see errno */
    READ_NO_MEMORY
} line_status;

typedef struct line_reader {
    text line;       /* the latest, without its ending or a byte order mark */
    uint64_t number; /* of that line, from one */
    FILE *file;
    uint64_t size, consumed; /* the size is zero if it is not known */
    bool after_return;
    size_t at, end; /* what is unread of the chunk */
    char chunk[16384];
} line_reader;

/* False, with errno set, if the file cannot be opened. Close the reader either way. */
bool imp_lines_open(line_reader *self, const impel_allocator *allocator, const char *path);
void imp_lines_close(line_reader *self);

/* For a file whose size is known. */
void imp_lines_rewind(line_reader *self);

/* Skips blank lines. */
line_status imp_lines_next(line_reader *self, size_t longest);

/* From 0 to 1. */
double imp_lines_progress(const line_reader *self);

#endif
