/* Executable content. */
#ifndef IMPEL_CHART_ACTIONS_H
#define IMPEL_CHART_ACTIONS_H

#include "chart/session.h"

/* Runs them until one raises an error, and then gives false. */
bool imp_run_actions(stint *self, action_list actions);

/* Runs each, whatever becomes of those before it. */
void imp_run_blocks(stint *self, action_list blocks);

#endif
