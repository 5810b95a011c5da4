/* How a pattern finds the WMEs to try, in a bucket that is too large to scan lightly. Whichever way
 * it takes, it meets the same matches in the same order. Private to the interpreter. */
#ifndef IMPEL_VM_SEARCH_H
#define IMPEL_VM_SEARCH_H

#include "vm/vm.h"

/* The link of the first WME's place, or NULL. Puts the run's watch on what it depends on. */
list_link *imp_search_bucket(vm *self, const pattern *sought, bucket *searched);

/* For a run that is in an attempt, which has failed: likewise for the next. */
list_link *imp_next_attempt(vm *self);

/* The run's reads are its own reader's again. */
static inline void leave_attempt(vm *self)
{
    self->reader = self->asker;
    self->attempt = NULL;
}

#endif
