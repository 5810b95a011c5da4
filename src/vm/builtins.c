#include "vm/builtins.h"

#include "base/random.h"
#include "program/mirror.h"
#include "vm/access.h"
#include "vm/arrays.h"
#include "vm/java_random.h"
#include "vm/string_methods.h"
#include "vm/strings.h"

static vm_stop print(vm *self, cell *args)
{
    return leaves_no_mark(self) ? VM_RUNNING : imp_print(self, args[0].ref);
}

static vm_stop print_line(vm *self, cell *args)
{
    vm_stop stop = print(self, args);
    return stop == VM_RUNNING && !leaves_no_mark(self) ? VM_PRINT : stop;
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

static vm_stop string_equals(vm *self, cell *args)
{
    spend_on_comparing(self, KIND_STRING, args[0]);
    return give(args, int_cell(strings_equal(args[0].ref, args[1].ref)));
}

static vm_stop objects_equal(vm *self, cell *args)
{
    spend_on_comparing(self, KIND_OBJECT, args[0]);
    return give(args, int_cell(imp_objects_equal(args[0].ref, args[1].ref)));
}

static vm_stop unchanged(vm *self, cell *args)
{
    (void)self;
    return give(args, args[0]);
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
    return imp_draw_from(self, args[0].ref);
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
        found = imp_named_create(self->store, name->bytes);
    }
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
    if (type_is_mirror(added->type)) {
        return imp_vm_fail(self, VM_FAULT, MIRRORS_ARE_THE_TREES);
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
    if (deleted && type_is_mirror(deleted->type)) {
        return imp_vm_fail(self, VM_FAULT, MIRRORS_ARE_THE_TREES);
    }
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

static vm_stop list_wmes(vm *self, cell *args)
{
    bucket *listed = bucket_argument(self, args);
    note_read(self, &listed->watches, WATCH_MEMBERS);
    object_class class = {.base = CLASS_LIST, .kind = KIND_WME};
    vm_stop stop = imp_make_array(self, class, listed->count, args);
    if (stop == VM_RUNNING) {
        cell *next = ((array *)args[0].ref)->cells;
        LIST_FOR_EACH (place, each, &listed->places, link) {
            *next++ = ref_cell(each->wme);
        }
    }
    return stop;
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
    unsigned more_not_null; /* nor this many after it */
    const char *deed;       /* if a test must not call it */
} builtins[] = {
    [BUILTIN_PRINT] = {.function = print},
    [BUILTIN_PRINT_LINE] = {.function = print_line},
    [BUILTIN_TIME] = {.function = current_time},
    [BUILTIN_CHAR_TO_STRING] = {.function = char_to_string},
    [BUILTIN_STRING_LENGTH] = {imp_string_length, .null_fault = "cannot call length on null"},
    [BUILTIN_STRING_EQUALS] = {string_equals, .null_fault = "cannot call equals on null"},
    [BUILTIN_CHAR_AT] = {imp_string_char_at, .null_fault = "cannot call charAt on null"},
    [BUILTIN_SUBSTRING] = {imp_string_substring, .null_fault = "cannot call substring on null"},
    [BUILTIN_STRING_TAIL] = {imp_string_tail, .null_fault = "cannot call substring on null"},
    [BUILTIN_INDEX_OF] = {imp_string_index_of, .null_fault = "cannot search in null, or for null",
                          1},
    [BUILTIN_LAST_INDEX_OF] = {imp_string_last_index_of,
                               .null_fault = "cannot search in null, or for null", 1},
    [BUILTIN_STARTS_WITH] = {imp_string_starts_with,
                             .null_fault = "cannot search in null, or for null", 1},
    [BUILTIN_ENDS_WITH] = {imp_string_ends_with, .null_fault = "cannot search in null, or for null",
                           1},
    [BUILTIN_COMPARE_STRINGS] = {imp_string_compare,
                                 .null_fault = "cannot compare a String that is null", 1},
    [BUILTIN_TO_LOWER] = {imp_string_to_lower, .null_fault = "cannot call toLowerCase on null"},
    [BUILTIN_TO_UPPER] = {imp_string_to_upper, .null_fault = "cannot call toUpperCase on null"},
    [BUILTIN_TRIM] = {imp_string_trim, .null_fault = "cannot call trim on null"},
    [BUILTIN_REPLACE] = {imp_string_replace,
                         .null_fault = "cannot call replace on null, or with null", 2},
    [BUILTIN_SPLIT] = {imp_string_split, .null_fault = "cannot call split on null", 1},
    [BUILTIN_TO_CHARS] = {imp_string_to_chars, .null_fault = "cannot call toCharArray on null"},
    [BUILTIN_JOIN_CHARS] = {imp_join_chars, .null_fault = "cannot take the chars of null"},
    [BUILTIN_STRING_HASH] = {imp_string_hash, .null_fault = "cannot call hashCode on null"},
    [BUILTIN_PARSE_INT] = {imp_parse_int, .null_fault = "null is not an int"},
    [BUILTIN_PARSE_LONG] = {imp_parse_long, .null_fault = "null is not a long"},
    [BUILTIN_PARSE_FLOAT] = {imp_parse_float, .null_fault = "null is not a number"},
    [BUILTIN_PARSE_DOUBLE] = {imp_parse_double, .null_fault = "null is not a number"},
    [BUILTIN_EQUALS] = {objects_equal, .null_fault = "cannot call equals on null"},
    [BUILTIN_NOT_NULL] = {unchanged, .null_fault = "cannot use null here"},
    [BUILTIN_LENGTH] = {imp_array_length, .null_fault = "cannot take the length of null"},
    [BUILTIN_RESIZE] = {imp_array_resize, .null_fault = "cannot copy null"},
    [BUILTIN_ARRAY_COPY] = {imp_array_move, .null_fault = "cannot copy null"},
    [BUILTIN_TO_ARRAY] = {imp_list_to_array, .null_fault = "cannot call toArray on null"},
    [BUILTIN_LIST_INDEX_OF] = {imp_list_index_of, .null_fault = "cannot search in null"},
    [BUILTIN_SHUFFLE] = {imp_list_shuffle,
                         .null_fault = "cannot shuffle null, or with a null Random", 1},
    [BUILTIN_SAME] = {.function = objects_equal},
    [BUILTIN_ARRAY_TO_STRING] = {.function = imp_array_to_string},
    [BUILTIN_MATH_RANDOM] = {.function = math_random},
    [BUILTIN_NEW_RANDOM] = {.function = new_random},
    [BUILTIN_NEW_SEEDED_RANDOM] = {.function = new_seeded_random},
    [BUILTIN_NEXT_BOOLEAN] = {next_boolean, .null_fault = "cannot call nextBoolean on null"},
    [BUILTIN_NEXT_INT] = {next_int, .null_fault = "cannot call nextInt on null"},
    [BUILTIN_NEXT_INT_BELOW] = {next_int_below, .null_fault = "cannot call nextInt on null"},
    [BUILTIN_NEXT_LONG] = {next_long, .null_fault = "cannot call nextLong on null"},
    [BUILTIN_NEXT_FLOAT] = {next_float, .null_fault = "cannot call nextFloat on null"},
    [BUILTIN_NEXT_DOUBLE] = {next_double, .null_fault = "cannot call nextDouble on null"},
    [BUILTIN_MEMORY_BY_NAME] = {memory_by_name, .null_fault = "cannot use a memory that is null"},
    [BUILTIN_MEMORY_OF_AGENT] = {memory_of_agent,
                                 .null_fault = "cannot use the memory of a null agent"},
    [BUILTIN_ADD_WME] = {add_wme, .deed = "add a WME"},
    [BUILTIN_DELETE_WME] = {delete_wme, .deed = "delete a WME"},
    [BUILTIN_DELETE_ALL] = {delete_all, .deed = "delete a WME"},
    [BUILTIN_LIST_WMES] = {.function = list_wmes},
    [BUILTIN_COUNT_WMES] = {.function = count_wmes},
    [BUILTIN_THIS_AGENT] = {.function = this_agent},
    [BUILTIN_FIND_AGENT] = {find_agent, .null_fault = "cannot find an agent by a null name"},
    [BUILTIN_SEND] = {send_event, .null_fault = "cannot send to null", .deed = "send an event"},
    [BUILTIN_BROADCAST] = {broadcast_event, .deed = "send an event"},
};

vm_stop imp_call_builtin(vm *self, builtin called, cell *args)
{
    for (unsigned i = 0; builtins[called].null_fault && i <= builtins[called].more_not_null; i++) {
        if (args[i].bits == 0) {
            return imp_vm_fail(self, VM_FAULT, "%s", builtins[called].null_fault);
        }
    }
    if (builtins[called].deed && self->is_test) {
        return imp_reject_change(self, builtins[called].deed);
    }
    return builtins[called].function(self, args);
}
