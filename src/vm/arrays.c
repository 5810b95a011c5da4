#include "vm/arrays.h"

#include "lang/unicode.h"
#include "vm/access.h"
#include "vm/java_random.h"
#include "vm/strings.h"

#include <inttypes.h>

static object_class link_class(const vm *self, const class_def *def)
{
    return (object_class){def->type == NO_INDEX ? NULL : self->mind->image->types[def->type],
                          def->fingerprint, def->dimensions, def->base, def->kind};
}

static vm_stop check_room(vm *self, int64_t length, uint32_t width)
{
    if (length < 0) {
        return imp_vm_fail(self, VM_FAULT, "an array cannot have the length %" PRId64, length);
    }
    int64_t values = length * (width > 0 ? width : 1);
    if (values > LIMIT_ARRAY_VALUES) {
        return imp_vm_fail(self, VM_LIMIT, "this array would have more than %d values, the limit",
                           LIMIT_ARRAY_VALUES);
    }
    spend(self, (size_t)values / 4);
    return imp_check_allocation(self);
}

static vm_stop make(vm *self, object_class class, int64_t length, const shape *members, cell *out)
{
    vm_stop stop = check_room(self, length, members ? members->slot_count : 1);
    if (stop == VM_RUNNING) {
        *out = ref_cell(
            imp_array_create(self->store, maker_of(self), class, (uint32_t)length, members));
    }
    return stop;
}

vm_stop imp_make_array(vm *self, object_class class, int64_t length, cell *out)
{
    return make(self, class, length, NULL, out);
}

/* It goes no deeper than a type has dimensions. */
static vm_stop make_nested(vm *self, object_class class, const shape *members, const cell *lengths,
                           uint32_t count, cell *out)
{
    vm_stop stop = make(self, class, lengths[0].i, class.dimensions > 1 ? NULL : members, out);
    class.dimensions--;
    for (int64_t i = 0; stop == VM_RUNNING && count > 1 && i < lengths[0].i; i++) {
        stop = make_nested(self, class, members, lengths + 1, count - 1,
                           &((array *)out->ref)->cells[i]);
    }
    return stop;
}

vm_stop imp_make_arrays(vm *self, const class_def *def, uint32_t length_count, cell *args)
{
    cell made;
    vm_stop stop =
        make_nested(self, link_class(self, def), def->members, args, length_count, &made);
    return stop == VM_RUNNING ? give(args, made) : stop;
}

vm_stop imp_reject_index(vm *self, int64_t index, uint32_t length)
{
    return imp_vm_fail(self, VM_FAULT, "index %" PRId64 " is out of bounds for length %" PRIu32,
                       index, length);
}

static vm_stop check_index(vm *self, const array *items, int64_t index)
{
    if (!items) {
        return imp_vm_fail(self, VM_FAULT, "cannot use an element of null");
    }
    if (index < 0 || index >= items->length) {
        return imp_reject_index(self, index, items->length);
    }
    return VM_RUNNING;
}

vm_stop imp_read_element(vm *self, const cell *args, uint32_t part, cell *out)
{
    array *from = args[0].ref;
    vm_stop stop = check_index(self, from, args[1].i);
    if (stop == VM_RUNNING) {
        note_read(self, &from->watches, slot_bit((uint32_t)args[1].i));
        *out = from->cells[args[1].i * from->width + part];
    }
    return stop;
}

static vm_stop reject_object(vm *self, const char *verb, const object *value, const char *end)
{
    if (value->kind == OBJECT_WME) {
        return imp_vm_fail(self, VM_FAULT, "cannot %s a WME of type '%s' %s", verb,
                           ((const wme *)value)->type->name, end);
    }
    const char *sort = value->kind == OBJECT_STRING ? "String" : "Random";
    if (value->kind == OBJECT_ARRAY) {
        const object_class *class = &((const array *)value)->class;
        sort = class->base == CLASS_CHAR ? "char" : imp_kind_name(class->kind);
        sort = class->base == CLASS_LIST ? "List" : sort;
        sort = class->dimensions > 0 ? "array" : sort;
    }
    return imp_vm_fail(self, VM_FAULT, "cannot %s this %s %s", verb, sort, end);
}

