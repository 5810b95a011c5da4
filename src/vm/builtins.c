#include "vm/builtins.h"

#include "base/random.h"
#include "vm/access.h"
#include "vm/java_random.h"
#include "vm/strings.h"

typedef vm_stop builtin_function(vm *self, cell *args);

static vm_stop give(cell *args, cell result)
{
    args[0] = result;
    return VM_RUNNING;
}

/* A condition whose result can change by itself is tested again each tick. */
static void depend_on_time(vm *self)
{
    note_read(self, &self->store->clock, WATCH_ALL);
}

static vm_stop print(vm *self, cell *args)
{
    return imp_print(self, args[0].ref);
}

static vm_stop print_line(vm *self, cell *args)
{
    vm_stop stop = print(self, args);
    return stop == VM_RUNNING ? VM_PRINT : stop;
}

static vm_stop current_time(vm *self, cell *args)
{
    depend_on_time(self);
    return give(args, int_cell(self->store->now / IMPEL_MS(1)));
}

static vm_stop char_to_string(vm *self, cell *args)
{
    return imp_char_to_string(self, (uint16_t)args[0].bits, args);
}

static vm_stop string_length(vm *self, cell *args)
{
    const string *measured = args[0].ref;
    spend(self, measured->length / 2);
    return give(args, int_cell(imp_string_length(measured)));
}

static vm_stop string_equals(vm *self, cell *args)
{
    spend_on_comparing(self, KIND_STRING, args[0]);
    return give(args, int_cell(strings_equal(args[0].ref, args[1].ref)));
}

static vm_stop wme_equals(vm *self, cell *args)
{
    (void)self;
    return give(args, int_cell(args[0].ref == args[1].ref));
}

static vm_stop math_random(vm *self, cell *args)
{
    depend_on_time(self);
    return give(args, real_cell((double)(random_next(&self->mind->random) >> 11) * 0x1p-53));
}

static vm_stop new_seeded_random(vm *self, cell *args)
{
    vm_stop stop = imp_check_allocation(self);
    if (stop != VM_RUNNING) {
        return stop;
    }
    uint64_t state = java_random_seed(args[0].bits);
    return give(args, ref_cell(imp_random_create(self->store, maker_of(self), state)));
}

static vm_stop new_random(vm *self, cell *args)
{
    args[0].bits = random_next(&self->mind->random);
    return new_seeded_random(self, args);
}

static uint64_t *generator(vm *self, const cell *args)
{
    depend_on_time(self);
    return &((random_source *)args[0].ref)->state;
}

static vm_stop next_boolean(vm *self, cell *args)
{
    return give(args, int_cell(java_random_bits(generator(self, args), 1)));
}

static vm_stop next_int(vm *self, cell *args)
{
    return give(args, int_cell(java_random_bits(generator(self, args), 32)));
}

static vm_stop next_int_below(vm *self, cell *args)
{
    int32_t bound = (int32_t)args[1].i;
    if (bound <= 0) {
        return imp_vm_fail(self, VM_FAULT, "nextInt needs a positive bound, not %d", (int)bound);
    }
    return give(args, int_cell(java_random_below(generator(self, args), bound)));
}

static vm_stop next_long(vm *self, cell *args)
{
    return give(args, bits_cell(java_random_long(generator(self, args))));
}

static vm_stop next_float(vm *self, cell *args)
{
    return give(args, real_cell(java_random_bits(generator(self, args), 24) * 0x1p-24));
}

static vm_stop next_double(vm *self, cell *args)
{
    return give(args, real_cell(java_random_double(generator(self, args))));
}

static vm_stop memory_by_name(vm *self, cell *args)
{
    enum { LONGEST_NAME = 1024 };
    const string *name = args[0].ref;
    spend(self, name->length);
    named_memory *found = imp_named_find(self->store, name->bytes);
    if (!found &&
        (self->store->named.count >= LIMIT_NAMED_MEMORIES || name->length > LONGEST_NAME)) {
        return imp_vm_fail(self, VM_LIMIT,
                           "the limit is %d named memories, with names of up to %d bytes",
                           LIMIT_NAMED_MEMORIES, LONGEST_NAME);
    }
    if (!found) {
        found = imp_named_open(self->store, name->bytes);
    }
    found->kept = true;
    return give(args, ref_cell(read_named_memory(self, found)));
}

static vm_stop memory_of_agent(vm *self, cell *args)
{
    memory *owned = slots_find(&self->store->owned, args[0].bits);
    if (!owned) {
        return imp_vm_fail(self, VM_FAULT, "cannot use the memory of an agent that is gone");
    }
    return give(args, ref_cell(owned));
}

static vm_stop add_wme(vm *self, cell *args)
{
    memory *into = args[0].ref;
    wme *added = args[1].ref;
    if (!added || added->type->is_event) {
        return imp_vm_fail(self, VM_FAULT, "cannot add %s to a memory",
                           added ? "an event" : "null");
    }
    if (into->count >= LIMIT_WMES) {
        return imp_vm_fail(self, VM_LIMIT, "this memory has %d WMEs, the limit", LIMIT_WMES);
    }
    vm_stop stop = imp_check_allocation(self);
    if (stop == VM_RUNNING) {
        uint32_t entries_before = added->entry_count;
        imp_memory_add(self->store, into, added);
        note_write(self, added->entry_count != entries_before);
    }
    return stop;
}

