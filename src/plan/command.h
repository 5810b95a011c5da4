/* Groups as agents see them: who plays which role, and who commands whom. */
#ifndef IMPEL_PLAN_COMMAND_H
#define IMPEL_PLAN_COMMAND_H

#include "chart/event.h"
#include "plan/tree.h"

/* `joined` is NULL for the world's own group, and `role` for the entity's name. The agent's joint
 * goals fail. */
void imp_join_group(agent *self, group *joined, const char *role);

/* `commander` may be NULL. */
void imp_appoint_commander(planner *shared, group *commanded, agent *commander);

/* Its members go to the world's own, under the same roles. */
void imp_close_group(planner *shared, group *closed);

/* Serves a request of the class `Group`. */
vm_stop imp_serve_group(agent *self, vm *machine);

/* As `send` in chart/chart.h. */
bool imp_send_to_target(agent *self, const char *target, const queued_event *sent);

#endif
