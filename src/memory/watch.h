/* Who reads what.
 *
 * Whatever can change has a list of watches: a WME, the WMEs of one type in one memory, a set of
 * variables, the clock. Testing a condition adds a watch to each list that it reads from. The first
 * change that it cares about wakes it and takes all its watches away, so further changes cost
 * nothing until it has been tested again. */
#ifndef IMPEL_MEMORY_WATCH_H
#define IMPEL_MEMORY_WATCH_H

#include "base/room.h"
#include "memory/store.h"

/* The low half is a slot_mask. The high half is free for the owner of the list to use. */
typedef uint64_t watch_mask;

#define WATCH_MEMBERS ((watch_mask)1 << 31)
#define WATCH_ALL (~(watch_mask)0)

struct watch {
    list_link link;
    list *watched; /* NULL once abandoned */
    watch_mask mask;
    watch_mask so_far; /* includes the masks of this and of all before it in the list */
    struct watcher *reader;
    struct watch *next; /* of the same reader */
};

typedef struct watcher {
    list_link link; /* in the store's `woken`; at other times the planner's to use */
    struct watch *watches;
    struct room *room; /* for those */
    bool is_woken;     /* it is in `woken` */
    bool is_attempt;   /* it is a memo's, and not the planner's */
} watcher;

void imp_watch(store *shared, watcher *reader, list *watches, watch_mask mask);

/* Takes away all of a watcher's watches. */
void imp_unwatch(store *shared, watcher *reader);

static inline void unwatch(store *shared, watcher *reader)
{
    if (reader->watches) {
        imp_unwatch(shared, reader);
    }
}

/* Wakes the watchers that care about `changed`, except `writer`, which may be NULL. The list is not
 * empty. */
void imp_wake_others(store *shared, list *watches, watch_mask changed, const watcher *writer);

static inline void wake_watchers(store *shared, list *watches, watch_mask changed)
{
    if (watches->first) {
        imp_wake_others(shared, watches, changed, NULL);
    }
}

/* Takes the next watcher off `woken`, or gives NULL. */
static inline watcher *take_woken(store *shared)
{
    watcher *taken = LIST_FIRST(&shared->woken, watcher, link);
    if (taken) {
        list_remove(&shared->woken, &taken->link);
        taken->is_woken = false;
    }
    return taken;
}

/* Empties a list that is about to be freed, without waking anyone. */
void imp_abandon_watches(list *watches);

#endif
