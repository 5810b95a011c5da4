/* In a large world each input record leads along a chain of cache misses: from an id to a memory,
 * to a WME, to those who watch it. Following the chains of many records one link at a time has the
 * processor wait for them together. Nothing is changed. */
#ifndef IMPEL_CORE_LOOKAHEAD_H
#define IMPEL_CORE_LOOKAHEAD_H

#include "core/core.h"

/* Fetches what the first few records will touch, and returns where those end. */
const char *imp_look_ahead(const core *self, payload coming);

#endif
