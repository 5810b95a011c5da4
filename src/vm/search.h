/* How a pattern finds the WMEs to try, in a bucket that is too large to scan lightly. Whichever way
 * it takes, it meets the same matches in the same order. Private to the interpreter. */
#ifndef IMPEL_VM_SEARCH_H
#define IMPEL_VM_SEARCH_H

#include "vm/vm.h"

/* Points a pattern's two registers at a place: the link after it, and its WME. False, for NULL, at
 * the end of its list. */
static inline bool move_cursor(cell *cursor, list_link *link)
{
    if (link) {
        cursor[0].ref = link->next;
        cursor[1] = ref_cell(CONTAINER_OF(link, place, link)->wme);
    }
    return link != NULL;
}

/* Likewise at the oldest of a bucket. */
static inline bool begin_scan(cell *cursor, const bucket *scanned)
{
    cursor[0].ref = scanned->count > 1 ? scanned->places.first->next : NULL;
    cursor[1] = ref_cell(scanned->oldest);
    return scanned->count > 0;
}

/* Likewise at the first WME to try. Puts the run's watch on what that depends on. */
bool imp_search_bucket(vm *self, const pattern *sought, bucket *searched, cell *cursor);

/* For a run that is in an attempt, which has failed: likewise at the next. */
bool imp_next_attempt(vm *self, cell *cursor);

/* The run's reads are its own reader's again. */
static inline void leave_attempt(vm *self)
{
    self->reader = self->asker;
    self->attempt = NULL;
}

#endif