static vm_stop delete_wme(vm *self, cell *args)
{
    const wme *deleted = args[1].ref;
    entry *member = deleted ? imp_memory_entry_of(args[0].ref, deleted) : NULL;
    if (member) {
        imp_entry_remove(self->store, member);
        note_write(self, true);
    } else if (deleted) {
        spend(self, deleted->entry_count);
    }
    return VM_RUNNING;
}

static bucket *bucket_argument(vm *self, const cell *args)
{
    return bucket_of(self->store, args[0].ref, self->mind->image->types[args[1].i]);
}

static vm_stop delete_all(vm *self, cell *args)
{
    const bucket *emptied = bucket_argument(self, args);
    note_write(self, emptied->count > 0);
    imp_memory_clear(self->store, args[0].ref, emptied->type);
    return VM_RUNNING;
}

static vm_stop count_wmes(vm *self, cell *args)
{
    bucket *counted = bucket_argument(self, args);
    note_read(self, &counted->watches, WATCH_MEMBERS);
    return give(args, int_cell(counted->count));
}

static vm_stop this_agent(vm *self, cell *args)
{
    return give(args, bits_cell(self->mind->memory.owner));
}

static vm_stop find_agent(vm *self, cell *args)
{
    const string *entity = args[0].ref;
    spend(self, 64 + (size_t)entity->length);
    imp_text_clear(&self->message);
    imp_role_name(&self->message, entity->bytes);
    named_memory *role = imp_named_find(self->store, imp_text_string(&self->message));
    if (!role) {
        depend_on_time(self); /* a program that has the entity may yet be loaded */
    }
    return give(args, bits_cell(role ? read_named_memory(self, role)->owner : 0));
}

static vm_stop request_send(vm *self, uint64_t receiver, const wme *event)
{
    if (!event) {
        return imp_vm_fail(self, VM_FAULT, "cannot send null");
    }
    vm_stop stop = imp_check_allocation(self);
    if (stop != VM_RUNNING) {
        return stop;
    }
    /* A copy, so that the sender may fill in the same event again. */
    self->event = imp_wme_create(self->store, maker_of(self), event->type);
    memcpy(self->event->fields, event->fields, event->type->fields.slot_count * sizeof(cell));
    self->receiver = receiver;
    return VM_SEND;
}

static vm_stop send_event(vm *self, cell *args)
{
    return request_send(self, args[0].bits, args[1].ref);
}

static vm_stop broadcast_event(vm *self, cell *args)
{
    spend(self, self->store->owned.all.count * 8);
    return request_send(self, 0, args[0].ref);
}

static const struct {
    builtin_function *function;
    const char *null_fault; /* if the first argument must not be null */
} builtins[] = {
    [BUILTIN_PRINT] = {print, NULL},
    [BUILTIN_PRINT_LINE] = {print_line, NULL},
    [BUILTIN_TIME] = {current_time, NULL},
    [BUILTIN_CHAR_TO_STRING] = {char_to_string, NULL},
    [BUILTIN_STRING_LENGTH] = {string_length, "cannot call length on null"},
    [BUILTIN_STRING_EQUALS] = {string_equals, "cannot call equals on null"},
    [BUILTIN_WME_EQUALS] = {wme_equals, "cannot call equals on null"},
    [BUILTIN_MATH_RANDOM] = {math_random, NULL},
    [BUILTIN_NEW_RANDOM] = {new_random, NULL},
    [BUILTIN_NEW_SEEDED_RANDOM] = {new_seeded_random, NULL},
    [BUILTIN_NEXT_BOOLEAN] = {next_boolean, "cannot call nextBoolean on null"},
    [BUILTIN_NEXT_INT] = {next_int, "cannot call nextInt on null"},
    [BUILTIN_NEXT_INT_BELOW] = {next_int_below, "cannot call nextInt on null"},
    [BUILTIN_NEXT_LONG] = {next_long, "cannot call nextLong on null"},
    [BUILTIN_NEXT_FLOAT] = {next_float, "cannot call nextFloat on null"},
    [BUILTIN_NEXT_DOUBLE] = {next_double, "cannot call nextDouble on null"},
    [BUILTIN_MEMORY_BY_NAME] = {memory_by_name, "cannot use a memory that is null"},
    [BUILTIN_MEMORY_OF_AGENT] = {memory_of_agent, "cannot use the memory of a null agent"},
    [BUILTIN_ADD_WME] = {add_wme, NULL},
    [BUILTIN_DELETE_WME] = {delete_wme, NULL},
    [BUILTIN_DELETE_ALL] = {delete_all, NULL},
    [BUILTIN_COUNT_WMES] = {count_wmes, NULL},
    [BUILTIN_THIS_AGENT] = {this_agent, NULL},
    [BUILTIN_FIND_AGENT] = {find_agent, "cannot find an agent by a null name"},
    [BUILTIN_SEND] = {send_event, "cannot send to null"},
    [BUILTIN_BROADCAST] = {broadcast_event, NULL},
};

vm_stop imp_call_builtin(vm *self, builtin called, cell *args)
{
    if (builtins[called].null_fault && args[0].bits == 0) {
        return imp_vm_fail(self, VM_FAULT, "%s", builtins[called].null_fault);
    }
    return builtins[called].function(self, args);
}
