/* Which behaviors, states and transitions any test has reached. Scenarios that load the same file
 * share its count. */
#ifndef IMPEL_SCENARIO_COVERAGE_H
#define IMPEL_SCENARIO_COVERAGE_H

#include "lang/scratch.h"
#include "program/program.h"

typedef struct coverage {
    arena *memory;
    VEC(struct covered_file *) files;
    text name; /* of the transition that is being looked up */
} coverage;

/* Lists those of a program, and follows a world that has loaded it. `scratch` must outlive the
 * world. */
void imp_watch_coverage(coverage *self, arena *scratch, const program *source, impel_world *world);

void imp_report_coverage(const coverage *self, text *out);

#endif
