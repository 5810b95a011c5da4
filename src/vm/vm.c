#include "vm/vm.h"

#include "vm/access.h"
#include "vm/arrays.h"
#include "vm/calls.h"
#include "vm/cases.h"
#include "vm/search.h"
#include "vm/strings.h"

void imp_vm_init(vm *self, store *shared)
{
    *self = (vm){.store = shared};
    self->message.allocator = &shared->pool.allocator;
    self->line.allocator = &shared->pool.allocator;
}

void imp_vm_abandon(vm *self)
{
    imp_unwind(self);
    imp_settle_trials(self, false);
}

void imp_vm_set_aside(vm *self, vm *aside)
{
    *aside = *self;
    imp_vm_init(self, aside->store);
    size_t wanted = aside->registers.capacity;
    for (const caller *each = aside->caller; each; each = each->outer) {
        wanted = each->registers.capacity;
    }
    (void)VEC_RESERVE(&self->store->pool.allocator, &self->registers, wanted);
}

void imp_vm_take_back(vm *self, const vm *aside)
{
    VEC_FREE(&self->store->pool.allocator, &self->registers);
    VEC_FREE(&self->store->pool.allocator, &self->trials);
    imp_text_free(&self->message);
    imp_text_free(&self->line);
    *self = *aside;
}

location imp_vm_location(const vm *self)
{
    return self->routine->locations[self->next - 1];
}

vm_stop imp_vm_fail(vm *self, vm_stop stop, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    imp_text_clear(&self->message);
    imp_text_vprintf(&self->message, format, arguments);
    va_end(arguments);
    imp_describe_calls(self, &self->message);
    imp_unwind(self);
    return stop;
}

static const wme_type *type_operand(const vm *self, const instruction *code)
{
    return self->mind->image->types[wide_operand(*code)];
}

static vm_stop create_wme(vm *self, const wme_type *type, cell *out)
{
    vm_stop stop = imp_check_allocation(self);
    if (stop == VM_RUNNING) {
        *out = ref_cell(imp_wme_create(self->store, maker_of(self), type));
    }
    return stop;
}

static vm_stop check_cast(vm *self, const wme *cast, const wme_type *type)
{
    if (cast && !type_is(cast->type, type)) {
        return imp_vm_fail(self, VM_FAULT, "cannot cast a WME of type '%s' to '%s'",
                           cast->type->name, type->name);
    }
    return VM_RUNNING;
}

static inline bucket *bucket_sought(vm *self, const pattern *sought)
{
    const image *linked = self->mind->image;
    memory *searched = sought->memory == OWN_MEMORY
                           ? &self->mind->memory
                           : read_named_memory(self, linked->memories[sought->memory]);
    return bucket_of(self->store, searched, linked->types[sought->type]);
}

static inline bool open_cursor(vm *self, const pattern *sought, cell *cursor)
{
    bucket *candidates = bucket_sought(self, sought);
    if (candidates->count >= LEAST_INDEXED) {
        return imp_search_bucket(self, sought, candidates, cursor);
    }
    note_read(self, &candidates->watches, WATCH_MEMBERS | sought->reads);
    return begin_scan(cursor, candidates);
}

static inline bool advance_cursor(vm *self, cell *cursor, bool is_remembered)
{
    return is_remembered && self->attempt ? imp_next_attempt(self, cursor)
                                          : move_cursor(cursor, cursor->ref);
}

static const void *linked_operand(const vm *self, const instruction *code)
{
    return self->routine->constants[code->b].ref;
}

static vm_stop make_request(vm *self, request_kind kind, cell *arguments)
{
    if (self->is_test && kind >= FIRST_EFFECT) {
        return imp_reject_change(self, kind >= FIRST_TREE_CHANGE ? "change a step"
                                                                 : "act or send an event");
    }
    self->request = kind;
    self->arguments = arguments;
    return VM_REQUEST;
}

/* The instructions that can stop a run and do not jump. They are rare or slow anyway, and keeping
 * them apart keeps the main loop small. Naming them spares its switch a test of range. */
#define FALLIBLE_CASES   \
    case OP_NEW:         \
    case OP_GET_FIELD:   \
    case OP_SET_FIELD:   \
    case OP_CAST:        \
    case OP_GET_ELEMENT: \
    case OP_SET_ELEMENT: \
    case OP_NEW_ARRAY:   \
    case OP_BOX:         \
    case OP_IS_OF_CLASS: \
    case OP_CAST_OBJECT: \
    case OP_TO_STRING:   \
    case OP_CONCAT:      \
    case OP_BUILTIN:     \
        SLOW_OPERATIONS(CASE_OF_ROW) DIVISIONS(CASE_OF_ROW)

