/* Which named behaviors have run in any test. Scenarios that load the same file share its count. */
#ifndef IMPEL_SCENARIO_COVERAGE_H
#define IMPEL_SCENARIO_COVERAGE_H

#include "lang/scratch.h"
#include "program/program.h"

typedef struct coverage {
    arena *memory;
    VEC(struct covered_file *) files;
} coverage;

/* Lists a program's behaviors, and follows a world that has loaded it. `scratch` must outlive the
 * world. */
void imp_watch_behaviors(coverage *self, arena *scratch, const program *source, impel_world *world);

void imp_report_coverage(const coverage *self, text *out);

#endif
