/* Counts the work of a planner's agents into a ledger. */
#ifndef IMPEL_EXPLAIN_METER_H
#define IMPEL_EXPLAIN_METER_H

#include "explain/ledger.h"
#include "plan/observer.h"

typedef struct meter {
    observer observer;
    planner *observed;
    ledger ledger;
    instruction probes[LIMIT_CODE + 1];
} meter;

/* For a zeroed one, which cannot be moved afterwards. */
void imp_meter_attach(meter *self, planner *observed, const impel_allocator *allocator);

/* Frees its ledger too. */
void imp_meter_detach(meter *self);

#endif
