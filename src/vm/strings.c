#include "vm/strings.h"

#include "lang/unicode.h"
#include "vm/access.h"

#include <inttypes.h>

static vm_stop too_long(vm *self, const char *what)
{
    return imp_vm_fail(self, VM_LIMIT, "%s would be longer than %d bytes, the limit", what,
                       LIMIT_STRING_BYTES);
}

/* With no `bytes`, the caller fills in the text. */
static vm_stop make_string(vm *self, const char *bytes, size_t length, cell *out)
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

static vm_stop describe_object(vm *self, value_kind kind, const object *described, cell *out)
{
    imp_text_clear(&self->message);
    if (kind == KIND_WME) {
        const wme *record = (const wme *)described;
        imp_text_printf(&self->message, "%s#%" PRIu64, record->type->name, record->serial);
    } else {
        imp_text_printf(&self->message, "%s", imp_kind_name(kind));
    }
    return make_string(self, self->message.bytes.items, self->message.bytes.count, out);
}

vm_stop imp_to_string(vm *self, value_kind kind, cell value, cell *out)
{
    if (kind != KIND_STRING && kind_is_plain(kind)) {
        enum { COST_OF_DIGITS = 64, COST_OF_SHORTEST_DIGITS = 2048 };
        bool is_real = kind == KIND_FLOAT || kind == KIND_DOUBLE;
        spend(self, is_real ? COST_OF_SHORTEST_DIGITS : COST_OF_DIGITS);
        char digits[NUMBER_TEXT_SIZE];
        return make_string(self, digits, imp_format_cell(kind, value, digits), out);
    }
    if (!value.ref) {
        string_def null = text_of(NULL);
        return make_string(self, null.bytes, null.length, out);
    }
    if (kind == KIND_STRING || kind == KIND_MEMORY) {
        *out = value;
        return VM_RUNNING;
    }
    return describe_object(self, kind, value.ref, out);
}

vm_stop imp_char_to_string(vm *self, uint32_t code, cell *out)
{
    imp_text_clear(&self->message);
    imp_write_character(&self->message, code);
    return make_string(self, self->message.bytes.items, self->message.bytes.count, out);
}

vm_stop imp_concatenate(vm *self, const cell *parts, uint32_t count, cell *out)
{
    size_t length = 0;
    for (uint32_t i = 0; i < count && length <= LIMIT_STRING_BYTES; i++) {
        length += text_of(parts[i].ref).length;
    }
    cell joined;
    vm_stop stop = make_string(self, NULL, length, &joined);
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

int32_t imp_string_length(const string *measured)
{
    int32_t units = 0;
    for (uint32_t i = 0; i < measured->length; i++) {
        char byte = measured->bytes[i];
        units += !continues_character(byte) + ((unsigned char)byte >= 0xF0);
    }
    return units;
}
