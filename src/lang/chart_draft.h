/* A chart or a patch whose code is compiled, but which is not yet flat: where a transformation's
 * state goes, and what it is called, depend on the form that a patch meets. */
#ifndef IMPEL_LANG_CHART_DRAFT_H
#define IMPEL_LANG_CHART_DRAFT_H

#include "lang/diagnostics.h"
#include "program/chart_build.h"

/* A row, for one of its sources. */
typedef struct row_draft {
    transition_spec spec;
    const struct transformation *via; /* NULL unless it takes time */
} row_draft;

typedef struct draft_lists {
    VEC(row_draft) rows;
    VEC(ability_spec) abilities;
} draft_lists;

/* Whatever would name its state is left empty. */
typedef struct transformation {
    state_spec state;
    draft_lists contents;
    transition_spec arrival;
} transformation;

typedef struct state_draft {
    state_spec spec;
    bool is_implied; /* by a row, so that it is added only if the chart lacks it */
} state_draft;

typedef struct chart_draft {
    VEC(state_draft) states;
    draft_lists contents;
    VEC(struct chart_edit) edits;
    VEC(state_ref) extended; /* by `in` */
} chart_draft;

/* As a patch of `before`, which is NULL for a whole chart. It may report errors. */
chart_patch imp_flatten_draft(diagnostics *log, arena *kept, const chart_draft *draft,
                              const chart_def *before);

/* A chart_builder's `report`, with a log for its `user`. It adds spelling hints. */
void imp_log_chart_problem(void *user, const chart_problem *problem);
chart_builder imp_chart_builder(diagnostics *log, arena *kept);

/* Gives it its index, and notes whether it takes signals. The program's arena must jump. */
void imp_add_chart(program *self, chart_def *added);

#endif
