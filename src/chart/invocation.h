/* <invoke>: the charts and bodies that run for as long as a state is active. */
#ifndef IMPEL_CHART_INVOCATION_H
#define IMPEL_CHART_INVOCATION_H

#include "chart/session.h"

/* Starts those of the states that the running session has entered in this macrostep. */
void imp_start_invocations(stint *self);

/* Gives an invocation its session, which has yet to start. */
void imp_begin_child(chart *whole, invocation *caller, const chart_def *def, uint64_t serial);

void imp_cancel_invocations(stint *self, uint32_t state);

/* Finalizes and forwards the running session's current event, which is external. */
void imp_show_event_to_invocations(stint *self);

/* Ends the running session, which was invoked and has reached its final state. */
void imp_finish_invoked(stint *self);

/* Whether the token is that of one of the session's invocations, which has then been told. */
bool imp_hear_invoked_outcome(chart *self, session *parent, uint64_t token, bool succeeded);

#endif
