/* RFC 4648, with padding. The arena must jump if memory runs out. */
#ifndef IMPEL_TRACE_BASE64_H
#define IMPEL_TRACE_BASE64_H

#include "base/arena.h"

const char *imp_base64_encode(arena *memory, const char *bytes, size_t size);

/* NULL if the text is not base64. */
const char *imp_base64_decode(arena *memory, const char *encoded, size_t *size);

#endif
