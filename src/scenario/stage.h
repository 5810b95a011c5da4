/* One run of one test: a fresh world, and a stand-in for its game. */
#ifndef IMPEL_SCENARIO_STAGE_H
#define IMPEL_SCENARIO_STAGE_H

#include "scenario/coverage.h"
#include "scenario/scenario.h"

typedef struct running_act {
    impel_act_id id;
    const occurrence *start;
    const order *rule; /* the `auto` that will finish it, or NULL */
    impel_time time_left;
} running_act;

typedef struct act_rule {
    const order *line;
    bool is_auto; /* or else `manual` */
} act_rule;

typedef struct answer {
    const order *line;
    const impel_value *values;
} answer;

typedef struct started_goal {
    impel_goal_id id;
    const order *start;
    bool is_ending; /* it has ended or been cancelled */
} started_goal;

/* Where a failure is to be explained. */
typedef struct moment {
    const actor *agent; /* NULL if there is nothing to explain */
    uint64_t tick;
} moment;

typedef struct stage {
    arena *memory;
    const scenario *file;
    const test_case *test;
    impel_world *world;
    const order *line; /* the one that is running */

    impel_time interval;
    uint64_t tick_count, tick_limit;
    bool is_settled; /* nothing has changed since the last tick */

    /* Claims see the occurrences from `first_in_view` on, and `expect` those from `next`. */
    VEC(occurrence *) history;
    size_t first_in_view, next, first_of_last_tick, first_of_next_tick;
    uint64_t first_tick_in_view;
    bool is_deaf; /* the history is full, or the test is over */

    VEC(running_act) acts; /* oldest first */
    VEC(act_rule) rules;
    VEC(answer) answers;
    VEC(started_goal) goals;

    text failure;
    moment blamed;
} stage;

/* NULL if the test passes. Otherwise what went wrong and why, in `memory`. Says whether it
 * `is_recorded`, and on standard error why not. */
const char *imp_run_test(arena *memory, const scenario *file, test_case *test, coverage *covered);

/* Starts the report of a failure with the line, for the caller to go on. */
text *imp_begin_failure(stage *self, const order *line);

/* Fails the test unless the call succeeded. */
bool imp_succeeded(stage *self, impel_status status);

/* Fails the test unless the call failed with that status, and a message that has the line's
 * `detail` in it. */
bool imp_was_refused(stage *self, impel_status status, impel_status refusal);

/* Runs the next tick of a span, and takes it off. */
bool imp_tick_off(stage *self, time_span *left);

#endif
