/* How explanations name things. Each function appends to a text. */
#ifndef IMPEL_EXPLAIN_WORDS_H
#define IMPEL_EXPLAIN_WORDS_H

#include "plan/tree.h"

/* "guard.abl:12" */
void imp_say_place(text *out, const agent *owner, location where);

/* "goal patrol (guard.abl:12)" */
void imp_say_step(text *out, const agent *owner, const step *said);

/* "behavior patrol (guard.abl:30, specificity 2)" */
void imp_say_behavior(text *out, const agent *owner, const behavior_def *said);

/* As in source: a String has quotes, and is cut short if it is long. */
void imp_say_value(text *out, value_kind kind, cell value);

/* "(3, "north")" */
void imp_say_values(text *out, const shape *layout, const cell *values);

/* The items of a test, in braces. */
void imp_say_test(text *out, const agent *owner, const routine *test);

/* "1500 ms", with a fraction only if there is one. */
void imp_say_time(text *out, impel_time time);

#endif
