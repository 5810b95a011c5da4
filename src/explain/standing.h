/* How an agent stands between two ticks: what each step is doing or waiting for. */
#ifndef IMPEL_EXPLAIN_STANDING_H
#define IMPEL_EXPLAIN_STANDING_H

#include "plan/agent.h"

/* Appends the whole tree, or with a `goal` the parts under the steps of that name. If there are
 * none, it says which steps of the program would pursue it. */
void imp_explain_standing(text *out, agent *explained, const char *goal);

#endif
