/* Applying a change follows a chain of pointers, each of which may have to be waited for. So as one
 * batch of changes is applied, the chains of the next few batches are each followed one link
 * further. Asking for a batch's links together lets the waits overlap. It changes nothing. */
#ifndef IMPEL_CORE_LOOKAHEAD_H
#define IMPEL_CORE_LOOKAHEAD_H

#include "core/core.h"

enum { SIGHTED_AT_ONCE = 6, BATCHES_IN_SIGHT = 5 };

/* Of IN_PUT and IN_REMOVE records. */
typedef struct sightings {
    const in_wmes *changes[SIGHTED_AT_ONCE];
    memory *memories[SIGHTED_AT_ONCE]; /* NULL for one that is gone */
    struct sighted_key {
        const key_table *table;
        uint64_t code;
    } keys[SIGHTED_AT_ONCE];
    size_t change_count, memory_count, key_count;
} sightings;

typedef struct lookout {
    payload unseen;
    size_t rounds;
    size_t countdown; /* changes to be applied before the next round */
    sightings batches[BATCHES_IN_SIGHT];
} lookout;

void imp_lookout_init(lookout *self, payload records);
void imp_look_ahead(lookout *self, const core *changed);

/* Before each IN_PUT and IN_REMOVE is applied. */
static inline void look_ahead(lookout *self, const core *changed)
{
    if (self->countdown-- == 0) {
        imp_look_ahead(self, changed);
    }
}

/* A report's chain is short: a memory's first bucket, and its WME. These are the reports whose
 * links are the next to be asked for. */
typedef struct report_lookout {
    payload for_bucket, for_wme;
} report_lookout;

static inline report_lookout look_out_for_reports(payload records)
{
    enum { AHEAD = 16 };
    payload nearer = skip_records(records, IN_REPORT, AHEAD);
    return (report_lookout){skip_records(nearer, IN_REPORT, AHEAD), nearer};
}

/* NULL if no report is next, or if it is not to an agent's memory. */
static inline const memory *take_reported(payload *unseen, const core *changed)
{
    const in_wmes *report = (const in_wmes *)take_record_of(unseen, IN_REPORT);
    return report ? slots_find(&changed->planner.store.owned, report->memory) : NULL;
}

/* Before each IN_REPORT is applied. */
static inline void look_ahead_at_reports(report_lookout *self, const core *changed)
{
    const memory *told = take_reported(&self->for_bucket, changed);
    if (told) {
        prefetch_bytes(&told->first_bucket.watches, sizeof(bucket) - offsetof(bucket, watches));
    }
    told = take_reported(&self->for_wme, changed);
    if (told) {
        prefetch_wme(told->first_bucket.oldest);
    }
}

/* After a record that may have freed a memory. */
void imp_forget_sightings(lookout *self);

#endif
