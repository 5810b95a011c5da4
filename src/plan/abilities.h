/* Abilities: the goals, acts and events that an agent's charts let the game invoke. */
#ifndef IMPEL_PLAN_ABILITIES_H
#define IMPEL_PLAN_ABILITIES_H

#include "plan/charts.h"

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

/* Appends what a row costs that cannot be paid, as in "75 from credit, which has 50"; or as it is
 * written, if only the game knows. `event` may be NULL. It overwrites the registers. */
void imp_say_cost(text *out, agent *self, chart_behavior *running, const transition_spec *row,
                  wme *event);

/* Invokes an ability that has waited among the events. Returns whether it is used up: if it is
 * refused, that is only on its `last_chance`. */
bool imp_offer_ability(agent *self, const queued_event *call, uint64_t request, bool last_chance);

/* Cancels those under way that lose their state as it is left, or that a transformation rules out
 * as it is entered; or with no news, those that the chart no longer grants. */
void imp_withdraw_abilities(agent *self, chart_behavior *running, const chart_news *news);

#endif
