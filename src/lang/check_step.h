/* What charts share with steps and their tests. */
#ifndef IMPEL_LANG_CHECK_STEP_H
#define IMPEL_LANG_CHECK_STEP_H

#include "lang/checker.h"

/* A routine that leaves milliseconds in R[0]; NULL for no node. */
const routine *imp_check_duration(checker *c, const expr_node *node);

/* With one space for whatever parts two tokens. It lies in the scratch arena. */
const char *imp_source_between(checker *c, const token *first, const token *last);

#endif
