/* What the steps of building a chart share. While they run, both arenas jump on failure. */
#ifndef IMPEL_PROGRAM_CHART_SITE_H
#define IMPEL_PROGRAM_CHART_SITE_H

#include "program/chart_build.h"

typedef struct chart_site {
    const chart_builder *builder;
    arena *kept, *scratch;
    bool has_erred;

    const chart_spec *spec;
    chart_def *def;
    state_def *states;
} chart_site;

/* Gives what `work` gives, or ends as the builder's arenas would have if memory runs out. */
chart_def *imp_open_site(const chart_builder *builder,
                         chart_def *(*work)(chart_site *site, const void *user), const void *user);

void imp_site_error(chart_site *self, location where, const char *format, ...) PRINTF_LIKE(3, 4);
void imp_site_warning(chart_site *self, location where, const char *format, ...) PRINTF_LIKE(3, 4);

/* The item of that name in `known`. If there is none, that is reported. */
void *imp_site_find(chart_site *self, const table *known, state_ref wanted);

/* The states of those names. NULL, and reported, if one is unknown. */
const uint32_t *imp_site_resolve(chart_site *self, state_refs names);

/* Reports states that cannot all be active at once. `also` is one more of them, or NO_INDEX. */
void imp_site_check_together(chart_site *self, state_refs names, const uint32_t *states,
                             uint32_t also);

/* The steps, in order. The first gives false if the rest cannot follow. */
bool imp_build_states(chart_site *self);
void imp_build_transitions(chart_site *self);
void imp_build_topics(chart_site *self);
void imp_warn_of_unreached(chart_site *self);

#endif
