/* A scenario file, checked against its program and ready to run. */
#ifndef IMPEL_SCENARIO_SCENARIO_H
#define IMPEL_SCENARIO_SCENARIO_H

#include "lang/scratch.h"
#include "program/program.h"

#include <impel/impel.h>

enum { SCENARIO_VERSION = 1, DEFAULT_INTERVAL = IMPEL_MS(16) };

/* A group that a test creates. */
typedef struct troupe {
    const char *name;
    uint32_t disbanded_on; /* while the test is read: a line, or zero */
    impel_group_id id;     /* while it runs */
} troupe;

/* A patch that a test applies. */
typedef struct amendment {
    const char *name; /* may be NULL */
    impel_source source;
    const entity_def *entity; /* NULL if it is for one agent */
    bool is_in_force;         /* while the test is read */
    impel_patch_id id;        /* while it runs */
} amendment;

/* An agent that a test spawns. */
typedef struct actor {
    const char *name;
    const entity_def *entity;
    uint32_t destroyed_on; /* while the test is read: a line, or zero */
    troupe *group;         /* likewise: the one that it is in, or NULL */
    impel_agent_id id;     /* while it runs */
} actor;

typedef enum relation { EQUAL, UNEQUAL, LESS, AT_MOST, GREATER, AT_LEAST } relation;

typedef VEC(struct term) term_list;

/* One slot's value, to give or to test for. A struct is a term for each value in it. */
typedef struct term {
    uint32_t slot;
    const char *name; /* of a field or a variable */
    relation relation;
    impel_value value;
    const actor *agent;  /* stands for the value of a BehavingEntity other than null */
    const type_def *wme; /* stands for any WME of that type that has these fields */
    term_list fields;
} term;

/* One overload of an act or a goal, with the arguments that were written for it. */
typedef struct call {
    const char *name;
    const shape *parameters;
    const act_def *act; /* or a function; NULL for a goal or an event */
    term_list arguments;
    unsigned conversions; /* the arguments that were written as another type */
} call;

typedef VEC(call) call_list;

/* A number of ticks, or else a length of time. */
typedef struct time_span {
    int64_t ticks;
    impel_time time;
} time_span;

static inline bool span_is_empty(time_span self)
{
    return self.ticks == 0 && self.time == 0;
}

typedef enum occurrence_kind {
    OCCURRED_ACT,
    OCCURRED_ABORT,
    OCCURRED_GOAL_END,
    OCCURRED_ENTRY,
    OCCURRED_EXIT,
    OCCURRED_IGNORED,
    OCCURRED_PRINT,
    OCCURRED_LOG,
    OCCURRED_FAULT,
    OCCURRED_NOTICE
} occurrence_kind;

/* Something that an agent did. */
typedef struct occurrence {
    occurrence_kind kind;
    const actor *agent;
    const char *words;  /* the name of the act, goal, state or event, or else the message */
    const char *detail; /* may be NULL: why a goal was refused, or what caused a change of state */
    const act_def *act;
    const impel_value *arguments;
    impel_outcome outcome; /* of a goal */
    bool is_ability;       /* likewise */
    uint64_t tick;
    impel_time time;
    const struct order *cause; /* the line that ran its tick */
    const struct order *taker; /* the `expect` that took it, or NULL */
} occurrence;

struct stage;

/* One line of a test. Each verb uses the fields that it needs. */
typedef struct order {
    const struct verb *verb;
    uint32_t line;
    const char *text;
    actor *agent;

    const char *words; /* a name, a reason, or a message */
    bool words_are_partial;
    const char *detail; /* a signal's text, a role, or what a refusal must contain */
    bool starts_goal, is_invocation;
    troupe *group;
    amendment *patch;
    VEC(const char *) states;
    const type_def *type;
    const char *memory; /* NULL for the agent's own */
    term_list terms;    /* fields, variables or a result */
    call_list calls;
    time_span span;
    int64_t number; /* a seed, a priority, an impel_outcome or an impel_node_state */

    /* `expect` and `forbid` look for an occurrence of a kind, or else test a state. `holds` says
     * what it found instead in `seen`, unless that is NULL. */
    occurrence_kind kind;
    bool (*matches)(const struct stage *, const struct order *, const occurrence *);
    bool (*holds)(struct stage *, const struct order *, text *seen);
} order;

typedef struct test_case {
    const char *name;
    uint32_t line;
    VEC(order *) orders; /* those of the set-up first */
    VEC(actor *) cast;
    VEC(troupe *) groups;
    VEC(amendment *) patches;
    VEC(const char *) instant_actuators;
    bool expects_something; /* apart from the set-up */
    const char *trace;      /* the path to record it at, or NULL */
    bool is_recorded;
    const char *failure; /* once it has run; NULL if it passed */
} test_case;

typedef struct scenario {
    const char *path;
    const char *errors; /* ready to show; NULL if it can run */
    VEC(impel_source) sources;
    VEC(source_file) opened; /* each file as it was read */
    program *program;
    VEC(test_case *) tests;
} scenario;

typedef VEC(const char *) path_list;

/* Reads and checks a file, compiles its program, and adds each file that it opens to `inputs`. All
 * but the program, which is the caller's, lies in `memory`. */
scenario imp_read_scenario(arena *memory, const char *path, path_list *inputs);

/* By whatever path or link. */
bool imp_is_input(const char *path, const path_list *inputs);

#endif
