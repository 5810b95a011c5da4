/* Memos, by which a test that is asked again and again tries only the WMEs of its first pattern
 * that are not known to fail. Each WME that it has tried has a watcher of its own on all that the
 * attempt read, and a change there makes it a suspect again. */
#ifndef IMPEL_MEMORY_MEMO_H
#define IMPEL_MEMORY_MEMO_H

#include "memory/index.h"

/* It has a room for one watch, which is all that most need. */
typedef struct attempt {
    listing listing; /* in the memo's `suspects`, unless it is known to fail */
    watcher watcher;
    struct memo *memo;
} attempt;

/* For one pattern, one agent, one bucket and one set of inputs. */
typedef struct memo {
    list_link owner_link, bucket_link;
    memory *owner;
    bucket *bucket;
    const pattern *pattern;
    shortlist suspects; /* its watches are of those whose answer depends on any attempt */
    list_link *newest; /* the place of the youngest WME that it has tried; it has tried all older */
    uint32_t attempt_count;
    /* Keeping attempts costs more than a plain search, so a memo that does not pay takes a rest. */
    int64_t credit;
    uint32_t runs_to_rest;
    cell inputs[]; /* as they were for those attempts */
} memo;

/* As a search begins: the memo for it to use, or NULL if a plain search is better. */
memo *imp_memo_for(store *shared, memory *owner, bucket *searched, const pattern *sought,
                   const cell *inputs);

/* The next WME to try, with no watches; NULL if there is none. `failed` is the last, or NULL. */
attempt *imp_memo_next(store *shared, memo *self, attempt *failed);

/* For a watcher that `is_attempt`, once it is off the store's `woken`. */
void imp_memo_hear_wake(store *shared, watcher *woken);

void imp_memo_hear_change(listing *changed, slot_mask fields);
void imp_memo_hear_removal(store *shared, listing *removed);

void imp_mark_memos(store *shared, const memory *owner);
void imp_free_own_memos(store *shared, memory *owner);
void imp_free_memos_of(store *shared, bucket *searched);

#endif
