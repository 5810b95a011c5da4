#ifndef IMPEL_API_INSPECT_H
#define IMPEL_API_INSPECT_H

#include <impel/inspect.h>

/* Like impel_inspect_memory. To open the memory for that would take its name from a later group. */
impel_status imp_inspect_named(impel_world *world, const char *name, impel_inspection **out);

#endif
