/* ABL names as identifiers that are legal, and distinct, in both C and C++. */
#ifndef IMPEL_CLI_C_NAMES_H
#define IMPEL_CLI_C_NAMES_H

#include "base/arena.h"
#include "base/table.h"

/* Start one as `c_scope s = {arena, prefix}`. The arena must jump on failure. */
typedef struct c_scope {
    arena *arena;
    const char *prefix; /* which, with an underscore, begins every name at file scope */
    table taken;
} c_scope;

/* Claims PREFIX_name, or the nearest to it that is free. */
const char *imp_c_global(c_scope *scope, const char *name);

/* Claims the name of a member or a parameter. It hides no keyword, macro, type or global. */
const char *imp_c_local(c_scope *scope, const char *name);

/* Whether the names that begin with it are the header's to take. */
bool imp_is_c_prefix(const char *prefix);

#endif
