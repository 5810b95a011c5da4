/* Reads JSON straight into an event's slots, which say what may come next. */
#include "chart/params.h"

#include "base/number.h"
#include "base/slots.h"
#include "lang/unicode.h"

#include <math.h>
#include <string.h>

typedef struct param_reader {
    store *store;
    wme *into;
    const char *at;
    text path;  /* of the field being read: "position.x" */
    text words; /* the last string */
} param_reader;

static bool skip(const char **at, const char *wanted)
{
    size_t length = strlen(wanted);
    bool is_there = strncmp(*at, wanted, length) == 0;
    *at += is_there ? length : 0;
    return is_there;
}

static bool take(param_reader *self, const char *wanted)
{
    self->at += strspn(self->at, " \t\r\n");
    return skip(&self->at, wanted);
}

static bool take_unit(param_reader *self, uint32_t *unit)
{
    static const char digits[] = "0123456789abcdef0123456789ABCDEF";
    if (strspn(self->at, digits) < 4) {
        return false;
    }
    *unit = 0;
    for (int i = 0; i < 4; i++) {
        *unit = *unit << 4 | (uint32_t)(strchr(digits, *self->at++) - digits) % 16;
    }
    return true;
}

static bool take_escape(param_reader *self, text *out)
{
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = *self->at ? strchr(letters, *self->at) : NULL;
    if (letter) {
        self->at++;
        imp_text_append(out, &meanings[letter - letters], 1);
        return true;
    }
    uint32_t code;
    if (!skip(&self->at, "u") || !take_unit(self, &code)) {
        return false;
    }
    const char *after = self->at;
    uint32_t second;
    if (skip(&self->at, "\\u") && take_unit(self, &second) && are_a_pair(code, second)) {
        code = join_pair(code, second);
    } else {
        self->at = after;
    }
    imp_write_character(out, code);
    return true;
}

static bool take_string(param_reader *self, text *out)
{
    bool is_sound = take(self, "\"");
    while (is_sound && !skip(&self->at, "\"")) {
        size_t plain = strcspn(self->at, "\"\\");
        imp_text_append(out, self->at, plain);
        self->at += plain;
        is_sound = *self->at == '"' || (skip(&self->at, "\\") && take_escape(self, out));
    }
    return is_sound;
}

static bool take_words(param_reader *self)
{
    imp_text_clear(&self->words);
    return take_string(self, &self->words);
}

static bool read_digits(const char **at, uint64_t most, uint64_t *value)
{
    const char *first = *at;
    for (*value = 0; is_decimal_digit(**at); ++*at) {
        uint64_t digit = (uint64_t)(**at - '0');
        if (*value > (most - digit) / 10) {
            return false;
        }
        *value = *value * 10 + digit;
    }
    return *at > first;
}

static bool read_integer(const char **at, int64_t least, int64_t most, cell *out)
{
    bool is_negative = skip(at, "-");
    uint64_t size;
    if (!read_digits(at, (uint64_t)INT64_MAX + is_negative, &size)) {
        return false;
    }
    (void)skip(at, ".0");
    *out = bits_cell(is_negative ? 0 - size : size);
    return out->i >= least && out->i <= most;
}

static bool read_int(const char **at, const char *type_name, cell *out)
{
    static const struct {
        const char *name;
        int32_t least, most;
    } narrow[] = {
        {"byte", INT8_MIN, INT8_MAX}, {"short", INT16_MIN, INT16_MAX}, {"char", 0, UINT16_MAX}};
    for (size_t i = 0; i < COUNT_OF(narrow); i++) {
        if (strcmp(type_name, narrow[i].name) == 0) {
            return read_integer(at, narrow[i].least, narrow[i].most, out);
        }
    }
    return read_integer(at, INT32_MIN, INT32_MAX, out);
}

static bool skip_digits(const char **at)
{
    size_t count = strspn(*at, "0123456789");
    *at += count;
    return count > 0;
}

static bool read_real(const char **at, bool single, cell *out)
{
    double sign = skip(at, "-") ? -1 : 1;
    const char *first = *at;
    if (skip(at, "NaN") || skip(at, "Infinity")) {
        *out = real_cell(*first == 'N' ? NAN : sign * INFINITY);
        return true;
    }
    if (!skip_digits(at) || (skip(at, ".") && !skip_digits(at))) {
        return false;
    }
    if (skip(at, "e") || skip(at, "E")) {
        (void)(skip(at, "+") || skip(at, "-"));
        if (!skip_digits(at)) {
            return false;
        }
    }
    *out = real_cell(sign * imp_parse_real(first, (size_t)(*at - first), single));
    return true;
}

