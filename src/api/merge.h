/* While the loop is busy, the pushes of many ticks pile up in one frame. A put then overwrites the
 * waiting one for the same WME, and all else counts towards the queue limit. */
#ifndef IMPEL_API_MERGE_H
#define IMPEL_API_MERGE_H

#include "api/world.h"

/* For the push that has just been written. Takes it back if it fails. */
impel_status imp_merge_last_change(impel_world *world);

/* For when the pending changes have gone to the core. */
void imp_reset_merging(impel_world *world);

#endif
