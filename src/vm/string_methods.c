/* A String is UTF-8, but Java counts in UTF-16 units. An `index` is in units, an `offset` in bytes.
 */
#include "vm/string_methods.h"

#include "lang/unicode.h"
#include "vm/access.h"
#include "vm/arrays.h"
#include "vm/strings.h"

#include <inttypes.h>

#define NOWHERE SIZE_MAX

static uint32_t units_of(char byte)
{
    return (uint32_t)(!continues_character(byte) + ((unsigned char)byte >= 0xF0));
}

static uint32_t count_units(const string *of, size_t end)
{
    uint32_t units = 0;
    for (size_t i = 0; i < end; i++) {
        units += units_of(of->bytes[i]);
    }
    return units;
}

/* Counted once, and paid for with the making of the String. */
static uint32_t length_of(string *of)
{
    if (of->units == 0) {
        of->units = count_units(of, of->length);
    }
    return of->units;
}

/* Of the character that the unit is part of. */
static size_t offset_of(vm *self, string *in, int64_t index)
{
    if (length_of(in) == in->length) {
        return (size_t)index;
    }
    size_t offset = 0;
    while (offset < in->length && (index -= units_of(in->bytes[offset])) >= 0) {
        offset++;
    }
    spend(self, offset / 2);
    return offset;
}

static vm_stop give_index(vm *self, cell *args, size_t offset)
{
    string *in = args[0].ref;
    if (offset == NOWHERE) {
        return give(args, int_cell(-1));
    }
    bool is_ascii = length_of(in) == in->length;
    spend(self, is_ascii ? 0 : offset / 2);
    return give(args, int_cell(is_ascii ? (uint32_t)offset : count_units(in, offset)));
}

/* Reads a String one unit at a time. */
typedef struct unit_reader {
    const char *at, *end;
    uint32_t pending; /* the second half of a pair */
} unit_reader;

static unit_reader units_from(const string *in, size_t offset)
{
    return (unit_reader){in->bytes + offset, in->bytes + in->length, 0};
}

/* -1 at the end. */
static int32_t next_unit(unit_reader *self)
{
    uint32_t code = self->pending;
    if (code) {
        self->pending = 0;
        return (int32_t)code;
    }
    if (self->at == self->end) {
        return -1;
    }
    code = imp_read_character(&self->at);
    if (code > UINT16_MAX) {
        self->pending = 0xDC00 + (code & 0x3FF);
        code = 0xD800 + ((code - 0x10000) >> 10);
    }
    return (int32_t)code;
}

vm_stop imp_string_length(vm *self, cell *args)
{
    (void)self;
    return give(args, int_cell(length_of(args[0].ref)));
}

vm_stop imp_string_char_at(vm *self, cell *args)
{
    string *in = args[0].ref;
    int64_t index = args[1].i;
    if (index < 0 || index >= length_of(in)) {
        return imp_reject_index(self, index, in->units);
    }
    size_t offset = offset_of(self, in, index);
    unit_reader reader = units_from(in, offset);
    int32_t first = next_unit(&reader);
    bool is_second = reader.pending && count_units(in, offset) < index;
    return give(args, int_cell(is_second ? next_unit(&reader) : first));
}

static vm_stop give_part(vm *self, cell *args, int64_t first, int64_t end)
{
    string *of = args[0].ref;
    if (first < 0 || first > end || end > length_of(of)) {
        return imp_vm_fail(self, VM_FAULT,
                           "substring from %" PRId64 " to %" PRId64
                           " is out of bounds for length %" PRIu32,
                           first, end, length_of(of));
    }
    size_t offset = offset_of(self, of, first);
    return imp_make_string(self, of->bytes + offset, offset_of(self, of, end) - offset, args);
}

vm_stop imp_string_substring(vm *self, cell *args)
{
    return give_part(self, args, args[1].i, args[2].i);
}

vm_stop imp_string_tail(vm *self, cell *args)
{
    return give_part(self, args, args[1].i, length_of(args[0].ref));
}

