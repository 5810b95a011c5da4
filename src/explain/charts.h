/* Charts in words. Each function appends to a text. */
#ifndef IMPEL_EXPLAIN_CHARTS_H
#define IMPEL_EXPLAIN_CHARTS_H

#include "plan/observer.h"

/* The line for CHART_NEWS, if it needs one. */
void imp_narrate_chart(text *out, const happening *what);

/* A transition of an active state, and what it waits for. */
void imp_say_prospect(text *out, agent *owner, step *goal, const transition_def *waiting);

/* Whole lines with a heading, if there are any: for each ability, or for the one of that name. */
void imp_write_abilities(text *out, agent *owner, const char *name);

#endif
