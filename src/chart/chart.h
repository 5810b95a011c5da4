/* The statechart engine: the algorithm of the W3C SCXML Recommendation. It knows nothing of the
 * tree. It acts through its host, and all that it keeps lies in the store's pool. */
#ifndef IMPEL_CHART_CHART_H
#define IMPEL_CHART_CHART_H

#include "chart/event.h"

#include "program/chart.h"
#include "vm/vm.h"

/* A running chart, with the charts that it has invoked. */
typedef struct chart chart;

typedef enum chart_news_kind {
    NEWS_EVENT_TAKEN,   /* event: before the transitions that it has enabled */
    NEWS_EVENT_IGNORED, /* event: it has enabled none */
    NEWS_GUARD_FAILED,  /* transition; event, which may be NULL; refusal */
    NEWS_TRANSITION,    /* transition; event likewise: before the exits of its microstep */
    NEWS_STATE_LEFT,    /* state; event likewise: after its exit actions */
    NEWS_STATE_ENTERED  /* state; event likewise: before its entry actions */
} chart_news_kind;

typedef enum refusal {
    NOT_REFUSED,
    REFUSED_BY_STATE, /* no active state has a transition for it, or a join is not complete */
    REFUSED_BY_GUARD,
    REFUSED_BY_COST,
    REFUSED_BY_COOLDOWN
} refusal;

typedef struct chart_news {
    chart_news_kind kind;
    const chart_def *def;
    bool is_invoked; /* it is about a chart that the top one has invoked */
    uint32_t state;  /* never the root */
    const transition_def *transition;
    const queued_event *event;
    refusal refusal;
} chart_news;

typedef struct chart_host chart_host;

/* None of these calls back into the engine, but for imp_chart_raise and the queries. */
typedef struct chart_host_calls {
    /* These two take their inputs from the registers and leave results there. After a fault they
     * give VM_FAULT or false, and have reported it. A test that is `watched` has the chart advanced
     * again once its result may have changed. */
    vm_stop (*test)(chart_host *self, const routine *code, bool watched);
    bool (*run)(chart_host *self, const routine *code);
    void (*forget_watches)(chart_host *self);

    /* Takes that many steps from the agent's budget. False if there were none left. */
    bool (*spend)(chart_host *self, uint32_t steps);
    /* Whether the chart must stop between two microsteps, although the agent has steps left. */
    bool (*must_yield)(chart_host *self);

    /* Starts a state's body, whose outcome is later heard under `token`, unless it is abandoned.
     * Abandoning one that has ended is harmless. */
    void (*pursue)(chart_host *self, const step_def *body, uint64_t token);
    void (*abandon)(chart_host *self, uint64_t token);

    /* Issues one of the entity's acts, which then runs to its end apart from the chart. */
    void (*call_act)(chart_host *self, const act_def *act, const cell *arguments, location where);

    /* Sends a copy to "#_commander", "#_subordinates", "#_role_ROLE" or "#_scxml_ID", where ID is
     * an agent's. False if nobody is there, or the data does not fit the event that one declares.
     */
    bool (*send)(chart_host *self, const char *target, const queued_event *sent);

    /* IMPEL_MESSAGE_LOG for <log>; or a notice, fault or limit, which the host locates. */
    void (*say)(chart_host *self, impel_message_kind kind, location where, const char *words);
    /* Writes an OUT_EVENT. */
    void (*record_event)(chart_host *self, const queued_event *event, bool is_taken);
    void (*hear)(chart_host *self, const chart_news *news); /* only if it `is_curious` */
} chart_host_calls;

/* The engine keeps no pointer to it. */
struct chart_host {
    const chart_host_calls *calls;
    vm *vm; /* for its store and registers */
    mind *mind;
    const entity_def *entity;
    /* The behavior's variables, of which an ECMAScript chart starts with a copy; may be NULL. */
    const variables *variables;
    impel_time now;       /* the agent's own time */
    struct frame *output; /* to which the engine writes each OUT_STATE */
    uint64_t agent;
    /* The agent's budget. Down to `reserve` the engine may spend it without asking. */
    int64_t *steps_left;
    int64_t reserve;
    bool is_curious; /* it wants to hear the news */
};

typedef enum chart_status {
    CHART_AT_REST, /* until an event, a watch, an outcome or its deadline */
    CHART_BUSY,    /* the budget ran out */
    CHART_SUCCEEDED,
    CHART_FAILED,
    CHART_DEAF /* only from imp_chart_take */
} chart_status;

/* Runs nothing: the first advance enters the initial states. */
chart *imp_chart_create(store *shared, const chart_def *def);

/* Leaves the states that are still active, with their exit actions, and frees it. */
void imp_chart_destroy(chart *self, chart_host *host);

/* Takes transitions and queued events until it is at rest or done, at a step for each microstep. */
chart_status imp_chart_advance(chart *self, chart_host *host);

/* Events that come one after another. */
typedef struct event_source {
    const queued_event *event;
    /* Hears what came of the event, and replaces it with the next or NULL. There is no next unless
     * the chart is at rest or was deaf. */
    void (*move_on)(struct event_source *self, chart_status status);
} event_source;

/* As imp_chart_post and imp_chart_advance, for each event that the chart listens for. Any other
 * leaves it as it is, with CHART_DEAF, which is the result only if it was deaf to all. */
chart_status imp_chart_take(chart *self, chart_host *host, event_source *source);

/* When it must next be advanced if nothing happens, or IMPEL_NEVER. */
impel_time imp_chart_deadline(const chart *self);

/* These four only queue something for the next advance. Events are copied. */
void imp_chart_post(chart *self, const queued_event *posted);
void imp_chart_raise(chart *self, wme *raised); /* from a routine that the engine is running */
void imp_chart_hear_outcome(chart *self, uint64_t token, bool succeeded);

/* Changes to another form of the same chart. Active states that it lacks are left, those that it
 * has replaced are left and entered again, and the others go on undisturbed. */
void imp_chart_replace(chart *self, const chart_def *def);

void imp_chart_mark(const chart *self);

/* Queries, about the top chart unless they say otherwise. They change nothing. */

/* Whether the event could have any effect, guards aside. */
bool imp_chart_listens(const chart *self, const queued_event *offered);

bool imp_filter_matches(const event_filter *filter, const image *linked,
                        const queued_event *offered);

const chart_def *imp_chart_def(const chart *self);
bool imp_chart_is_active(const chart *self, uint32_t state);

/* These two are about the chart whose routine the engine is running, if it is running one. */
bool imp_chart_is_in(const chart *self, const char *state);
const queued_event *imp_chart_event(const chart *self); /* may be NULL */

/* Where it last took a transition, for the note on a spent budget. */
location imp_chart_place(const chart *self);

typedef struct state_clock {
    impel_time entered;
    impel_time deadline; /* of its first timed transition, or IMPEL_NEVER */
} state_clock;

/* For an active state. */
state_clock imp_chart_clock(const chart *self, uint32_t state);

typedef struct chart_forecast {
    refusal refusal;
    const transition_def *transition; /* that it would take, or else the first that refuses it */
    impel_time ready_at;              /* REFUSED_BY_COOLDOWN */
} chart_forecast;

/* What an event would do now. A guard is tested only if it is a routine, through the host, which
 * sees to it that this leaves no mark. With `skips_guards`, only costs and cooldowns count. */
chart_forecast imp_chart_forecast(const chart *self, chart_host *host, const queued_event *offered,
                                  bool skips_guards);

#endif