static bool occurs_at(vm *self, const string *in, size_t offset, string_def part)
{
    if (offset > in->length || part.length > in->length - offset ||
        continues_character(in->bytes[offset])) {
        return false;
    }
    uint32_t same = 0;
    while (same < part.length && in->bytes[offset + same] == part.bytes[same]) {
        same++;
    }
    spend(self, 1 + (size_t)same / 2);
    return same == part.length;
}

/* `step` is 1 or SIZE_MAX. It gives up when the fuel is spent, which `searched` then reports. */
static size_t find(vm *self, const string *in, size_t offset, size_t step, string_def part)
{
    for (; offset <= in->length && self->fuel >= 0; offset += step) {
        if (occurs_at(self, in, offset, part)) {
            return offset;
        }
    }
    return NOWHERE;
}

static vm_stop searched(vm *self, vm_stop stop)
{
    return stop == VM_RUNNING ? pay(self, 0) : stop;
}

static string_def bytes_of(cell value)
{
    const string *whole = value.ref;
    return (string_def){whole->bytes, whole->length};
}

vm_stop imp_string_index_of(vm *self, cell *args)
{
    string *in = args[0].ref;
    int64_t from = args[2].i < length_of(in) ? args[2].i : in->units;
    size_t offset = offset_of(self, in, from > 0 ? from : 0);
    return searched(self, give_index(self, args, find(self, in, offset, 1, bytes_of(args[1]))));
}

vm_stop imp_string_last_index_of(vm *self, cell *args)
{
    string *in = args[0].ref;
    int64_t from = args[2].i;
    if (from < 0) {
        return give_index(self, args, NOWHERE);
    }
    size_t offset = from < length_of(in) ? offset_of(self, in, from) : in->length;
    return searched(self,
                    give_index(self, args, find(self, in, offset, SIZE_MAX, bytes_of(args[1]))));
}

vm_stop imp_string_starts_with(vm *self, cell *args)
{
    string *in = args[0].ref;
    int64_t from = args[2].i;
    return give(args, int_cell(from >= 0 && from <= length_of(in) &&
                               occurs_at(self, in, offset_of(self, in, from), bytes_of(args[1]))));
}

vm_stop imp_string_ends_with(vm *self, cell *args)
{
    size_t offset = (size_t)bytes_of(args[0]).length - bytes_of(args[1]).length;
    return give(args, int_cell(occurs_at(self, args[0].ref, offset, bytes_of(args[1]))));
}

enum {
    SHARP_S = 0xDF,
    MICRO = 0xB5,
    CAPITAL_MU = 0x39C,
    CAPITAL_SIGMA = 0x3A3,
    FINAL_SIGMA = 0x3C2
};

/* Runs of capitals in ASCII, Latin-1, Greek and Cyrillic, and how far off their small letters are.
 */
static const struct {
    int32_t first, last, distance;
} capitals[] = {
    {'A', 'Z', 32},     {0xC0, 0xD6, 32},   {0xD8, 0xDE, 32},   {0x178, 0x178, 0xFF - 0x178},
    {0x386, 0x386, 38}, {0x388, 0x38A, 37}, {0x38C, 0x38C, 64}, {0x38E, 0x38F, 63},
    {0x391, 0x3A1, 32}, {0x3A3, 0x3AB, 32}, {0x400, 0x40F, 80}, {0x410, 0x42F, 32}};

static int32_t in_case(int32_t code, bool upper)
{
    if (upper && (code == MICRO || code == FINAL_SIGMA)) {
        return code == MICRO ? CAPITAL_MU : CAPITAL_SIGMA;
    }
    for (size_t i = 0; i < (code < 0x80 ? 1 : COUNT_OF(capitals)); i++) {
        int32_t capital = upper ? code - capitals[i].distance : code;
        if (capital >= capitals[i].first && capital <= capitals[i].last) {
            return upper ? capital : code + capitals[i].distance;
        }
    }
    return code;
}

static int32_t caseless(int32_t code)
{
    return in_case(in_case(code, true), false);
}

static bool has_case(int32_t code)
{
    return in_case(code, true) != in_case(code, false);
}

