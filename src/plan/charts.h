/* Charts in the tree. A chart is a behavior whose steps are the bodies of its active states and the
 * abilities that are under way. A check on its goal advances it. */
#ifndef IMPEL_PLAN_CHARTS_H
#define IMPEL_PLAN_CHARTS_H

#include "chart/chart.h"
#include "plan/tree.h"

/* The node of a behavior of the kind STATECHART. */
typedef struct chart_behavior {
    union {
        behavior node;
        bundle bundle;
    };
    list_link link; /* in the agent's `charts` */
    chart *engine;
    struct check *driver; /* NULL as it stops */
    bool is_patched;      /* since it last advanced */
} chart_behavior;

typedef struct chart_form {
    list_link link;
    const chart_def *def;
} chart_form;

/* NULL for any other behavior, and for NULL. */
static inline chart_behavior *as_chart(behavior *node)
{
    return node && node->def->kind == STATECHART ? (chart_behavior *)node : NULL;
}

/* For a step of a chart. The others are abilities, and goals that were spawned at it. */
static inline bool is_state_body(const step *self)
{
    return self->def->kind == STEP_BLOCK;
}

/* The step of a chart, which may be NULL, if it is an ability. Those come first. */
static inline step *as_ability(step *found)
{
    return found && origin_of(found)->granter ? found : NULL;
}

/* The engine's state for a behavior of the kind STATECHART. */
const chart *imp_chart_of(const behavior *running);

/* The form of it that the agent runs. */
const chart_def *imp_chart_form(const agent *self, const chart_def *original);

/* Give a bare behavior its engine: one that is restored, or a new one. */
void imp_plant_chart(agent *self, behavior *node, chart *engine);
void imp_start_chart(agent *self, behavior *started);

/* As imp_watch_check_again. */
bool imp_watch_chart_again(agent *self, struct check *driver);

/* For one that has no steps or checks left. */
void imp_stop_chart(agent *self, behavior *stopped);

/* Settles a chart's check, which may end the chart. */
void imp_advance_chart(agent *self, struct check *driver);

/* The last part of that, for a chart that has moved and whose timer is not set. */
void imp_follow_chart(agent *self, chart_behavior *running, chart_status status);

/* Takes the result of an idle step of a chart, and frees it. */
void imp_tell_chart(agent *self, step *ended, bool succeeded);

void imp_post_to_chart(chart_behavior *receiver, const queued_event *posted);

/* Whether an active state has a transition on the event. */
bool imp_charts_await(agent *self, const queued_event *offered);

/* Gives an event to each chart that listens, and says whether any did. */
bool imp_offer_to_charts(agent *self, const queued_event *offered);

/* From now on the agent runs this form of the chart, wherever it is running it already too. */
void imp_use_chart_form(agent *self, const chart_def *form);
void imp_forget_chart_forms(agent *self);

#endif
