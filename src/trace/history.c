#include "trace/history.h"

size_t imp_kept_size(const trace_entry *what)
{
    size_t size = sizeof(kept_entry) + what->program_count * sizeof *what->programs;
    for (size_t i = 0; i < PART_COUNT; i++) {
        size += part_size(what->parts[i]);
    }
    return size;
}

/* Records are aligned, since the one part that is of any size comes last. */
static void copy_contents(kept_entry *self)
{
    trace_entry *what = &self->entry;
    char *room = (char *)(self + 1);
    if (what->program_count > 0) {
        size_t size = what->program_count * sizeof *what->programs;
        what->programs = memcpy(room, what->programs, size);
        room += size;
    }
    for (payload *part = what->parts; part < what->parts + PART_COUNT; part++) {
        size_t size = part_size(*part);
        if (size > 0) {
            memcpy(room, part->at, size);
        }
        *part = (payload){room, room + size};
        room += size;
    }
}

bool imp_history_add(history *self, const trace_entry *what, impel_time clock)
{
    size_t size = imp_kept_size(what);
    kept_entry *added = self->allocator->reallocate(self->allocator->user, NULL, 0, size);
    if (!added) {
        return false;
    }
    *added = (kept_entry){.entry = *what, .clock = clock, .number = ++self->count, .size = size};
    copy_contents(added);
    *(self->last ? &self->last->next : &self->first) = added;
    self->last = added;
    self->size += size;
    if (what->kind == LINE_RESTORE) {
        if (self->last_start) {
            self->last_start->next_start = added;
        }
        self->last_start = added;
    }
    return true;
}

static void release(history *self, kept_entry *dropped)
{
    if (self->last_lent && (dropped->number <= self->last_lent || dropped->retired)) {
        dropped->next_spared = self->spared;
        self->spared = dropped;
        return;
    }
    if (dropped->retired) {
        imp_program_destroy(dropped->retired);
    }
    imp_free(self->allocator, dropped, dropped->size);
}

void imp_history_shorten(history *self)
{
    const kept_entry *start = self->first->next_start;
    while (self->first != start) {
        kept_entry *dropped = self->first;
        self->first = dropped->next;
        self->size -= dropped->size;
        release(self, dropped);
    }
    if (!start) {
        self->last = self->last_start = NULL;
    }
}

void imp_history_clear(history *self)
{
    while (self->first) {
        imp_history_shorten(self);
    }
}

bool imp_history_adopt(history *self, program *retired)
{
    bool has_room = self->last && !self->last->retired;
    if (has_room) {
        self->last->retired = retired;
    }
    return has_room;
}

void imp_history_lend(history *self)
{
    self->last_lent = self->count;
}

void imp_history_take_back(history *self)
{
    self->last_lent = 0;
    while (self->spared) {
        kept_entry *dropped = self->spared;
        self->spared = dropped->next_spared;
        release(self, dropped);
    }
}
