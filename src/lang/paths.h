/* The paths by which sources name one another, with either kind of separator. */
#ifndef IMPEL_LANG_PATHS_H
#define IMPEL_LANG_PATHS_H

#include "lang/scratch.h"

/* Without `.`, `folder/..` or doubled separators, but for the two before a server's name. */
const char *imp_normal_path(arena *scratch, const char *path);

/* What `path` means when `file` names it, normalised. */
const char *imp_path_beside(arena *scratch, const char *file, const char *path);

#endif
