/* Lets tools follow the decision cycle. An observer may read anything, and must change nothing that
 * an agent could notice. With none, each happening costs one test. */
#ifndef IMPEL_PLAN_OBSERVER_H
#define IMPEL_PLAN_OBSERVER_H

#include "chart/chart.h"
#include "plan/run.h"

/* Each comment names the fields that are set, besides `agent`. */
typedef enum happening_kind {
    STEP_CHOSEN,       /* step, which is still ready */
    CANDIDATE_SKIPPED, /* step, behavior: it has failed for this goal before */
    CANDIDATE_TESTING, /* step, behavior: the arguments are in the planner's */
    CHOICE_MADE,       /* step, and behavior unless none passed; count: how many equals passed */
    BRANCH_TESTING,    /* step: an `if` */
    BEHAVIOR_STARTING, /* step, behavior */
    BEHAVIOR_FAILED,   /* step: its goal, which will choose again */
    ACT_STARTING,      /* step, arguments, where */
    ACT_ABORTED,       /* step */
    CHECK_FIRING,      /* step, check; count: 1 if it faulted */
    STEP_ENDING,       /* step; count: the impel_outcome */
    STEP_SLEEPING,     /* step */
    STEP_SUSPENDED,    /* step, rival */
    STEP_RELEASED,     /* step, rival */
    EVENT_TAKEN,       /* event */
    EVENT_DROPPED,     /* event */
    CHART_NEWS,        /* step: the chart's goal; news */
    TEAM_ASKED,        /* step, behavior: the initiator's, before any teammate is asked */
    TEAM_REFUSED,      /* step, behavior; words: "Bob", and why; other, unless it is missing */
    TEAM_ENTERED,      /* step, behavior: for each member; other: the initiator */
    TEAM_PART_DONE,    /* step: it waits for the rest */
    TEAM_LEAVING,      /* step, for each member; count: the impel_outcome; other: who caused it */
    TEAM_HELD,         /* step; count: 1 as it is suspended, 0 as it is released; other: likewise */
    STEP_CHANGED,      /* step; other: whose mental act it was; count: the request_kind; where */
    ABILITY_INVOKED,   /* words: its name; step: the chart's goal */
    ABILITY_REFUSED,   /* event: its name; words: the reason */
    MESSAGE_REPORTED,  /* step, which may be NULL; words */
    AGENT_ENDING,
    /* Only a meter is told of the rest. */
    CHART_SPENT /* step: the chart's goal; count: the steps that it has taken from the budget */
} happening_kind;

typedef struct happening {
    happening_kind kind;
    agent *agent;
    step *step;
    const step *rival;
    const behavior_def *behavior;
    const struct check *check;
    const queued_event *event;
    const chart_news *news;
    const agent *other; /* may be NULL for one that is gone */
    location where;
    const cell *arguments;
    const char *words;
    uint32_t count;
} happening;

typedef struct observer {
    void (*notice)(struct observer *self, const happening *what);
    struct observer *next; /* in the planner's `observers` */
    /* Set in a meter, of which a planner has at most one. It stands in for run_unobserved, and must
     * call it. */
    verdict (*run)(struct observer *self, agent *runner, step *at, vm *machine);
} observer;

/* Observers are shown each test and step, but a meter only counts, so it allows screens and feeding
 * charts. Strides and glances are off under any observer. */
static inline bool may_take_shortcuts(const planner *shared)
{
    const observer *first = shared->observers;
    return !first || (first->run && !first->next);
}

void imp_tell_observers(const happening *what);

/* The arguments after the agent are designated initialisers, evaluated only if anyone listens. */
#define OBSERVE(happened, to, ...)                                                          \
    ((to)->planner->observers                                                               \
         ? imp_tell_observers(&(happening){.kind = (happened), .agent = (to), __VA_ARGS__}) \
         : (void)0)

#endif
