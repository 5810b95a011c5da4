/* The state of a running chart. A session is one run of one chart_def: the top one, or one that was
 * invoked. All the sessions of a chart take their turns from one queue. */
#ifndef IMPEL_CHART_SESSION_H
#define IMPEL_CHART_SESSION_H

#include "base/limits.h"
#include "chart/chart.h"
#include "frame/output.h"

/* The limits whose passing ends a chart. */
typedef enum excess { NO_EXCESS, EXCESS_WAITING, EXCESS_DELAYED, EXCESS_OVERDRAFT } excess;

typedef enum verdict { UNDECIDED, HAS_SUCCEEDED, HAS_FAILED } verdict;

/* The place of an active state, or of one that the microstep under way is about to enter. */
typedef struct seat {
    impel_time entered;
    uint64_t token;  /* of its body, while that is pursued; otherwise zero */
    uint32_t state;  /* NO_INDEX if it is vacant */
    uint8_t outcome; /* a verdict on its body */
    bool is_active;
    bool was_searched; /* in the selection under way */
    bool must_invoke;
} seat;

typedef struct history_record {
    uint32_t *states; /* has room for the seats of the history's parent; NULL until it is left */
    uint32_t count;
    bool is_defaulting; /* its actions are due once its parent has been entered */
} history_record;

/* All that is numbered by one form of a chart. The arrays are one block. */
typedef struct configuration {
    const chart_def *def;
    seat *seats;
    impel_time *timers;    /* when each timed transition is due */
    impel_time *cooldowns; /* when each is over */
    history_record *histories;
    bool *is_bound; /* with late binding, for each state: it has been given its data */
} configuration;

#define NOWHERE ((location){0})

typedef struct letter {
    queued_event event;
    uint64_t session; /* the receiver's serial; while it is delayed, the sender's */
    impel_time due;   /* while it is delayed */
    string *target;   /* likewise; may be NULL */
    /* Of the <send>, while it is delayed. For an error, where to report it if no transition takes
     * it, or NOWHERE if it has been reported. */
    location where;
} letter;

typedef struct session {
    configuration at;
    list_link link; /* in the chart's `children` */
    list_link agenda_link;
    bool is_on_agenda, has_started, is_finished, is_cancelled;
    bool must_invoke;   /* some seat must */
    bool is_watching;   /* an eventless transition waits for a routine to hold */
    uint8_t depth;      /* of invocation */
    impel_time wake_at; /* when one next stops waiting for time */
    letter *current;    /* `_event`; may be NULL */
    list raised;        /* the internal queue */
    list invocations;
    struct invocation *invoked_by; /* NULL for the top one */
    uint64_t serial;               /* zero for the top one */
    string *address;               /* made when it is first needed */
    struct script *script;         /* of the ECMAScript data model */
} session;

typedef struct invocation {
    list_link link;
    const invoke_spec *spec;
    session *parent;
    session *child; /* NULL for a body, and once it is done */
    uint64_t token; /* as a seat's */
    string *id;
    string *arguments; /* may be NULL */
    uint32_t state;
} invocation;

struct chart {
    store *store;
    session *running; /* whose content is being executed; otherwise the top one */
    list agenda;      /* sessions in the midst of a macrostep */
    list waiting;     /* the external queue */
    list delayed;     /* by the time that they are due */
    uint32_t letter_count, delayed_count, invocation_count;
    uint8_t excess, status;
    bool has_watches;
    location place;            /* of the last transition */
    location complained;       /* of the last error that it reported */
    const chart_def *next_def; /* that it is to change to, or NULL */
    uint64_t owner;            /* the agent, once it has started */
    uint64_t last_serial;      /* for sessions, tokens and ids */
    table invoked;             /* sessions, by serial */
    list children;             /* the same, oldest first */
    session top;
};

/* One call of the engine. */
typedef struct stint {
    chart *chart;
    chart_host *host;
    frame *output;             /* the host's */
    bool is_curious;           /* likewise */
    session *session;          /* the running one */
    const queued_event *cause; /* of the microstep; NULL if it is eventless */
    string *send_id;           /* of the <send> that is being executed, or NULL */
    uint64_t overdraft;        /* the steps that the microstep has taken beyond the budget */
    uint32_t fault_count;      /* of those that the host has reported */
    out_state told;            /* all of the next such record that is not about its state */
} stint;

