/* What a chart does as it moves: SCXML's executable content and invocations. An `fsm behavior`
 * needs only ACTION_SCRIPT. */
#ifndef IMPEL_PROGRAM_CHART_ACTIONS_H
#define IMPEL_PROGRAM_CHART_ACTIONS_H

#include "program/program.h"

/* A piece of source in the chart's data model. In the `impel` model it has a routine, which sees
 * the variables of the chart's behavior; the comments below say what that does. */
typedef struct expression {
    const char *text;
    location where;
    const routine *code;
} expression;

/* An attribute and its `expr` twin, of which at most one is set. */
typedef struct text_value {
    const char *literal;
    const expression *computed; /* leaves a String in R[0] */
} text_value;

typedef struct event_field {
    const char *name;
    const expression *value; /* leaves a value of that kind in R[0] */
    value_kind kind;
    bool is_location;
} event_field;

/* The `namelist` and each <param>, or else a <content>. */
typedef struct event_content {
    const event_field *fields;
    uint32_t field_count;
    const char *literal;
    event_field computed; /* has no name; unused if its value is NULL */
} event_content;

typedef struct send_spec {
    text_value event, target, type, delay;
    const char *id;
    const expression *id_location; /* assigns the String in R[0] */
    event_content content;
} send_spec;

typedef struct action_list {
    const struct action *items;
    uint32_t count;
} action_list;

typedef enum action_kind {
    ACTION_BLOCK,   /* body */
    ACTION_SCRIPT,  /* value */
    ACTION_DATA,    /* place, and value, literal or neither; the routine of `place` does it all */
    ACTION_ASSIGN,  /* likewise */
    ACTION_RAISE,   /* name */
    ACTION_LOG,     /* name: the label; value, which leaves a String in R[0] */
    ACTION_IF,      /* body: a BRANCH for each part */
    ACTION_BRANCH,  /* value, a test, which is NULL for <else>; body */
    ACTION_FOREACH, /* value, place, counter, body. The routine of `value` copies the array and
                     * leaves its length in R[0]; that of `place` binds the item numbered R[0]. */
    ACTION_SEND,    /* send */
    ACTION_CANCEL   /* name: the id */
} action_kind;

typedef struct action {
    action_kind kind;
    location where;
    text_value name;
    const expression *value, *place, *counter;
    const char *literal; /* the element's children, or the file that `src` names */
    action_list body;
    const send_spec *send;
} action;

/* A chart that an <invoke> may start, since the agents read no files. */
typedef struct invocable {
    const char *key; /* its `src` as written, or its text as a `literal` has it */
    const chart_def *chart;
} invocable;

typedef struct invoke_spec {
    location where;
    text_value type, source;
    const expression *document; /* <content expr> */
    const char *id;
    const expression *id_location;
    bool forwards;
    event_content arguments;
    action_list finalize;
    bool copies_back; /* its <finalize> is empty: what the child sends updates the arguments */
    /* With neither a computed source nor `document`, there is one, or none if it has `body`. */
    const invocable *charts;
    uint32_t chart_count;
    const step_def *body; /* for the type "impel": as a state's */
} invoke_spec;

#endif
