/* Entering a joint goal. Every teammate answers at once, in the initiator's turn. */
#ifndef IMPEL_PLAN_TEAM_ENTRY_H
#define IMPEL_PLAN_TEAM_ENTRY_H

#include "plan/teams.h"

/* Forms a team for the goal, or if it has one, chooses this member's next part. */
void imp_execute_joint_goal(agent *self, step *goal);

#endif