/* An Enemy[] may be known only as a WME[], so what goes into it is checked. */
static bool can_hold(const array *self, cell value)
{
    object_class element = self->class;
    if (element.dimensions == 0) {
        return true;
    }
    element.dimensions--;
    return (element.dimensions == 0 && element.base <= CLASS_CHAR) || !value.ref ||
           imp_is_instance(value.ref, element);
}

static vm_stop write_cell(vm *self, array *into, uint32_t index, uint32_t part, cell value)
{
    cell *held = &into->cells[(size_t)index * into->width + part];
    spend_on_comparing(self, element_kind(into, part), value);
    if (cells_same(element_kind(into, part), *held, value)) {
        return VM_RUNNING;
    }
    if (!can_hold(into, value)) {
        return reject_object(self, "put", value.ref, "in an array of another type");
    }
    if (self->is_test && !is_new(self, into->serial)) {
        return imp_reject_change(self, "change an array");
    }
    *held = value;
    if (!self->is_test) {
        wake_watchers(self->store, &into->watches, slot_bit(index));
        note_write(self, false);
    }
    return VM_RUNNING;
}

vm_stop imp_write_element(vm *self, const cell *args, uint32_t part, cell value)
{
    vm_stop stop = check_index(self, args[0].ref, args[1].i);
    return stop == VM_RUNNING ? write_cell(self, args[0].ref, (uint32_t)args[1].i, part, value)
                              : stop;
}

static bool can_be_null(value_kind kind)
{
    return kind > KIND_DOUBLE;
}

vm_stop imp_box(vm *self, const class_def *def, cell *args)
{
    cell value = args[0];
    if (can_be_null(def->kind) && value.bits == 0) {
        return VM_RUNNING;
    }
    vm_stop stop = imp_make_array(self, link_class(self, def), 1, args);
    if (stop == VM_RUNNING) {
        ((array *)args[0].ref)->cells[0] = value;
    }
    return stop;
}

bool imp_is_of_class(const vm *self, const class_def *def, const object *tested)
{
    return tested && imp_is_instance(tested, link_class(self, def));
}

vm_stop imp_cast_object(vm *self, const class_def *def, cell *args)
{
    const object *cast = args[0].ref;
    bool unboxes = def->dimensions == 0 && def->base <= CLASS_CHAR;
    if (!cast) {
        return !unboxes || can_be_null(def->kind)
                   ? VM_RUNNING
                   : imp_vm_fail(self, VM_FAULT, "cannot cast null to '%s'", def->name);
    }
    if (!imp_is_of_class(self, def, cast)) {
        text wanted = {.allocator = &self->store->pool.allocator};
        imp_text_printf(&wanted, "to '%s'", def->name);
        vm_stop stop = reject_object(self, "cast", cast, imp_text_string(&wanted));
        imp_text_free(&wanted);
        return stop;
    }
    return unboxes ? give(args, ((const array *)cast)->cells[0]) : VM_RUNNING;
}

vm_stop imp_array_length(vm *self, cell *args)
{
    (void)self;
    return give(args, int_cell(((const array *)args[0].ref)->length));
}

static array *read_whole(vm *self, cell reference)
{
    array *read = reference.ref;
    note_read(self, &read->watches, WATCH_ALL);
    return read;
}

vm_stop imp_array_resize(vm *self, cell *args)
{
    const array *original = read_whole(self, args[0]);
    vm_stop stop = check_room(self, args[1].i, original->width);
    if (stop == VM_RUNNING) {
        args[0] =
            ref_cell(imp_array_copy(self->store, maker_of(self), original, (uint32_t)args[1].i));
    }
    return stop;
}

static bool has_range(const array *self, int64_t first, int64_t count)
{
    return self && first >= 0 && count >= 0 && first + count <= self->length;
}

static bool holds_values(const array *self)
{
    return self->class.dimensions == 1 && self->class.base <= CLASS_CHAR;
}