/* Then the chart fails, and what is left of the microstep evaluates nothing. */
static inline bool is_overdrawn(const stint *self)
{
    return self->overdraft > LIMIT_OVERDRAFT;
}

/* A microstep cannot be put off, so it may overdraw the budget, up to a limit. */
static inline void overdraw(stint *self, uint32_t steps)
{
    self->overdraft += steps;
    if (is_overdrawn(self)) {
        self->chart->excess = EXCESS_OVERDRAFT;
    }
}

static inline void spend_steps(stint *self, uint32_t steps)
{
    if (!self->host->calls->spend(self->host, steps)) {
        overdraw(self, steps);
    }
}

static inline void switch_to(stint *self, session *next)
{
    self->session = self->chart->running = next;
    self->told.chart = next->at.def->index;
    self->told.is_invoked = next->depth > 0;
}

static inline void put_on_agenda(chart *self, session *due)
{
    if (!due->is_on_agenda) {
        due->is_on_agenda = true;
        list_append(&self->agenda, &due->agenda_link);
    }
}

static inline void take_off_agenda(chart *self, session *settled)
{
    if (settled->is_on_agenda) {
        settled->is_on_agenda = false;
        list_remove(&self->agenda, &settled->agenda_link);
    }
}

/* NULL if it has ended. */
static inline session *find_session(chart *self, uint64_t serial)
{
    return serial ? imp_table_find(&self->invoked, imp_hash_number(serial), NULL, NULL)
                  : &self->top;
}

/* From the top one through those that were invoked. NULL at the end. */
static inline session *next_session(const chart *self, const session *at)
{
    return LIST_ITEM(at->invoked_by ? at->link.next : self->children.first, session, link);
}

enum { TOKEN_HINTS = 1 << 20 };

/* Unique in the chart. The remainder by TOKEN_HINTS is the seat where a search for it begins. */
static inline uint64_t make_token(chart *self, uint32_t hint)
{
    return ++self->last_serial * TOKEN_HINTS + hint % TOKEN_HINTS;
}

static inline uint32_t seat_count(const chart_def *def)
{
    return def->states[0].seat_end;
}

static inline seat *seat_of(const configuration *self, uint32_t state)
{
    return &self->seats[self->def->states[state].seat];
}

static inline bool is_active(const configuration *self, uint32_t state)
{
    const state_def *asked = &self->def->states[state];
    return !asked->is_history && self->seats[asked->seat].state == state &&
           self->seats[asked->seat].is_active;
}

/* Completes the news, and tells the host. */
void imp_tell_host(const stint *self, chart_news news);

/* The arguments after the stint are designated initialisers, evaluated only for a curious host. */
#define TELL(self, ...) \
    ((self)->is_curious ? imp_tell_host((self), (chart_news){__VA_ARGS__}) : (void)0)

/* With no state active. */
void imp_configuration_init(configuration *self, store *shared, const chart_def *def);
void imp_configuration_free(configuration *self, store *shared);

/* The record of that history, with room for its states. */
history_record *imp_history_record(configuration *self, store *shared, uint32_t history);

/* How a state stands: by its body, by the final state that it has reached, or by its regions. */
verdict imp_verdict(const configuration *self, uint32_t state);

/* The session that is to run `def`, put on the agenda. */
void imp_session_init(session *self, chart *whole, const chart_def *def);

/* Gives the running session its data, and enters its initial states. */
void imp_session_start(stint *self);

/* Leaves the states of the running session. */
void imp_session_stop(stint *self);

/* Frees what the running session holds, once it has stopped. */
void imp_session_clear(stint *self);

void imp_session_mark(const session *self, store *shared);

bool imp_session_is_in(const session *self, const char *state);

PRINTF_LIKE(2, 3) string *imp_chart_format(chart *self, const char *format, ...);
PRINTF_LIKE(2, 0) string *imp_chart_vformat(chart *self, const char *format, va_list arguments);

#endif
