/* A test writes its variables over and over as it searches. Those writes are trials: only where the
 * last differs from what was there before is there a change. Without that, two conditions that bind
 * one variable would wake each other for ever. */
#include "vm/access.h"

/* A test also watches the variables that it binds, in the high half of the mask, so that it binds
 * them again if a step overwrites them. Other tests' writes leave that half alone. */
static watch_mask bound_bit(uint32_t slot)
{
    return (watch_mask)slot_bit(slot) << 32;
}

static bool is_on_trial(vm *self, const variables *owner, uint32_t slot)
{
    spend_on_trials(self);
    for (size_t i = 0; i < self->trials.count; i++) {
        if (self->trials.items[i].owner == owner && self->trials.items[i].slot == slot) {
            return true;
        }
    }
    return false;
}

/* A memo outlives the behavior's variables, and compares them instead of watching them. */
static void watch_variables(vm *self, variables *owner, watch_mask mask)
{
    watcher *reader = self->attempt && owner == self->locals ? self->asker : self->reader;
    if (reader) {
        imp_watch(self->store, reader, &owner->watches, mask);
    }
}

void imp_note_variable_read(vm *self, variables *owner, uint32_t slot)
{
    if (!is_on_trial(self, owner, slot)) {
        watch_variables(self, owner, slot_bit(slot));
    }
}

static inline void announce(vm *self, variables *owner, uint32_t slot, cell before)
{
    if (cells_same(owner->shape->slots[slot].kind, before, owner->cells[slot])) {
        return;
    }
    note_write(self, owner != self->locals);
    if (owner == self->locals && slot < self->first_changed_local) {
        self->first_changed_local = slot;
    }
    if (owner->watches.first) {
        watch_mask changed = slot_bit(slot) | (self->is_test ? 0 : bound_bit(slot));
        imp_wake_others(self->store, &owner->watches, changed, self->reader);
    }
}

void imp_write_variable(vm *self, variables *owner, uint32_t slot, cell value)
{
    cell before = owner->cells[slot];
    owner->cells[slot] = value;
    if (!self->is_test) {
        spend_on_comparing(self, owner->shape->slots[slot].kind, value);
        announce(self, owner, slot, before);
    } else if (!is_on_trial(self, owner, slot)) {
        (void)VEC_PUSH(&self->store->pool.allocator, &self->trials,
                       (trial_write){owner, slot, &owner->cells[slot].bits, before});
        self->bound_locals |= owner == self->locals && slot < 64 ? (uint64_t)1 << slot : 0;
    }
}

void imp_settle_trials(vm *self, bool holds)
{
    bool undoes = leaves_no_mark(self) || (self->keeping == KEEPS_IF_TRUE && !holds);
    for (size_t i = 0; i < self->trials.count; i++) {
        const trial_write *trial = &self->trials.items[i];
        if (undoes) {
            *trial->bits = trial->before.bits;
        } else {
            announce(self, trial->owner, trial->slot, trial->before);
        }
        if (trial->owner && !(holds && self->ends_if_true)) {
            note_read(self, &trial->owner->watches, bound_bit(trial->slot));
        }
    }
    self->trials.count = 0;
    self->bound_locals = 0;
}

uint64_t *imp_draw_from(vm *self, random_source *source)
{
    depend_on_time(self);
    bool is_saved = !leaves_no_mark(self);
    for (size_t i = 0; !is_saved && i < self->trials.count; i++) {
        is_saved = self->trials.items[i].bits == &source->state;
    }
    if (!is_saved) {
        (void)VEC_PUSH(&self->store->pool.allocator, &self->trials,
                       (trial_write){.bits = &source->state, .before = bits_cell(source->state)});
    }
    return &source->state;
}

vm_stop imp_reject_change(vm *self, const char *deed)
{
    return imp_vm_fail(self, VM_FAULT, "a test cannot %s; use a mental act", deed);
}

vm_stop imp_run_dry(vm *self)
{
    return imp_vm_fail(self, VM_LIMIT,
                       "this ran for %d instructions, the limit; does the loop end?",
                       LIMIT_INSTRUCTIONS);
}

vm_stop imp_read_field(vm *self, wme *from, uint32_t slot, cell *out)
{
    if (!from) {
        return imp_vm_fail(self, VM_FAULT, "cannot read a field of null");
    }
    note_read(self, &from->watches, slot_bit(slot));
    *out = from->fields[slot];
    return VM_RUNNING;
}

vm_stop imp_write_field(vm *self, wme *into, uint32_t slot, cell value)
{
    if (!into) {
        return imp_vm_fail(self, VM_FAULT, "cannot set a field of null");
    }
    value_kind kind = into->type->fields.slots[slot].kind;
    spend_on_comparing(self, kind, value);
    if (cells_same(kind, into->fields[slot], value)) {
        return VM_RUNNING;
    }
    if (self->is_test && !is_new(self, into->serial)) {
        return imp_reject_change(self, "change a WME");
    }
    if (self->is_test) {
        into->fields[slot] = value;
        return VM_RUNNING;
    }
    if (slot == into->type->key && into->entry_count > 0) {
        return imp_vm_fail(self, VM_FAULT, "cannot set the key of a WME that is in a memory");
    }
    imp_wme_keep_reported(self->store, into);
    into->fields[slot] = value;
    imp_wme_announce(self->store, into, slot_bit(slot));
    note_write(self, into->entry_count > 0);
    spend(self, into->entry_count);
    return VM_RUNNING;
}

vm_stop imp_check_allocation(vm *self)
{
    store *shared = self->store;
    if (shared->allocated - self->allocated_before > LIMIT_RUN_BYTES) {
        return imp_vm_fail(
            self, VM_LIMIT,
            "this made more than %d MB of Strings, arrays and WMEs in one go, the limit",
            LIMIT_RUN_BYTES >> 20);
    }
    if (self->mind->memory.held > LIMIT_HELD_BYTES) {
        return imp_vm_fail(
            self, VM_LIMIT,
            "this agent holds more than %d MB of Strings, arrays and WMEs, the limit",
            LIMIT_HELD_BYTES >> 20);
    }
    return VM_RUNNING;
}
