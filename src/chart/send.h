/* <send>, and SCXML's event I/O processor. */
#ifndef IMPEL_CHART_SEND_H
#define IMPEL_CHART_SEND_H

#include "chart/session.h"

#define SESSION_PREFIX "#_scxml_"

/* The target by which the running session is reached. */
string *imp_session_address(stint *self);

bool imp_run_send(stint *self, const action *done);

/* Sends the first delayed event on its way, if its time has come. */
bool imp_release_delayed(stint *self);

#endif
