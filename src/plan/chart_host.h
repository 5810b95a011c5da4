/* What the statechart engine can do in an agent. */
#ifndef IMPEL_PLAN_CHART_HOST_H
#define IMPEL_PLAN_CHART_HOST_H

#include "plan/charts.h"

typedef enum host_mode {
    HOST_MOVING,
    HOST_ASKING, /* guards are tested in earnest, but bind nothing */
    HOST_PEEKING /* for the game's questions: they leave no mark, and hold if only the game knows */
} host_mode;

typedef struct tree_host {
    chart_host host;
    agent *agent;
    chart_behavior *running;
    host_mode mode;
} tree_host;

tree_host imp_tree_host(agent *self, chart_behavior *running, host_mode mode);

#endif
