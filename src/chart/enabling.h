/* Whether a transition may be taken: its trigger, joins, cooldown, guard and cost. */
#ifndef IMPEL_CHART_ENABLING_H
#define IMPEL_CHART_ENABLING_H

#include "chart/session.h"

/* Of those that wait for the topic in one state, from `first` on; or NULL. */
const transition_def *imp_first_enabled(stint *self, const transition_def *first,
                                        const chart_topic *awaited);

/* For one that was found enabled. */
bool imp_is_still_affordable(stint *self, const transition_def *costly);

/* Tests, watched, the routines on which the running session's eventless transitions wait. */
bool imp_any_guard_gives_way(stint *self);

#endif
