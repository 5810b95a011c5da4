#include "timers.h"

#include "kept_act.h"

typedef struct timer {
    kept_act kept;
    act_ending ending;
    impel_time due;
    uint64_t order; /* of starting: it breaks ties */
    bool in_heap;
    size_t place;
} timer;

static timer *timer_in_slot(const impel_timers *self, uint32_t slot)
{
    return (timer *)self->by_slot.bytes + slot;
}

static timer *timer_at(const impel_timers *self, size_t place)
{
    return timer_in_slot(self, ((const uint32_t *)self->heap.bytes)[place]);
}

static timer *timer_of(const impel_timers *self, impel_act_id id)
{
    if (id.slot >= self->by_slot.size / sizeof(timer)) {
        return NULL;
    }
    timer *found = timer_in_slot(self, id.slot);
    return found->kept.act.world && found->kept.act.id.generation == id.generation ? found : NULL;
}

static bool ends_before(const timer *a, const timer *b)
{
    return a->due != b->due ? a->due < b->due : a->order < b->order;
}

static void put(impel_timers *self, size_t place, timer *item)
{
    ((uint32_t *)self->heap.bytes)[place] = item->kept.act.id.slot;
    item->place = place;
}

/* Fills a hole in the heap with `item`, moving it up or down to where it belongs. */
static void settle(impel_timers *self, size_t hole, timer *item)
{
    while (hole > 0 && ends_before(item, timer_at(self, (hole - 1) / 2))) {
        put(self, hole, timer_at(self, (hole - 1) / 2));
        hole = (hole - 1) / 2;
    }
    for (size_t child = 2 * hole + 1; child < self->count; child = 2 * hole + 1) {
        if (child + 1 < self->count &&
            ends_before(timer_at(self, child + 1), timer_at(self, child))) {
            child++;
        }
        if (!ends_before(timer_at(self, child), item)) {
            break;
        }
        put(self, hole, timer_at(self, child));
        hole = child;
    }
    put(self, hole, item);
}

static void stop(impel_timers *self, timer *item)
{
    if (!item->in_heap) {
        return;
    }
    item->in_heap = false;
    timer *last = timer_at(self, --self->count);
    if (last != item) {
        settle(self, item->place, last);
    }
}

bool imp_timers_add(impel_timers *self, const impel_act *act, act_ending ending)
{
    if (!imp_part_reserve(&self->part, &self->by_slot, (size_t)act->id.slot + 1, sizeof(timer)) ||
        !imp_part_reserve(&self->part, &self->heap, self->count + 1, sizeof(uint32_t))) {
        return false;
    }
    timer *item = timer_in_slot(self, act->id.slot);
    stop(self, item); /* the game may have finished the slot's last act early */
    if (!imp_act_keep(&self->part, &item->kept, act)) {
        return false;
    }
    item->ending = ending;
    item->order = self->started++;
    return true;
}

bool imp_timers_adopt(impel_timers *self, const impel_act *act, const impel_timers *former,
                      impel_act_id former_id)
{
    const timer *original = timer_of(former, former_id);
    if (!original) {
        return false;
    }
    impel_act whole = *act;
    whole.args = original->kept.act.args;
    whole.arg_count = original->kept.act.arg_count;
    if (!imp_timers_add(self, &whole, original->ending)) {
        return false;
    }
    timer_in_slot(self, act->id.slot)->order = original->order;
    self->started = self->started > former->started ? self->started : former->started;
    imp_timers_set_due(self, act->id, original->in_heap ? original->due : IMPEL_NEVER);
    return true;
}

const impel_act *imp_timers_find(const impel_timers *self, impel_act_id id)
{
    const timer *found = timer_of(self, id);
    return found ? &found->kept.act : NULL;
}

void imp_timers_set_due(impel_timers *self, impel_act_id id, impel_time due)
{
    timer *item = timer_of(self, id);
    if (!item) {
        return;
    }
    stop(self, item);
    if (due != IMPEL_NEVER) {
        item->due = due;
        item->in_heap = true;
        settle(self, self->count++, item);
    }
}

/* The outcome is kept, so that the game is asked once even if finishing has to be tried again. */
static void ask_outcome(impel_timers *self, timer *item)
{
    impel_act act = item->kept.act;
    act_ending ending = item->ending;
    item->ending.complete = NULL;
    if (impel_act_is_running(act.world, act.id)) {
        impel_outcome outcome = ending.complete(&act, ending.user);
        timer *same = timer_of(self, act.id);
        if (same) {
            same->ending.outcome = outcome;
        }
    }
}

static impel_status finish(impel_timers *self, timer *item)
{
    const impel_act *act = &item->kept.act;
    impel_status status = IMPEL_OK;
    if (item->ending.outcome == IMPEL_SUCCESS) {
        status = imp_act_succeed(&self->part, &self->scratch, act);
    } else if (item->ending.outcome != IMPEL_RUNNING) {
        status = impel_act_finish(act->world, act->id, IMPEL_FAILURE, NULL);
    }
    if (status == IMPEL_OK) {
        stop(self, item);
    }
    return status;
}

impel_status impel_timers_update(impel_timers *timers)
{
    if (!timers) {
        return IMPEL_INVALID;
    }
    impel_time now = impel_now(timers->part.world);
    impel_status status = IMPEL_OK;
    /* A callback may unbind the actuators, and then this call is the only holder. */
    imp_part_hold(&timers->part);
    while (status == IMPEL_OK && timers->part.holders > 1 && timers->count > 0 &&
           timer_at(timers, 0)->due <= now) {
        timer *first = timer_at(timers, 0);
        if (first->ending.complete) {
            ask_outcome(timers, first);
        } else {
            status = finish(timers, first);
        }
    }
    imp_part_release(timers);
    return status;
}

void imp_timers_clear(void *self)
{
    impel_timers *timers = self;
    timer *items = timers->by_slot.bytes;
    for (size_t i = 0; i < timers->by_slot.size / sizeof *items; i++) {
        imp_part_free(self, items[i].kept.storage.bytes, items[i].kept.storage.size);
    }
    imp_part_free(self, items, timers->by_slot.size);
    imp_part_free(self, timers->heap.bytes, timers->heap.size);
    imp_part_free(self, timers->scratch.bytes, timers->scratch.size);
}
