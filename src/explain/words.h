/* How explanations name things. Each function appends to a text. */
#ifndef IMPEL_EXPLAIN_WORDS_H
#define IMPEL_EXPLAIN_WORDS_H

#include "chart/chart.h"
#include "plan/tree.h"

/* "guard.abl:12" */
void imp_say_place(text *out, const agent *owner, location where);

/* "goal patrol (guard.abl:12)" */
void imp_say_step(text *out, const agent *owner, const step *said);

/* "behavior patrol (guard.abl:30, specificity 2)" */
void imp_say_behavior(text *out, const agent *owner, const behavior_def *said);

/* "Bob, Medic, Medic" */
void imp_say_team(text *out, const program *source, const behavior_def *joint);

/* The agent's role; or, for NULL, words for one that is gone. */
void imp_say_agent(text *out, const agent *said);

/* "Idle -> Walk on go". A `source` of NULL is the one that was written, which may be "*". */
void imp_say_row(text *out, const char *source, const transition_spec *said);

/* "event Hit(3)" */
void imp_say_event(text *out, const queued_event *said);

/* As in source: a String has quotes, and is cut short if it is long. */
void imp_say_value(text *out, value_kind kind, cell value);

/* "(3, "north")" */
void imp_say_values(text *out, const shape *layout, const cell *values);

/* The items of a test, in braces. */
void imp_say_test(text *out, const agent *owner, const routine *test);

/* "1500 ms", with a fraction only if there is one. */
void imp_say_time(text *out, impel_time time);

#endif
