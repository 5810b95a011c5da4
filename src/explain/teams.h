/* Joint goals in words. Each function appends to a text. */
#ifndef IMPEL_EXPLAIN_TEAMS_H
#define IMPEL_EXPLAIN_TEAMS_H

#include "plan/observer.h"
#include "plan/teams.h"

/* The line for one of the TEAM_ happenings. */
void imp_narrate_team(text *out, const happening *what);

/* ", with Bob (done), Carol" */
void imp_say_teammates(text *out, const member *own);

/* For a member that `is_held`: a teammate whose goal is suspended for a reason of its own. */
const agent *imp_holder_of(const member *held);

#endif
