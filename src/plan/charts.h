/* Charts in the tree. A chart is a behavior whose steps are the bodies of its active states and the
 * abilities that are under way. A check on its goal advances it. */
#ifndef IMPEL_PLAN_CHARTS_H
#define IMPEL_PLAN_CHARTS_H

#include "chart/chart.h"
#include "plan/tree.h"

/* The engine's state for a behavior of the kind STATECHART. */
const chart *imp_chart_of(const behavior *running);

#endif
