/* The input records that only a trace reads. */
#ifndef IMPEL_TRACE_PATCH_RECORD_H
#define IMPEL_TRACE_PATCH_RECORD_H

#include "frame/input.h"

/* IN_PATCH. Payload: texts with the entity's name, the path and the source. IN_UNPATCH. */
typedef struct in_patch {
    record head;
    uint64_t serial;
    uint64_t agent; /* zero for all of the entity's */
} in_patch;

#endif
