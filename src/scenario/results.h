/* The results of scenarios whose tests have run. */
#ifndef IMPEL_SCENARIO_RESULTS_H
#define IMPEL_SCENARIO_RESULTS_H

#include "scenario/scenario.h"

typedef struct score {
    size_t passed, failed; /* tests */
    size_t malformed;      /* files */
} score;

score imp_score(const scenario *files, size_t count);

/* A suite for each file. A malformed one has a single test, in error. */
void imp_write_junit(text *out, const scenario *files, size_t count);

#endif
