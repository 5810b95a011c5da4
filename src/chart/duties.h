/* What a state or a transition that is not inert involves: actions, timers, bodies and costs. */
#ifndef IMPEL_CHART_DUTIES_H
#define IMPEL_CHART_DUTIES_H

#include "chart/session.h"

/* For a state that has just become active, and for one that is about to be left. */
void imp_set_going(stint *self, seat *taken, const state_def *entered, bool is_by_default);
void imp_wind_up(stint *self, const seat *left, const state_spec *spec);

/* Before the exits of its microstep, and after them. */
void imp_commit_to(stint *self, const transition_def *taken);
void imp_carry_out(stint *self, const transition_def *taken);

/* Sets the timer of a timed transition whose source is active. */
void imp_set_timer(stint *self, const transition_def *timed);

#endif
