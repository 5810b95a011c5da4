/* One line for each happening in the decision cycle. */
#ifndef IMPEL_EXPLAIN_NARRATION_H
#define IMPEL_EXPLAIN_NARRATION_H

#include "plan/observer.h"

/* Appends the line, without its end; or nothing, if the happening goes without saying. */
void imp_narrate(text *out, const happening *what);

#endif
