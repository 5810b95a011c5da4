/* Gathers what the compiler says, so that no callback runs while a program is half changed. */
#ifndef IMPEL_API_COMPILING_H
#define IMPEL_API_COMPILING_H

#include "api/world.h"
#include "lang/compile.h"

/* It cannot be moved. */
typedef struct compilation {
    compile_request request;
    impel_world *world;
    text errors;
    frame warnings;
} compilation;

void imp_begin_compiling(compilation *self, impel_world *world, const impel_source *sources,
                         size_t count);

/* Shows the warnings, makes the errors the world's message, and returns the status. */
impel_status imp_end_compiling(compilation *self, impel_status status);

#endif