vm_stop imp_string_compare(vm *self, cell *args)
{
    unit_reader left = units_from(args[0].ref, 0);
    unit_reader right = units_from(args[1].ref, 0);
    for (;; spend(self, 2)) {
        int32_t a = next_unit(&left);
        int32_t b = next_unit(&right);
        if (a < 0 || b < 0) {
            int64_t longer = (int64_t)length_of(args[0].ref) - length_of(args[1].ref);
            return give(args, int_cell(longer));
        }
        int32_t difference = args[2].i ? caseless(a) - caseless(b) : a - b;
        if (difference != 0) {
            return give(args, int_cell(difference));
        }
    }
}

static bool ends_word(int32_t before, const char *after)
{
    return has_case(before) && !has_case((int32_t)imp_read_character(&after));
}

static vm_stop change_case(vm *self, cell *args, bool upper)
{
    const string *of = args[0].ref;
    spend(self, 2 * (size_t)of->length);
    imp_text_clear(&self->message);
    int32_t before = 0;
    for (const char *at = of->bytes; at < of->bytes + of->length;) {
        int32_t code = (int32_t)imp_read_character(&at);
        if (upper && code == SHARP_S) {
            imp_text_append(&self->message, "SS", 2);
        } else if (!upper && code == CAPITAL_SIGMA && ends_word(before, at)) {
            imp_write_character(&self->message, FINAL_SIGMA);
        } else {
            imp_write_character(&self->message, (uint32_t)in_case(code, upper));
        }
        before = code;
    }
    return imp_take_text(self, args);
}

vm_stop imp_string_to_lower(vm *self, cell *args)
{
    return change_case(self, args, false);
}

vm_stop imp_string_to_upper(vm *self, cell *args)
{
    return change_case(self, args, true);
}

vm_stop imp_string_trim(vm *self, cell *args)
{
    string_def kept = bytes_of(args[0]);
    spend(self, kept.length / 2);
    while (kept.length > 0 && (unsigned char)kept.bytes[0] <= ' ') {
        kept = (string_def){kept.bytes + 1, kept.length - 1};
    }
    while (kept.length > 0 && (unsigned char)kept.bytes[kept.length - 1] <= ' ') {
        kept.length--;
    }
    return imp_make_string(self, kept.bytes, kept.length, args);
}

vm_stop imp_string_replace(vm *self, cell *args)
{
    const string *in = args[0].ref;
    string_def old = bytes_of(args[1]);
    string_def fresh = bytes_of(args[2]);
    text *out = &self->message;
    imp_text_clear(out);
    size_t copied = 0;
    for (size_t at = find(self, in, 0, 1, old);
         at != NOWHERE && out->bytes.count <= LIMIT_STRING_BYTES;
         at = find(self, in, copied + (old.length == 0), 1, old)) {
        imp_text_append(out, in->bytes + copied, at - copied);
        imp_text_append(out, fresh.bytes, fresh.length);
        copied = at + old.length;
    }
    imp_text_append(out, in->bytes + copied, in->length - copied);
    return searched(self, imp_take_text(self, args));
}

/* The end of the piece that begins at `offset`. An empty separator parts every character. */
static size_t end_of_piece(vm *self, const string *in, size_t offset, string_def separator)
{
    size_t end = find(self, in, offset + (separator.length == 0), 1, separator);
    return end == NOWHERE ? in->length : end;
}

vm_stop imp_string_split(vm *self, cell *args)
{
    const string *in = args[0].ref;
    string_def separator = bytes_of(args[1]);
    int64_t count = 0;
    int64_t kept = in->length == 0; /* as in Java, empty pieces at the end are left out */
    for (size_t at = 0; at < in->length; at += separator.length) {
        size_t end = end_of_piece(self, in, at, separator);
        count++;
        kept = end > at ? count : kept;
        at = end;
    }
    object_class strings = {.dimensions = 1, .base = CLASS_STRING, .kind = KIND_STRING};
    vm_stop stop = imp_make_array(self, strings, kept, args);
    for (size_t i = 0, at = 0; stop == VM_RUNNING && i < (size_t)kept; i++) {
        size_t end = end_of_piece(self, in, at, separator);
        stop = imp_make_string(self, in->bytes + at, end - at, &((array *)args[0].ref)->cells[i]);
        stop = searched(self, stop);
        at = end + separator.length;
    }
    return stop;
}

