/* In a large world each change that the game pushes leads along a chain of cache misses: from an id
 * to a memory, to a WME, to those who watch it. Following the chains of many records one link at a
 * time has the processor wait for them together. Nothing is changed. Reports and outcomes come in
 * the order of their agents, and gain nothing by it. */
#ifndef IMPEL_CORE_LOOKAHEAD_H
#define IMPEL_CORE_LOOKAHEAD_H

#include "core/core.h"

/* Fetches what the first few records will touch, and returns where those end. */
const char *imp_look_ahead(const core *self, payload coming);

#endif
