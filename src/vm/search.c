#include "vm/search.h"

#include "memory/memo.h"
#include "vm/access.h"

static cell read_held(vm *self, const holding *read)
{
    switch (read->source) {
    case FROM_REGISTER:
        return self->registers.items[read->index];
    case FROM_LOCAL:
        return read_variable(self, self->locals, read->index);
    default:
        return read_variable(self, self->mind->globals, read->index);
    }
}

static shortlist *row_of(vm *self, const pattern *sought, bucket *searched)
{
    uint64_t hash = sought->hash;
    if (sought->value.source != FROM_NOWHERE) {
        cell value = read_held(self, &sought->value);
        spend_on_comparing(self, sought->value.kind, value);
        hash = imp_hash_cell(sought->value.kind, value);
    }
    return imp_index_row(self->store, searched, sought->field, hash);
}

static memo *usable_memo(vm *self, const pattern *sought, bucket *searched)
{
    cell inputs[MOST_INPUTS];
    for (uint32_t i = 0; i < sought->input_count; i++) {
        inputs[i] = read_held(self, &sought->inputs[i]);
    }
    return imp_memo_for(self->store, &self->mind->memory, searched, sought, inputs);
}

static list_link *enter_attempt(vm *self, attempt *next)
{
    if (!next) {
        leave_attempt(self);
        return NULL;
    }
    self->attempt = next;
    self->reader = &next->watcher;
    return &next->listing.place.link;
}

list_link *imp_next_attempt(vm *self)
{
    return enter_attempt(self, imp_memo_next(self->store, self->attempt->memo, self->attempt));
}

static bool leaves_residue(const vm *self, const pattern *sought)
{
    if (sought->residue == RESIDUE_IF_READ) {
        return self->routine->leaves_bindings && self->keeping == KEEPS_ALWAYS;
    }
    return sought->residue == RESIDUE_ALWAYS;
}

list_link *imp_search_bucket(vm *self, const pattern *sought, bucket *searched)
{
    watch_mask reads = WATCH_MEMBERS | sought->reads;
    bool may_skip = !is_rehearsing(self) && !leaves_residue(self, sought);
    if (!may_skip && sought->is_gated && !is_rehearsing(self)) {
        note_read(self, &searched->watches, reads); /* it is woken as often as by a plain scan */
        return imp_shortlist_first(row_of(self, sought, searched));
    }
    shortlist *row = may_skip && sought->is_indexed ? row_of(self, sought, searched) : NULL;
    memo *known = may_skip && sought->is_remembered && !(row && row->count < LEAST_INDEXED)
                      ? usable_memo(self, sought, searched)
                      : NULL;
    if (row && !known) {
        note_read(self, &row->watches, reads);
        return imp_shortlist_first(row);
    }
    note_read(self, &searched->watches, reads);
    if (!known) {
        return searched->places.first;
    }
    note_read(self, &known->suspects.watches, WATCH_ALL);
    self->asker = self->reader;
    return enter_attempt(self, imp_memo_next(self->store, known, NULL));
}
