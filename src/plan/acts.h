/* Acts, as the agents see them. */
#ifndef IMPEL_PLAN_ACTS_H
#define IMPEL_PLAN_ACTS_H

#include "plan/tree.h"

/* Issues an idle act step, whose arguments are in the registers. True if the act is instant, and
 * so leaves the step idle, for the caller to end. */
bool imp_start_act(agent *self, step *started);

/* Issues an act for a chart's action, as a step of the root. */
void imp_call_act(agent *self, step *caller, const act_def *def, const cell *arguments,
                  location at);

/* Tells the game to stop a running act. The caller then gives the step another state. */
void imp_abort_act(agent *self, step *aborted);

/* Takes the outcomes that the records begin with, for the agents to apply in their turns. Gives the
 * end of those. */
const char *imp_complete_acts(planner *shared, payload records);

/* Makes a running act ready again, with no abort. */
void imp_restart_act(planner *shared, const in_outcome *order);

/* Gives a step's `failure_reason` its value, if it has one. */
void imp_store_reason(agent *self, step *failed, frame_text reason);

#endif
