/* A doubly linked list whose links lie inside its items. A zeroed one is empty. */
#ifndef IMPEL_BASE_LIST_H
#define IMPEL_BASE_LIST_H

#include "base/alloc.h"

typedef struct list_link {
    struct list_link *next; /* NULL in the last */
    struct list_link *prev; /* the first one's is the last, which keeps the head to one word */
} list_link;

typedef struct list {
    list_link *first;
} list;

static inline void *list_item(list_link *link, size_t offset)
{
    return link ? (char *)link - offset : NULL;
}

/* Each gives NULL where there is no item. */
#define LIST_ITEM(link, type, member) ((type *)list_item((link), offsetof(type, member)))
#define LIST_FIRST(items, type, member) LIST_ITEM((items)->first, type, member)
#define LIST_NEXT(item, type, member) LIST_ITEM((item)->member.next, type, member)

/* The body must leave `item` in the list. */
#define LIST_FOR_EACH(type, item, items, member)                \
    for (type * (item) = LIST_FIRST(items, type, member); item; \
         (item) = LIST_NEXT(item, type, member))

static inline list_link *list_last(const list *self)
{
    return self->first ? self->first->prev : NULL;
}

static inline list_link *list_before(const list *self, const list_link *link)
{
    return link == self->first ? NULL : link->prev;
}

/* Inserts `link` before `next`, or at the end if that is NULL. */
static inline void list_insert(list *self, list_link *next, list_link *link)
{
    link->next = next;
    if (!self->first) {
        link->prev = link;
        self->first = link;
        return;
    }
    list_link *follower = next ? next : self->first;
    link->prev = follower->prev;
    if (next == self->first) {
        self->first = link;
    } else {
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): no `prev` is NULL. */
        link->prev->next = link;
    }
    follower->prev = link;
}

static inline void list_append(list *self, list_link *link)
{
    list_insert(self, NULL, link);
}

static inline void list_remove(list *self, list_link *link)
{
    list_link *next = link->next;
    if (link == self->first) {
        self->first = next;
        if (next) {
            next->prev = link->prev;
        }
    } else {
        link->prev->next = next;
        (next ? next : self->first)->prev = link->prev;
    }
}

typedef uint64_t list_key(const list_link *link);

/* By rising key. One that is nearly sorted takes little more than a pass. */
void imp_list_sort(list *self, list_key *key);

#endif
