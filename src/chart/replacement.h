/* Changing a running chart to another form of itself. */
#ifndef IMPEL_CHART_REPLACEMENT_H
#define IMPEL_CHART_REPLACEMENT_H

#include "chart/session.h"

/* For the running session, between microsteps. */
void imp_change_form(stint *self, const chart_def *def);

#endif
