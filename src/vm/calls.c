#include "vm/calls.h"

#include "vm/access.h"

#include <inttypes.h>

static const procedure *dispatch(vm *self, const procedure *called, const wme *receiver)
{
    spend(self, called->override_count);
    for (uint32_t i = 0; i < called->override_count; i++) {
        if (type_is(receiver->type, self->mind->image->types[called->overrides[i].type])) {
            return called->overrides[i].method;
        }
    }
    return called;
}

static vm_stop push(vm *self, const procedure *called, cell *arguments)
{
    const caller *outer = self->caller;
    size_t count = called->code->register_count;
    caller waiting = {.outer = self->caller,
                      .callee = called,
                      .routine = self->routine,
                      .next = self->next,
                      .registers = self->registers,
                      .result = arguments,
                      .depth = (outer ? outer->depth : 0) + 1,
                      .register_total = (outer ? outer->register_total : 0) + count};
    if (waiting.depth > LIMIT_CALL_DEPTH || waiting.register_total > LIMIT_CALL_REGISTERS) {
        return imp_vm_fail(self, VM_LIMIT,
                           "calls are nested %" PRIu32 " deep, the limit; does the recursion end?",
                           waiting.depth - 1);
    }
    self->caller = pool_take(&self->store->pool, sizeof waiting);
    *self->caller = waiting;
    self->registers = (register_file){.items = pool_take(&self->store->pool, count * sizeof(cell)),
                                      .capacity = count};
    memcpy(self->registers.items, arguments, called->input_width * sizeof(cell));
    self->routine = called->code;
    self->next = 0;
    return VM_RUNNING;
}

vm_stop imp_enter(vm *self, const procedure *called, bool dispatches, cell *arguments)
{
    enum { COST_OF_A_CALL = 8 };
    if (dispatches) {
        if (!arguments[0].ref) {
            return imp_vm_fail(self, VM_FAULT, "cannot call %s on null", called->name);
        }
        called = dispatch(self, called, arguments[0].ref);
    }
    if (!called->code) {
        return imp_vm_fail(self, VM_FAULT, "%s is abstract, and %s does not override it",
                           called->name, ((const wme *)arguments[0].ref)->type->name);
    }
    vm_stop stop = pay(self, COST_OF_A_CALL + (size_t)called->code->length);
    return stop == VM_RUNNING ? push(self, called, arguments) : stop;
}

static void pop(vm *self)
{
    caller *waiting = self->caller;
    pool_give(&self->store->pool, self->registers.items, self->registers.capacity * sizeof(cell));
    self->registers = waiting->registers;
    self->caller = waiting->outer;
    pool_give(&self->store->pool, waiting, sizeof *waiting);
}

void imp_leave(vm *self, const cell *result)
{
    const caller *waiting = self->caller;
    memcpy(waiting->result, result, waiting->callee->result_width * sizeof(cell));
    self->routine = waiting->routine;
    self->next = waiting->next;
    pop(self);
}

void imp_describe_calls(const vm *self, text *out)
{
    /* Of a longer chain, the innermost calls say the most, and the first says where it began. */
    enum { LONGEST_CHAIN = 8 };
    uint32_t shown = 0;
    for (const caller *each = self->caller; each; each = each->outer) {
        if (++shown < LONGEST_CHAIN || !each->outer) {
            if (shown > LONGEST_CHAIN) {
                imp_text_printf(out, "\n  in %" PRIu32 " more calls", shown - LONGEST_CHAIN);
            }
            location where = each->routine->locations[each->next - 1];
            imp_text_printf(out, "\n  in %s, called from %s:%" PRIu32, each->callee->name,
                            self->mind->image->program->files[where.file].path, where.line);
        }
    }
}

void imp_unwind(vm *self)
{
    while (self->caller) {
        pop(self);
    }
}
