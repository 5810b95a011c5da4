/* A shortcut for an agent that has nothing to do but run one chart. It would go round its cycle
 * twice for each event: to post it, and to advance the chart. Here the chart takes one after
 * another, at the same cost in steps. */
#ifndef IMPEL_PLAN_CHART_FEED_H
#define IMPEL_PLAN_CHART_FEED_H

#include "plan/agent.h"

/* Stands in for offering the oldest event, which has been paid for, when no step is ready. False,
 * with nothing done, if it does not apply. */
bool imp_feed_chart(agent *self);

#endif
