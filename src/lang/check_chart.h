/* What the rest of the checker needs of charts. */
#ifndef IMPEL_LANG_CHECK_CHART_H
#define IMPEL_LANG_CHECK_CHART_H

#include "lang/chart_syntax.h"
#include "lang/checker.h"

/* Gives an `fsm behavior` its chart, with the behavior's variables in scope. */
void imp_check_chart(checker *c, const behavior_node *node, behavior_def *out);

/* Builds a chart, reports its problems, and adds it to the program. The spec lies in the program's
 * arena. NULL after an error. */
const chart_def *imp_define_chart(checker *c, const chart_spec *spec);

/* A program that is checked again for a patch keeps the numbers of its Strings and memories. */
void imp_resume_pools(checker *c);

#endif
