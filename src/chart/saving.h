/* A running chart's part of a save: states by name, and nothing that can be worked out. */
#ifndef IMPEL_CHART_SAVING_H
#define IMPEL_CHART_SAVING_H

#include "archive/archive.h"
#include "chart/chart.h"

/* These two write into a map that the caller has opened. */
void imp_save_event(saver *self, const queued_event *saved);
void imp_save_chart(saver *self, const chart *saved);

/* False if its type is no longer declared. */
bool imp_load_event(loader *self, const datum *saved, queued_event *into);

/* The form of the same chart as `def` whose fingerprint is under "form"; NULL if none is built. */
const chart_def *imp_load_form(loader *self, const datum *saved, const chart_def *def);

/* Runs none of the chart's code. One that was saved in another form than `def` is about to change
 * to it; if the program no longer has that other, this gives NULL. */
chart *imp_load_chart(loader *self, const datum *saved, const chart_def *def, chart_host *host);

/* The body that the chart is pursuing under a token, or NULL. */
const step_def *imp_chart_body(const chart *self, uint64_t token);

/* For a chart that was at rest: tests, watched, the guards that it was waiting on. Changes nothing.
 * False if it would not stay at rest. */
bool imp_chart_watch_again(chart *self, chart_host *host);

#endif
