/* ABL text to a program. The rest of this folder is private to it. */
#ifndef IMPEL_LANG_COMPILE_H
#define IMPEL_LANG_COMPILE_H

#include "program/program.h"

#include <impel/program.h>

typedef struct compile_request {
    const impel_allocator *allocator;
    const impel_file_hook *files;
    const impel_source *sources;
    size_t source_count;
    bool syntax_only; /* resolves no names, follows no includes, and makes no program */
    /* Hears each error (as IMPEL_MESSAGE_FAULT) and warning, in source order, once compiling is
     * over. */
    void (*report)(const impel_message *message, void *user);
    void *user;
} compile_request;

/* Fails with IMPEL_NOT_FOUND if a listed source cannot be read, with IMPEL_BAD_PROGRAM, or with
 * IMPEL_NO_MEMORY, which is not reported. The program is the caller's. */
impel_status imp_compile(const compile_request *request, program **out);

#endif
