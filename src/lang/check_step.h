/* What charts share with steps. */
#ifndef IMPEL_LANG_CHECK_STEP_H
#define IMPEL_LANG_CHECK_STEP_H

#include "lang/checker.h"

/* A routine that leaves milliseconds in R[0]; NULL for no node. */
const routine *imp_check_duration(checker *c, const expr_node *node);

#endif
