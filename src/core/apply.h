/* Carries out input records. */
#ifndef IMPEL_CORE_APPLY_H
#define IMPEL_CORE_APPLY_H

#include "core/lookahead.h"

void imp_apply_frame(core *self, const frame *applied);

/* Applies the in_wmes that the records begin with, and gives the end of those. `ahead` may be NULL.
 */
const char *imp_apply_wmes(core *self, payload records, lookout *ahead);

/* Likewise for the signals that are for the same agent as the first. */
const char *imp_apply_signals(core *self, payload records);

void imp_apply_event(core *self, const in_event *order);
void imp_apply_ability(core *self, const in_ability *order);

#endif
