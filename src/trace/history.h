/* Copies of the latest entries, from a RESTORE on. One thread at a time changes it, while another
 * may read what has been lent. */
#ifndef IMPEL_TRACE_HISTORY_H
#define IMPEL_TRACE_HISTORY_H

#include "trace/entry.h"

/* What its entry points at lies after it. */
typedef struct kept_entry {
    trace_entry entry;
    struct kept_entry *next;
    struct kept_entry *next_start;  /* of a RESTORE: the next such */
    struct kept_entry *next_spared; /* see `spared` */
    program *retired;               /* destroyed with it; no later entry needs that */
    impel_time clock;               /* as given when it was added */
    uint64_t number;
    size_t size;
} kept_entry;

/* Start one as `history h = {.allocator = a}`. */
typedef struct history {
    const impel_allocator *allocator;
    kept_entry *first, *last, *last_start;
    size_t size; /* in bytes, of those */
    uint64_t count;
    uint64_t last_lent; /* a number, or zero */
    kept_entry *spared; /* dropped, but the borrower may need them */
} history;

size_t imp_kept_size(const trace_entry *what);

/* The first must be a RESTORE. False if memory ran out. */
bool imp_history_add(history *self, const trace_entry *what, impel_time clock);

/* Drops the first RESTORE and all up to the next. */
void imp_history_shorten(history *self);

/* Frees everything, unless it is lent. */
void imp_history_clear(history *self);

/* Takes a program that the entries so far may need. False if it has no room for one. */
bool imp_history_adopt(history *self, program *retired);

/* Between these two, all from `first` to `last` as they are now can be read, but for the `next` of
 * the last. */
void imp_history_lend(history *self);
void imp_history_take_back(history *self);

#endif