/* As ECMAScript has it, a number; or as ABL prints it. */
static bool read_id(const char **at, value_kind kind, cell *out)
{
    uint64_t slot, generation;
    *out = bits_cell(0);
    if (kind == KIND_AGENT && skip(at, "agent#")) {
        if (!read_digits(at, UINT32_MAX, &slot) || !skip(at, ".") ||
            !read_digits(at, UINT32_MAX, &generation)) {
            return false;
        }
        *out = bits_cell(pack_id((uint32_t)slot, (uint32_t)generation));
        return true;
    }
    (void)(kind == KIND_HANDLE && skip(at, "handle#"));
    return skip(at, "null") || read_digits(at, UINT64_MAX, &out->bits);
}

static bool read_scalar(const char **at, const slot_def *slot, cell *out)
{
    switch (slot->kind) {
    case KIND_BOOL:
        *out = int_cell(skip(at, "true"));
        return out->i || skip(at, "false");
    case KIND_INT:
        return read_int(at, slot->type_name, out);
    case KIND_LONG:
        return read_integer(at, INT64_MIN, INT64_MAX, out);
    case KIND_FLOAT:
    case KIND_DOUBLE:
        return read_real(at, slot->kind == KIND_FLOAT, out);
    case KIND_HANDLE:
    case KIND_AGENT:
        return read_id(at, slot->kind, out);
    default:
        *out = ref_cell(NULL);
        return skip(at, "null");
    }
}

static bool words_fit(const param_reader *self, const slot_def *slot, cell *out)
{
    const char *words = imp_text_string(&self->words);
    const char *end = words + self->words.bytes.count;
    return read_scalar(&words, slot, out) && words == end;
}

/* What a JSON number cannot hold travels as a string. */
static bool take_value(param_reader *self, const slot_def *slot, cell *out)
{
    value_kind kind = slot->kind;
    if ((kind == KIND_FLOAT || kind == KIND_DOUBLE) && take(self, "{")) {
        return take(self, "\"$impel\"") && take(self, ":") && take_words(self) &&
               words_fit(self, slot, out) && take(self, "}");
    }
    (void)take(self, "");
    if (*self->at != '"') {
        return read_scalar(&self->at, slot, out);
    }
    if (!take_words(self)) {
        return false;
    }
    if (kind == KIND_STRING) {
        *out = ref_cell(imp_string_create(self->store, NO_MAKER, imp_text_string(&self->words),
                                          self->words.bytes.count));
        return true;
    }
    return (kind == KIND_LONG || kind == KIND_HANDLE || kind == KIND_AGENT) &&
           words_fit(self, slot, out);
}

static bool take_fields(param_reader *self);

static bool take_field(param_reader *self)
{
    if (!take_string(self, &self->path) || !take(self, ":")) {
        return false;
    }
    const shape *fields = &self->into->type->fields;
    const char *path = imp_text_string(&self->path);
    size_t length = self->path.bytes.count;
    for (uint32_t i = 0; i < fields->slot_count; i++) {
        const char *name = fields->slots[i].name;
        if (strlen(name) < length || memcmp(name, path, length) != 0) {
            continue;
        }
        if (name[length] == '\0') {
            return take_value(self, &fields->slots[i], &self->into->fields[i]);
        }
        if (name[length] == '.') {
            imp_text_append(&self->path, ".", 1);
            return take_fields(self);
        }
    }
    return false;
}

/* Of the event, or of a struct in it. */
static bool take_fields(param_reader *self)
{
    size_t prefix = self->path.bytes.count;
    if (!take(self, "{")) {
        return false;
    }
    if (take(self, "}")) {
        return true;
    }
    do {
        self->path.bytes.count = prefix;
        if (!take_field(self)) {
            return false;
        }
    } while (take(self, ","));
    return take(self, "}");
}

wme *imp_event_of_params(store *shared, const wme_type *type, const string *data)
{
    wme *made = imp_wme_create(shared, NO_MAKER, type);
    if (!data) {
        return made;
    }
    text empty = {.allocator = &shared->pool.allocator};
    param_reader reader = {shared, made, data->bytes, empty, empty};
    bool fits =
        take_fields(&reader) && take(&reader, "") && reader.at == data->bytes + data->length;
    imp_text_free(&reader.path);
    imp_text_free(&reader.words);
    return fits ? made : NULL;
}
