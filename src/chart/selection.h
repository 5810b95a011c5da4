/* Finding the transitions to take. */
#ifndef IMPEL_CHART_SELECTION_H
#define IMPEL_CHART_SELECTION_H

#include "chart/session.h"

/* Takes those that the stint's cause enables, or the eventless ones if it has none. False if there
 * are none. `awaited` is the topic of either, and may be NULL. */
bool imp_try_microstep(stint *self, const chart_topic *awaited);

#endif
