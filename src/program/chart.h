/* Statecharts. A front end (ABL, SCXML) describes one as flat lists that refer to states by name,
 * which is also what a patch edits. Building checks such a description and numbers its states. */
#ifndef IMPEL_PROGRAM_CHART_H
#define IMPEL_PROGRAM_CHART_H

#include "base/table.h"
#include "program/chart_actions.h"

#include <string.h>

typedef enum data_model {
    MODEL_NULL,
    MODEL_IMPEL, /* every `fsm behavior` has this one */
    MODEL_ECMASCRIPT
} data_model;

typedef enum state_kind {
    STATE_PLAIN, /* atomic, or compound if it has children */
    STATE_PARALLEL,
    STATE_FINAL,
    STATE_SHALLOW_HISTORY,
    STATE_DEEP_HISTORY
} state_kind;

typedef struct state_ref {
    const char *name;
    location where;
} state_ref;

typedef struct state_refs {
    const state_ref *items;
    uint32_t count;
} state_refs;

typedef struct state_spec {
    const char *name;   /* unique in its chart; the root's is empty */
    const char *parent; /* NULL for the root */
    state_kind kind;
    location where;
    /* Where a compound state or a history with no record leads. If there are none, that is the
     * first child, or for a history where its parent leads. */
    state_refs initial;
    action_list initial_actions;
    /* Each action is a block of its own: an error in one does not stop the next. */
    action_list on_entry, on_exit;
    /* A BLOCK step, pursued from entry until it ends or the state is left. May be NULL. */
    const step_def *body;
    action_list data; /* DATA actions */
    const invoke_spec *invokes;
    uint32_t invoke_count;
    bool fails;            /* FINAL: reaching it is a failure of its parent */
    event_content outcome; /* FINAL: <donedata> */
    /* Set if this state stands for a transition that takes time: the state that it began in, which
     * is what a history remembers. While it is active, only its own abilities are enabled. */
    const char *leaving;
    /* Then the `after` that ends it, which identifies it: its name depends on the other rows. */
    const routine *duration;
} state_spec;

typedef struct event_filter {
    /* A type's name, or an SCXML descriptor without a final "." or ".*"; empty for "*". */
    const char *name;
    uint32_t length;
    uint32_t type; /* if not NO_INDEX, it matches that declared event and its subtypes instead */
} event_filter;

typedef enum trigger_kind {
    TRIGGER_NONE,
    TRIGGER_EVENT,
    /* The rest are eventless too, and hold from some moment until the source is left. */
    TRIGGER_TIME,    /* it has been active for `after` */
    TRIGGER_SUCCESS, /* its body has succeeded, or it is done through final states */
    TRIGGER_FAILURE  /* its body has failed, or it has reached a final state that fails */
} trigger_kind;

typedef struct transition_spec {
    state_ref source;
    /* It leaves not from `source`, but from each child of that which is no target, final state or
     * history. */
    bool from_each_child;
    state_refs spared; /* children from which a patch has removed it */
    state_refs joined; /* these must be active too, and are left with the source */
    state_refs targets;
    bool is_internal;
    location where;
    const char *label; /* its trigger and guard as written, on one line, for tools */

    trigger_kind trigger;
    const event_filter *events;
    uint32_t event_count;
    const routine *after; /* leaves milliseconds in R[0]; runs as the source is entered */
    /* As a routine it is a test, which finds the declared event, or null, in R[0]. What it binds is
     * undone if it fails. */
    const expression *guard;
    const expression *affordable; /* likewise; its text is the cost */
    const routine *shortfall; /* run like it, says what is lacking: a String, or null, in R[1] */
    const routine *payment;   /* runs before anything else of the microstep can spend the same */
    const routine *cooldown;  /* like `after`; runs as the transition is taken */
    action_list actions;
} transition_spec;

/* A goal, an act or a declared event that the game may invoke while a state is active. */
typedef struct ability_spec {
    const char *name;
    state_ref state;
    location where;
    bool is_disabled;
    const expression *guard; /* may be NULL */
} ability_spec;

/* The lists are in document order, except that a child may come any time after its parent. */
typedef struct chart_spec {
    const char *name;
    location where;
    data_model model;
    bool is_scxml; /* it hears SCXML's `done.` and `error.` events */
    bool binds_late;
    action_list script; /* runs once, before the first state is entered */
    const state_spec *const *states;
    const transition_spec *const *transitions;
    const ability_spec *const *abilities;
    uint32_t state_count, transition_count, ability_count;
} chart_spec;

/* Removals apply first. */
typedef struct chart_patch {
    const struct chart_edit {
        enum chart_edit_kind {
            REMOVE_STATE, /* with what is in it, its abilities, and the transitions from those */
            REMOVE_TRANSITION, /* all from `state` (or "*") to `subject`, on `event` if not NULL */
            REMOVE_ABILITY,    /* named `subject`, of `state`, or of all states if that is NULL */
            ENABLE_ABILITY,    /* likewise */
            DISABLE_ABILITY
        } kind;
        const char *state, *subject, *event;
        location where;
    } * edits;
    uint32_t edit_count;
    /* Its transitions are tried before the chart's own. A state whose name the chart has takes that
     * one's place and keeps its children, transitions and abilities. It has no root. */
    chart_spec added;
    /* Those of the behavior, of the patches compiled for it earlier, and then of this one. */
    const shape *variables;
} chart_patch;

/* The built form. States are numbered in document order, from the root at zero.
 *
 * A running chart has a seat for each state that can be active at one time. States that exclude
 * each other share seats, in such a way that the active ones always sit in document order, and the
 * descendants of each directly after it. Timed transitions share timers in the same way. */