vm_stop imp_array_move(vm *self, cell *args)
{
    const array *from = read_whole(self, args[0]);
    array *into = args[2].ref;
    int64_t count = args[4].i;
    if (!has_range(from, args[1].i, count) || !has_range(into, args[3].i, count)) {
        return imp_vm_fail(self, VM_FAULT, "arraycopy goes out of the bounds of an array");
    }
    if ((holds_values(from) || holds_values(into)) && !imp_is_instance(&from->head, into->class)) {
        return imp_vm_fail(self, VM_FAULT, "arraycopy needs arrays of one type");
    }
    vm_stop stop = pay(self, (size_t)count * from->width);
    for (int64_t i = 0; i < count; i++) {
        int64_t at = args[3].i > args[1].i ? count - 1 - i : i; /* the two may overlap */
        const cell *element = &from->cells[(args[1].i + at) * from->width];
        for (uint32_t part = 0; stop == VM_RUNNING && part < from->width; part++) {
            stop = write_cell(self, into, (uint32_t)(args[3].i + at), part, element[part]);
        }
    }
    return stop;
}

vm_stop imp_array_to_string(vm *self, cell *args)
{
    if (!args[0].ref) {
        return imp_to_string(self, KIND_OBJECT, args[0], args);
    }
    const array *items = read_whole(self, args[0]);
    bool of_chars = holds_values(items) && items->class.base == CLASS_CHAR;
    text *out = &self->message;
    imp_text_clear(out);
    imp_text_printf(out, "[");
    for (uint32_t i = 0; i < items->length && out->bytes.count <= LIMIT_STRING_BYTES; i++) {
        imp_text_printf(out, "%s", i > 0 ? ", " : "");
        imp_write_text(self, element_kind(items, 0), of_chars, items->cells[i]);
    }
    imp_text_printf(out, "]");
    return imp_take_text(self, args);
}

vm_stop imp_join_chars(vm *self, cell *args)
{
    const array *chars = read_whole(self, args[0]);
    spend(self, 2 * (size_t)chars->length);
    imp_text_clear(&self->message);
    for (uint32_t i = 0; i < chars->length; i++) {
        uint32_t code = (uint32_t)chars->cells[i].i;
        if (i + 1 < chars->length && are_a_pair(code, (uint32_t)chars->cells[i + 1].i)) {
            code = join_pair(code, (uint32_t)chars->cells[++i].i);
        }
        imp_write_character(&self->message, code);
    }
    return imp_take_text(self, args);
}

vm_stop imp_list_to_array(vm *self, cell *args)
{
    const array *items = read_whole(self, args[0]);
    object_class objects = {.dimensions = 1, .base = CLASS_OBJECT, .kind = KIND_OBJECT};
    vm_stop stop = imp_make_array(self, objects, items->length, args);
    if (stop == VM_RUNNING) {
        memcpy(((array *)args[0].ref)->cells, items->cells, items->length * sizeof(cell));
    }
    return stop;
}

vm_stop imp_list_index_of(vm *self, cell *args)
{
    const array *items = read_whole(self, args[0]);
    uint32_t at = 0;
    while (at < items->length && items->cells[at].ref != args[1].ref) {
        at++;
    }
    spend(self, at);
    return give(args, int_cell(at < items->length ? (int64_t)at : -1));
}

/* As the documentation of Collections.shuffle describes it. */
vm_stop imp_list_shuffle(vm *self, cell *args)
{
    array *items = read_whole(self, args[0]);
    uint64_t *state = imp_draw_from(self, args[1].ref);
    vm_stop stop = pay(self, 8 * (size_t)items->length);
    for (uint32_t left = items->length; stop == VM_RUNNING && left > 1; left--) {
        uint32_t drawn = (uint32_t)java_random_below(state, (int32_t)left);
        cell last = items->cells[left - 1];
        stop = write_cell(self, items, left - 1, 0, items->cells[drawn]);
        stop = stop == VM_RUNNING ? write_cell(self, items, drawn, 0, last) : stop;
    }
    return stop;
}
