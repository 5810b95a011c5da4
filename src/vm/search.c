#include "vm/search.h"

#include "memory/memo.h"
#include "vm/access.h"

static inline cell read_held(vm *self, const holding *read)
{
    switch (read->source) {
    case FROM_REGISTER:
        return self->registers.items[read->index];
    case FROM_LOCAL:
        return read_local(self, read->index);
    default:
        return read_variable(self, self->mind->globals, read->index);
    }
}

/* Of the value that an indexed pattern wants. */
static inline uint64_t code_sought(vm *self, const pattern *sought)
{
    if (sought->value.source == FROM_NOWHERE) {
        return sought->code;
    }
    cell value = read_held(self, &sought->value);
    spend_on_comparing(self, sought->value.kind, value);
    return code_of_cell(sought->value.kind, value);
}

static shortlist *row_of(vm *self, const pattern *sought, bucket *searched)
{
    return imp_index_row(self->store, searched, sought->field, code_sought(self, sought));
}

static memo *usable_memo(vm *self, const pattern *sought, bucket *searched)
{
    cell inputs[MOST_INPUTS];
    for (uint32_t i = 0; i < sought->input_count; i++) {
        inputs[i] = read_held(self, &sought->inputs[i]);
    }
    return imp_memo_for(self->store, &self->mind->memory, searched, sought, inputs);
}

static bool enter_attempt(vm *self, attempt *next, cell *cursor)
{
    if (!next) {
        leave_attempt(self);
        return false;
    }
    self->attempt = next;
    self->reader = &next->watcher;
    cursor[1] = ref_cell(next->wme);
    return true;
}

bool imp_next_attempt(vm *self, cell *cursor)
{
    return enter_attempt(self, imp_memo_next(self->store, self->attempt->memo, self->attempt),
                         cursor);
}

static bool leaves_residue(const vm *self, const pattern *sought)
{
    if (sought->residue == RESIDUE_IF_READ) {
        return self->routine->leaves_bindings && self->keeping == KEEPS_ALWAYS;
    }
    return sought->residue == RESIDUE_ALWAYS;
}

/* Whether a search that may not skip can still use a row, by watching the whole bucket. */
static bool is_gated(const vm *self, const pattern *sought)
{
    return sought->is_gated && !is_rehearsing(self);
}

OUT_OF_LINE static bool search_unkeyed(vm *self, const pattern *sought, bucket *searched,
                                       cell *cursor, bool may_skip)
{
    watch_mask reads = WATCH_MEMBERS | sought->reads;
    if (!may_skip && is_gated(self, sought)) {
        note_read(self, &searched->watches, reads);
        return move_cursor(cursor, imp_shortlist_first(row_of(self, sought, searched)));
    }
    shortlist *row = may_skip && sought->is_indexed ? row_of(self, sought, searched) : NULL;
    memo *known = may_skip && sought->is_remembered && !(row && row->count < LEAST_INDEXED)
                      ? usable_memo(self, sought, searched)
                      : NULL;
    if (row && !known) {
        note_read(self, &row->watches, reads);
        return move_cursor(cursor, imp_shortlist_first(row));
    }
    note_read(self, &searched->watches, reads);
    if (!known) {
        return move_cursor(cursor, searched->places.first);
    }
    note_read(self, &known->watches, WATCH_ALL);
    self->asker = self->reader;
    return enter_attempt(self, imp_memo_next(self->store, known, NULL), cursor);
}

bool imp_search_bucket(vm *self, const pattern *sought, bucket *searched, cell *cursor)
{
    bool may_skip = !is_rehearsing(self) && !leaves_residue(self, sought);
    bool names_key =
        sought->is_indexed && searched->keys.rows && sought->field == searched->type->key;
    if (!names_key || !(may_skip || is_gated(self, sought))) {
        return search_unkeyed(self, sought, searched, cursor, may_skip);
    }
    /* As an index would be made now. The rows would serve as they are, but traces depend on it. */
    if (!searched->keys.is_searched) {
        searched->keys.is_searched = true;
        imp_keys_rebuild(self->store, searched);
    }
    key_row *row = key_row_for(&searched->keys, code_sought(self, sought));
    note_read(self, may_skip ? &row->watches : &searched->watches, WATCH_MEMBERS | sought->reads);
    return move_cursor(cursor, row->places.first);
}
