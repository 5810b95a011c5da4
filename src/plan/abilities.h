/* Abilities: the goals, acts and events that an agent's charts let the game invoke. */
#ifndef IMPEL_PLAN_ABILITIES_H
#define IMPEL_PLAN_ABILITIES_H

#include "chart/chart.h"
#include "plan/tree.h"

typedef enum ability_kind { ABILITY_GOAL, ABILITY_ACT, ABILITY_EVENT } ability_kind;

typedef struct ability_status {
    const char *name;
    ability_kind kind;
    bool is_enabled, is_running;
    const char *reason;       /* why it is not enabled; valid during the visit */
    impel_time cooldown_left; /* or zero */
} ability_status;

/* These two leave no mark, and need the core's pool: see imp_core_attempt. */

/* Visits each ability of the agent's running charts, once for each name, in source order. */
void imp_visit_abilities(agent *self, void (*visit)(const ability_status *each, void *user),
                         void *user);

/* Why invoking it with those tagged values would be refused now, or NULL. The text is valid until
 * the agents next think or are asked. */
const char *imp_ability_refusal(agent *self, const char *name, payload arguments);

void imp_invoke_ability(agent *self, const in_ability *order);

#endif
