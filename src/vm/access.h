/* How a run reads and writes: every read is watched, and every real change is announced. Private
 * to the interpreter. */
#ifndef IMPEL_VM_ACCESS_H
#define IMPEL_VM_ACCESS_H

#include "vm/vm.h"

static inline void note_write(vm *self, bool changes_shared)
{
    self->has_written = true;
    self->changed_shared = self->changed_shared || changes_shared;
}

void imp_note_variable_read(vm *self, variables *owner, uint32_t slot);

/* Pays for looking through the variables that a test has bound. */
static inline void spend_on_trials(vm *self)
{
    self->fuel -= (int64_t)(self->trials.count / TRIALS_PER_INSTRUCTION);
}

static inline cell read_variable(vm *self, variables *owner, uint32_t slot)
{
    if (self->reader) {
        imp_note_variable_read(self, owner, slot);
    }
    return owner->cells[slot];
}

void imp_write_variable(vm *self, variables *owner, uint32_t slot, cell value);

/* A quick way to know that a test has already bound one of its behavior's first variables. */
static inline bool is_bound_local(vm *self, uint32_t slot)
{
    bool is_bound = slot < 64 && self->bound_locals >> slot & 1;
    if (is_bound) {
        spend_on_trials(self);
    }
    return is_bound;
}

static inline cell read_local(vm *self, uint32_t slot)
{
    bool is_watched = !self->has_sole_access && self->reader && !is_bound_local(self, slot);
    return is_watched ? read_variable(self, self->locals, slot) : self->locals->cells[slot];
}

static inline void write_local(vm *self, uint32_t slot, cell value)
{
    if (self->has_sole_access || is_bound_local(self, slot)) {
        self->locals->cells[slot] = value;
    } else {
        imp_write_variable(self, self->locals, slot, value);
    }
}

/* At the end of a test: announces the variables that it has left changed. */
void imp_settle_trials(vm *self, bool holds);

vm_stop imp_read_field(vm *self, wme *from, uint32_t slot, cell *out);
vm_stop imp_write_field(vm *self, wme *into, uint32_t slot, cell value);

static inline memory *read_named_memory(vm *self, named_memory *name)
{
    note_read(self, &name->watches, WATCH_ALL);
    group *own = group_of(&self->mind->memory);
    if (own) {
        note_read(self, &own->watches, WATCH_ALL);
    }
    return memory_meant_to(&self->mind->memory, name);
}

/* Whether the run may allocate: VM_RUNNING, or a stop. */
vm_stop imp_check_allocation(vm *self);

/* A test may change only the WMEs and arrays that it has made, which nothing else can be watching.
 */
static inline bool is_new(const vm *self, uint64_t serial)
{
    return serial > self->serial_before;
}

static inline bool leaves_no_mark(const vm *self)
{
    return is_rehearsing(self) || self->keeping == KEEPS_NEVER;
}

/* The fault of a test that would do more. */
vm_stop imp_reject_change(vm *self, const char *deed);

/* The state of a Random, which is about to change. */
uint64_t *imp_draw_from(vm *self, random_source *source);

/* Pays for work that is not counted in instructions. The next call or jump back notices an empty
 * tank. */
static inline void spend(vm *self, size_t instructions)
{
    self->fuel -= (int64_t)instructions;
}

vm_stop imp_run_dry(vm *self);

/* Spends, and notices at once. */
static inline vm_stop pay(vm *self, size_t instructions)
{
    spend(self, instructions);
    return self->fuel < 0 ? imp_run_dry(self) : VM_RUNNING;
}

static inline void spend_on_comparing(vm *self, value_kind kind, cell value)
{
    enum { BYTES_PER_INSTRUCTION = 32 };
    if ((kind == KIND_STRING || kind == KIND_OBJECT) && value.ref &&
        ((const object *)value.ref)->kind == OBJECT_STRING) {
        spend(self, ((const string *)value.ref)->length / BYTES_PER_INSTRUCTION);
    }
}

static inline uint64_t maker_of(const vm *self)
{
    return self->mind->memory.owner;
}

#endif
