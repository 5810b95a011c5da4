/* From the description of a chart to the form that runs. */
#ifndef IMPEL_PROGRAM_CHART_BUILD_H
#define IMPEL_PROGRAM_CHART_BUILD_H

#include "program/chart.h"

typedef struct chart_problem {
    location where;
    const char *message; /* in the scratch arena */
    bool is_warning;
    /* If a name is no state's: that, and a table of the states by name, for a spelling hint. */
    const char *unknown;
    const table *known;
} chart_problem;

/* Either arena may jump or give NULL when memory runs out. They may be one and the same. */
typedef struct chart_builder {
    arena *kept, *scratch;
    bool warns; /* of states that cannot be reached */
    void (*report)(void *user, const chart_problem *problem);
    void *user;
} chart_builder;

/* Gives NULL once it has reported every error, or with none if memory ran out. The spec must last
 * as long as the result, whose `index` is the caller's to set. */
chart_def *imp_build_chart(const chart_builder *builder, const chart_spec *spec);

/* Likewise, for the form that a chart has after those patches, in that order. Its `variables` are
 * the largest shape that any of them has. */
chart_def *imp_patch_chart(const chart_builder *builder, const chart_def *original,
                           const chart_patch *const *patches, uint32_t patch_count);

#endif
