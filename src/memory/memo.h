/* Memos, by which a test that is asked again and again tries only the WMEs of its first pattern
 * that are not known to fail. Each WME that it has tried has a watcher of its own on all that the
 * attempt read, and a change there makes it a suspect again. */
#ifndef IMPEL_MEMORY_MEMO_H
#define IMPEL_MEMORY_MEMO_H

#include "base/rank_set.h"
#include "memory/index.h"

/* It has a room for one watch, which is all that most need. */
typedef struct attempt {
    listing listing;
    entry *entry;
    wme *wme;
    struct memo *memo;
    size_t rank; /* among the memo's attempts */
    watcher watcher;
} attempt;

/* For one pattern, one agent, one bucket and one set of inputs. */
typedef struct memo {
    list_link owner_link, bucket_link;
    memory *owner;
    bucket *bucket;
    const pattern *pattern;
    list watches;            /* of those whose answer depends on any attempt */
    VEC(attempt *) attempts; /* oldest first; NULL where a WME has left */
    rank_set suspects;       /* the ranks of those that are not known to fail */
    list_link *newest; /* the place of the youngest WME that it has tried; it has tried all older */
    uint32_t attempt_count, suspect_count;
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

static inline void suspect_again(const attempt *self)
{
    self->memo->suspect_count += !rank_set_has(&self->memo->suspects, self->rank);
    rank_set_add(&self->memo->suspects, self->rank);
}

/* For a watcher that `is_attempt`, once it is off the store's `woken`. */
static inline void memo_hear_wake(store *shared, watcher *woken)
{
    const attempt *self = CONTAINER_OF(woken, attempt, watcher);
    suspect_again(self);
    wake_watchers(shared, &self->memo->watches, WATCH_ALL);
}

/* Those who depend on the memo watch its bucket too. */
static inline void memo_hear_change(const attempt *changed, slot_mask fields)
{
    if (fields & changed->memo->pattern->reads) {
        suspect_again(changed);
    }
}

void imp_memo_hear_removal(store *shared, attempt *removed);

void imp_mark_memos(store *shared, const memory *owner);
void imp_free_own_memos(store *shared, memory *owner);
void imp_free_memos_of(store *shared, bucket *searched);

#endif