typedef struct transition_def {
    const transition_spec *spec;
    uint32_t source;
    const uint32_t *targets, *joined; /* as many as the spec has */
    uint32_t timer;                   /* if it is timed */
    uint32_t cooldown;                /* if it has one: its place among the chart's */
    /* The innermost state that it neither leaves nor enters; NO_INDEX if it has no target. */
    uint32_t domain;
    /* The states that it enters, if they are few, each holds the next, and none has initial
     * actions. Otherwise they are worked out as it is taken. */
    uint32_t descent_length, descent_seat; /* of the first */
    const struct state_def *const *descent;
    bool recalls;  /* the domain depends on what a history holds */
    bool is_sure;  /* any signal of its topics enables it: no type, join, guard, cost or cooldown */
    bool is_inert; /* taking it involves nothing else: no action, cost, cooldown or used trigger */
} transition_def;

/* A rough set of topics, which lets a search pass over the states that have none of them. */
typedef uint64_t cue_set;

/* A state that has transitions for a topic. */
typedef struct topic_source {
    uint32_t state, seat;
    const transition_def *first;
} topic_source;

enum { FEW_SOURCES = 8 };

/* What transitions wait for: the name in a filter, or no event at all. An event is looked up once,
 * for the narrowest topic that it falls under, and from then on only numbers are compared. */
typedef struct chart_topic {
    const char *name;
    uint32_t length;
    uint32_t number;
    /* As "hit" is than "hit.head", and "*" than both; may be NULL. */
    const struct chart_topic *broader;
    /* These cover the broader ones too. The seats are those within the transitions' sources. */
    cue_set cues;
    uint32_t seat, seat_end;
    /* NULL unless they are few, none is inside another, their transitions cannot conflict and no
     * topic is broader. Then it is quicker to see which are active than to search from the active
     * states. A blank one ends them. */
    const topic_source *sources;
} chart_topic;

/* A topic and one of a state's transitions that waits for it, packed to sort in that order. */
typedef uint64_t reaction;

static inline reaction reaction_to(const chart_topic *awaited, uint32_t transition)
{
    return (uint64_t)awaited->number << 32 | transition;
}

typedef struct state_def {
    const char *name;
    const state_spec *spec;
    uint32_t index;
    uint32_t parent; /* NO_INDEX for the root */
    uint32_t end;    /* its descendants are the states after it and before this */
    uint32_t seat, seat_end;
    uint32_t next_seat; /* of the active state that follows it and its descendants */
    uint32_t depth;     /* zero for the root and its children */
    bool is_atomic, is_final, is_parallel, is_history;
    bool is_inert; /* entering and leaving it involve nothing else: no action, timer or body */
    uint32_t initial_count;
    const uint32_t *initial; /* a parallel state's regions; empty only for an atomic state */
    /* Of its transitions; with those of its ancestors; with those of its descendants too. */
    cue_set cues, outward_cues, family_cues;
    const transition_def *transitions;
    const reaction *reactions; /* sorted */
    uint32_t transition_count, reaction_count;
    /* Its histories, as a run of the chart's. For a history, the first is its own place there. */
    uint32_t first_history, history_count;
    uint32_t leaving; /* as in the spec, or NO_INDEX */
} state_def;

typedef struct ability_def {
    const ability_spec *spec;
    uint32_t state;
    bool is_disabled;
} ability_def;

struct chart_def {
    const chart_spec *spec;
    uint32_t index;            /* among the program's charts */
    const chart_def *original; /* what it is a patched form of; otherwise itself */
    uint64_t fingerprint;      /* of the patches that make it, in order; zero with none */
    const shape *variables;    /* of a patched form, if it needs more than its behavior has */
    const state_def *states;
    const ability_def *abilities;
    const uint32_t *histories;
    const routine *const *cooldowns; /* transitions with the same routine share one */
    uint32_t state_count, ability_count, history_count, cooldown_count, timer_count;
    bool hears_all;                     /* any event may matter, as to "*" or to an invoked chart */
    const chart_topic *eventless;       /* NULL if all transitions have events */
    const chart_topic *const *numbered; /* all topics */
    table topics;                       /* the others, by name */
    table by_name;                      /* the states */
};

/* The state of that name, or NO_INDEX. */
static inline uint32_t chart_find_state(const chart_def *self, const char *name)
{
    const state_def *found = imp_names_find(&self->by_name, name);
    return found ? (uint32_t)(found - self->states) : NO_INDEX;
}

/* Whether two states, perhaps of different forms of a chart, were made by the same text. */
static inline bool is_same_declaration(const state_spec *a, const state_spec *b)
{
    return a->where.file == b->where.file && a->where.line == b->where.line &&
           a->where.column == b->where.column && a->duration == b->duration &&
           (a->duration || strcmp(a->name, b->name) == 0);
}

/* Whether `inner` is a descendant of `outer`, which no state is of itself. */
static inline bool state_holds(const chart_def *self, uint32_t outer, uint32_t inner)
{
    return inner > outer && inner < self->states[outer].end;
}

/* The first and the last of some states. Start it as NO_STATES. */
typedef struct state_range {
    uint32_t first, last;
} state_range;

#define NO_STATES ((state_range){NO_INDEX, 0})

static inline void widen_range(state_range *self, uint32_t state)
{
    self->first = state < self->first ? state : self->first;
    self->last = state > self->last ? state : self->last;
}

/* The domain of a transition that leads to those states. */
uint32_t imp_domain_for(const chart_def *self, const transition_def *taken, state_range targets);

#endif