OUT_OF_LINE static vm_stop execute_fallible(vm *self, const instruction *code)
{
    enum { COST_OF_A_SERIES = 128 };
    cell *r = self->registers.items;
    switch (code->op) {
    case OP_NEW:
        return create_wme(self, type_operand(self, code), &r[code->a]);
    case OP_GET_FIELD:
        return imp_read_field(self, r[code->b].ref, code->c, &r[code->a]);
    case OP_SET_FIELD:
        return imp_write_field(self, r[code->b].ref, code->c, r[code->a]);
    case OP_CAST:
        return check_cast(self, r[code->a].ref, type_operand(self, code));
    case OP_GET_ELEMENT:
        return imp_read_element(self, &r[code->b], code->c, &r[code->a]);
    case OP_SET_ELEMENT:
        return imp_write_element(self, &r[code->b], code->c, r[code->a]);
    case OP_NEW_ARRAY:
        return imp_make_arrays(self, linked_operand(self, code), code->c, &r[code->a]);
    case OP_BOX:
        return imp_box(self, linked_operand(self, code), &r[code->a]);
    case OP_IS_OF_CLASS:
        r[code->a] = int_cell(imp_is_of_class(self, linked_operand(self, code), r[code->a].ref));
        return VM_RUNNING;
    case OP_CAST_OBJECT:
        return imp_cast_object(self, linked_operand(self, code), &r[code->a]);
    case OP_TO_STRING:
        return imp_to_string(self, (value_kind)code->c, r[code->b], &r[code->a]);
    case OP_CONCAT:
        return imp_concatenate(self, &r[code->b], code->c, &r[code->a]);
    case OP_BUILTIN:
        return code->b >= FIRST_REQUEST ? make_request(self, (request_kind)code->b, &r[code->a])
                                        : imp_call_builtin(self, (builtin)code->b, &r[code->a]);

#define SLOW_CASE(name, result)             \
    case OP_##name: {                       \
        const cell b = r[code->b];          \
        const cell c = r[code->c];          \
        (void)c;                            \
        spend(self, COST_OF_A_SERIES);      \
        return give(&r[code->a], (result)); \
    }
        SLOW_OPERATIONS(SLOW_CASE)

#define DIVISION_CASE(name, result)                                 \
    case OP_##name: {                                               \
        const cell b = r[code->b];                                  \
        const cell c = r[code->c];                                  \
        if (c.i == 0) {                                             \
            return imp_vm_fail(self, VM_FAULT, "division by zero"); \
        }                                                           \
        r[code->a] = (result);                                      \
        return VM_RUNNING;                                          \
    }
        DIVISIONS(DIVISION_CASE)
    default:
        return imp_vm_fail(self, VM_FAULT, "the compiler made an unknown instruction");
    }
}

/* A rehearsal follows only the test itself. */
static const instruction *code_of(const vm *self)
{
    bool is_followed = self->probe && (!self->caller || self->probe->only_counts);
    return is_followed ? self->probe->code : self->routine->code;
}

/* A case continues if it cannot stop the run, and otherwise sets `stop` and breaks. */
vm_stop imp_vm_run(vm *self)
{
    const instruction *start;
    const instruction *next;
    cell *r;
resume:
    start = code_of(self);
    next = start + self->next;
    r = self->registers.items;
    for (;;) {
        const instruction *code = next++;
        vm_stop stop;
    dispatch:
        switch ((opcode)code->op) {
        case OP_PROBE:
            /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): only a probe has these. */
            self->probe->before(self->probe, (uint32_t)(code - start));
            code = &self->routine->code[code - start];
            goto dispatch;
        case OP_RETURN:
            stop = code->a ? VM_TRUE : VM_FALSE;
            break;
        case OP_CALL:
            self->next = (uint32_t)(next - start);
            stop = imp_enter(self, linked_operand(self, code), code->c, &r[code->a]);
            if (stop == VM_RUNNING) {
                goto resume;
            }
            break;
        case OP_LEAVE:
            imp_leave(self, &r[code->a]);
            goto resume;
        case OP_STRING:
            r[code->a] = ref_cell(self->mind->image->strings[wide_operand(*code)]);
            continue;
        case OP_GET_LOCAL:
            r[code->a] = read_local(self, code->b);
            continue;
        case OP_SET_LOCAL:
            write_local(self, code->b, r[code->a]);
            continue;
        case OP_GET_GLOBAL:
            r[code->a] = read_variable(self, self->mind->globals, code->b);
            continue;
        case OP_SET_GLOBAL:
            imp_write_variable(self, self->mind->globals, code->b, r[code->a]);
            continue;
        case OP_INIT_FIELD:
            ((wme *)r[code->b].ref)->fields[code->c] = r[code->a];
            continue;
        case OP_INSTANCE_OF: {
            const wme *tested = r[code->a].ref;
            r[code->a] = int_cell(tested && type_is(tested->type, type_operand(self, code)));
            continue;
        }
        case OP_FIRST:
            if (!open_cursor(self, &self->routine->patterns[code->b], &r[code->a])) {
                next = start + code->c;
            }
            continue;
        case OP_SOLE: {
            const bucket *found = bucket_sought(self, &self->routine->patterns[code->b]);
            if (found->count != 1) {
                return VM_FALSE;
            }
            r[code->a] = ref_cell(found->oldest);
            continue;
        }
        case OP_NEXT:
            if (!advance_cursor(self, &r[code->a], code->b)) {
                continue;
            }
            FALL_THROUGH;
        case OP_LOOP:
            stop = pay(self, (size_t)(next - (start + code->c)));
            next = stop == VM_RUNNING ? start + code->c : next;
            break;
        case OP_JUMP_EQUAL_STRING:
        case OP_JUMP_UNEQUAL_STRING:
            spend_on_comparing(self, KIND_STRING, r[code->a]);
            if (strings_equal(r[code->a].ref, r[code->b].ref) ==
                (code->op == OP_JUMP_EQUAL_STRING)) {
                next = start + code->c;
            }
            continue;
        case OP_OWN_MEMORY:
            r[code->a] = ref_cell(&self->mind->memory);
            continue;
        case OP_NAMED_MEMORY:
            r[code->a] =
                ref_cell(read_named_memory(self, self->mind->image->memories[wide_operand(*code)]));
            continue;
            REGISTER_CASES(self->routine)
            FALLIBLE_CASES
            stop = execute_fallible(self, code);
            break;
        default:
            UNREACHABLE;
        }
        if (stop != VM_RUNNING) {
            self->next = (uint32_t)(next - start);
            if (self->attempt) {
                leave_attempt(self);
            }
            if (self->trials.count > 0 && stop < VM_RUNNING) {
                imp_settle_trials(self, stop == VM_TRUE);
            }
            return stop;
        }
    }
}
