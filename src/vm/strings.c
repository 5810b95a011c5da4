#include "vm/strings.h"

#include "memory/array.h"
#include "vm/access.h"

static vm_stop too_long(vm *self, const char *what)
{
    return imp_vm_fail(self, VM_LIMIT, "%s would be longer than %d bytes, the limit", what,
                       LIMIT_STRING_BYTES);
}

vm_stop imp_make_string(vm *self, const char *bytes, size_t length, cell *out)
{
    vm_stop stop =
        length > LIMIT_STRING_BYTES ? too_long(self, "this String") : imp_check_allocation(self);
    if (stop == VM_RUNNING) {
        *out = ref_cell(imp_string_create(self->store, maker_of(self), bytes, length));
    }
    return stop;
}

static string_def text_of(const string *value)
{
    return value ? (string_def){value->bytes, value->length} : (string_def){"null", 4};
}

void imp_write_text(vm *self, value_kind kind, bool is_char, cell value)
{
    enum { COST_OF_DIGITS = 64, COST_OF_SHORTEST_DIGITS = 2048 };
    bool may_be_real = kind == KIND_FLOAT || kind == KIND_DOUBLE ||
                       (kind == KIND_OBJECT && value.ref && is_box(value.ref));
    spend(self, may_be_real ? COST_OF_SHORTEST_DIGITS : COST_OF_DIGITS);
    imp_describe_cell(&self->message, kind, is_char, value);
}

vm_stop imp_take_text(vm *self, cell *out)
{
    return imp_make_string(self, imp_text_string(&self->message), self->message.bytes.count, out);
}

vm_stop imp_to_string(vm *self, value_kind kind, cell value, cell *out)
{
    if (kind_is_reference(kind) && value.ref &&
        ((const object *)value.ref)->kind == OBJECT_STRING) {
        *out = value;
        return VM_RUNNING;
    }
    imp_text_clear(&self->message);
    imp_write_text(self, kind, false, value);
    return imp_take_text(self, out);
}

vm_stop imp_char_to_string(vm *self, uint32_t code, cell *out)
{
    imp_text_clear(&self->message);
    imp_describe_cell(&self->message, KIND_INT, true, int_cell(code));
    return imp_take_text(self, out);
}

vm_stop imp_concatenate(vm *self, const cell *parts, uint32_t count, cell *out)
{
    size_t length = 0;
    for (uint32_t i = 0; i < count && length <= LIMIT_STRING_BYTES; i++) {
        length += text_of(parts[i].ref).length;
    }
    cell joined;
    vm_stop stop = imp_make_string(self, NULL, length, &joined);
    if (stop != VM_RUNNING) {
        return stop;
    }
    char *end = ((string *)joined.ref)->bytes;
    for (uint32_t i = 0; i < count; i++) {
        string_def part = text_of(parts[i].ref);
        memcpy(end, part.bytes, part.length);
        end += part.length;
    }
    *out = joined;
    return VM_RUNNING;
}

vm_stop imp_print(vm *self, const string *printed)
{
    /* Lines are kept until the tick ends, so the instruction limit must bound their room. */
    enum { COST_OF_A_LINE = 64 };
    string_def part = text_of(printed);
    if (self->line.bytes.count + part.length > LIMIT_STRING_BYTES) {
        return too_long(self, "this line");
    }
    spend(self, COST_OF_A_LINE + (size_t)part.length);
    imp_text_append(&self->line, part.bytes, part.length);
    return VM_RUNNING;
}