vm_stop imp_string_to_chars(vm *self, cell *args)
{
    string *of = args[0].ref;
    unit_reader reader = units_from(of, 0);
    object_class chars = {.dimensions = 1, .base = CLASS_CHAR, .kind = KIND_INT};
    spend(self, of->length);
    vm_stop stop = imp_make_array(self, chars, length_of(of), args);
    for (uint32_t i = 0; stop == VM_RUNNING && i < of->units; i++) {
        ((array *)args[0].ref)->cells[i] = int_cell(next_unit(&reader));
    }
    return stop;
}

vm_stop imp_string_hash(vm *self, cell *args)
{
    unit_reader reader = units_from(args[0].ref, 0);
    uint64_t hash = 0;
    for (int32_t unit; (unit = next_unit(&reader)) >= 0; spend(self, 1)) {
        hash = hash * 31 + (uint32_t)unit;
    }
    return give(args, wrap_int(hash));
}

static vm_stop reject_number(vm *self, const string *written, const char *sort)
{
    enum { MOST_QUOTED = 40 };
    uint32_t length = written->length < MOST_QUOTED ? written->length : MOST_QUOTED;
    while (length > 0 && continues_character(written->bytes[length])) {
        length--;
    }
    return imp_vm_fail(self, VM_FAULT, "\"%.*s%s\" is not %s", (int)length, written->bytes,
                       length < written->length ? "..." : "", sort);
}

static const char *skip_sign(const char *at)
{
    return at + (*at == '-' || *at == '+');
}

static vm_stop parse_integer(vm *self, cell *args, uint64_t most, const char *sort)
{
    const string *written = args[0].ref;
    bool is_negative = written->bytes[0] == '-';
    const char *first = skip_sign(written->bytes);
    const char *at = first;
    uint64_t value = 0;
    for (; is_decimal_digit(*at) && value <= (most + is_negative - (uint64_t)(*at - '0')) / 10;
         at++) {
        value = value * 10 + (uint64_t)(*at - '0');
    }
    spend(self, written->length);
    if (at == first || at != written->bytes + written->length) {
        return reject_number(self, written, sort);
    }
    return give(args, bits_cell(is_negative ? 0 - value : value));
}

vm_stop imp_parse_int(vm *self, cell *args)
{
    return parse_integer(self, args, INT32_MAX, "an int");
}

vm_stop imp_parse_long(vm *self, cell *args)
{
    return parse_integer(self, args, INT64_MAX, "a long");
}

/* NULL if the text does not begin with a number. */
static const char *end_of_real(const char *at)
{
    static const char digits[] = "0123456789";
    size_t whole = strspn(at, digits);
    at += whole;
    size_t fraction = *at == '.' ? strspn(++at, digits) : 0;
    at += fraction;
    if (whole + fraction == 0) {
        return NULL;
    }
    if (*at != 'e' && *at != 'E') {
        return at;
    }
    at = skip_sign(at + 1);
    return is_decimal_digit(*at) ? at + strspn(at, digits) : NULL;
}

static vm_stop parse_real(vm *self, cell *args, bool single)
{
    enum { COST_OF_ROUNDING = 1024 };
    vm_stop stop = imp_string_trim(self, args);
    if (stop != VM_RUNNING) {
        return stop;
    }
    const string *written = args[0].ref;
    const char *first = skip_sign(written->bytes);
    const char *end = end_of_real(first);
    spend(self, COST_OF_ROUNDING + (size_t)written->length);
    double value = first[0] == 'N' ? NAN : INFINITY;
    if (end && end + (*end && strchr("fFdD", *end)) == written->bytes + written->length) {
        value = imp_parse_real(first, (size_t)(end - first), single);
    } else if (strcmp(first, "NaN") != 0 && strcmp(first, "Infinity") != 0) {
        return reject_number(self, written, "a number");
    }
    return give(args, real_cell(written->bytes[0] == '-' ? -value : value));
}

vm_stop imp_parse_float(vm *self, cell *args)
{
    return parse_real(self, args, true);
}

vm_stop imp_parse_double(vm *self, cell *args)
{
    return parse_real(self, args, false);
}
