#include "base/timers.h"

static struct deadline *at(const timers *self, size_t position)
{
    return &self->heap.items[position - 1];
}

static void put(timers *self, size_t position, struct deadline entry)
{
    *at(self, position) = entry;
    entry.timer->position = (uint32_t)position;
}

/* Fills the hole at `position` with `entry`, moving others until the heap is in order. */
static void settle(timers *self, size_t position, struct deadline entry)
{
    for (; position > 1 && entry.time < at(self, position / 2)->time; position /= 2) {
        put(self, position, *at(self, position / 2));
    }
    for (size_t child = position * 2; child <= self->heap.count; child = position * 2) {
        if (child < self->heap.count && at(self, child + 1)->time < at(self, child)->time) {
            child++;
        }
        if (entry.time <= at(self, child)->time) {
            break;
        }
        put(self, position, *at(self, child));
        position = child;
    }
    put(self, position, entry);
}

bool imp_timer_set(timers *self, const impel_allocator *allocator, timer *item, impel_time time)
{
    struct deadline entry = {time, item};
    if (item->position == 0) {
        if (!VEC_RESERVE_SNUGLY(allocator, &self->heap, self->heap.count + 1)) {
            return false;
        }
        item->position = (uint32_t)++self->heap.count;
    }
    settle(self, item->position, entry);
    return true;
}

void imp_timer_cancel(timers *self, timer *item)
{
    size_t position = item->position;
    if (position == 0) {
        return;
    }
    item->position = 0;
    struct deadline last = self->heap.items[--self->heap.count];
    if (position <= self->heap.count) {
        settle(self, position, last);
    }
}

impel_time imp_timers_next(const timers *self)
{
    return self->heap.count ? at(self, 1)->time : IMPEL_NEVER;
}

timer *imp_timers_pop(timers *self, impel_time now)
{
    if (self->heap.count == 0 || at(self, 1)->time > now) {
        return NULL;
    }
    timer *due = at(self, 1)->timer;
    imp_timer_cancel(self, due);
    return due;
}
