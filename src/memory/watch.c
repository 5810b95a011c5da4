#include "memory/watch.h"

typedef struct watch watch;

void imp_watch(store *shared, watcher *reader, list *watches, watch_mask mask)
{
    /* One watcher is tested at a time, so if it has a watch here, that is nearly always the last.
     */
    watch *last = LIST_ITEM(list_last(watches), watch, link);
    if (last && last->reader == reader) {
        last->mask |= mask;
        last->so_far |= mask;
        return;
    }
    watch *added = room_take(reader->room, &shared->pool, sizeof *added);
    *added = (watch){.watched = watches,
                     .mask = mask,
                     .so_far = last ? last->so_far | mask : mask,
                     .reader = reader,
                     .next = reader->watches};
    reader->watches = added;
    list_append(watches, &added->link);
}

static inline void drop_watches(store *shared, watcher *reader)
{
    while (reader->watches) {
        watch *dropped = reader->watches;
        reader->watches = dropped->next;
        if (dropped->watched) {
            list_remove(dropped->watched, &dropped->link);
        }
        room_give(reader->room, &shared->pool, dropped, sizeof *dropped);
    }
}

void imp_unwatch(store *shared, watcher *reader)
{
    drop_watches(shared, reader);
}

static inline void wake(store *shared, watcher *reader)
{
    drop_watches(shared, reader);
    reader->is_woken = true;
    list_append(&shared->woken, &reader->link);
}

/* A watcher that is woken watches again at the end of the list, so those that a field's changes do
 * not concern gather at its start. They are passed over unseen. */
OUT_OF_LINE static void wake_among_several(store *shared, list *watches, watch_mask changed,
                                           const watcher *writer)
{
    watch *next = NULL;
    watch *before = LIST_ITEM(list_last(watches), watch, link);
    while (before && (before->so_far & changed)) {
        next = before;
        before = LIST_ITEM(list_before(watches, &before->link), watch, link);
    }
    watch_mask so_far = before ? before->so_far : 0;
    while (next) {
        watch *each = next;
        watcher *reader = each->reader;
        next = LIST_NEXT(each, watch, link);
        if (!(each->mask & changed) || reader == writer) {
            each->so_far = so_far |= each->mask;
            continue;
        }
        while (next && next->reader == reader) {
            next = LIST_NEXT(next, watch, link);
        }
        wake(shared, reader);
    }
}

void imp_wake_others(store *shared, list *watches, watch_mask changed, const watcher *writer)
{
    const watch *first = CONTAINER_OF(watches->first, watch, link);
    if (first->link.next) {
        wake_among_several(shared, watches, changed, writer);
    } else if (first->mask & changed && first->reader != writer) {
        wake(shared, first->reader);
    }
}

void imp_abandon_watches(list *watches)
{
    LIST_FOR_EACH (watch, each, watches, link) {
        each->watched = NULL;
    }
    watches->first = NULL;
}
