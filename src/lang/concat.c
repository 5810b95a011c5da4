/* Values as text. */
#include "lang/members.h"

#include "base/limits.h"
#include "lang/reflection.h"
#include "lang/unicode.h"

/* Constants gather in `pending` until something that is not one comes. */
typedef struct joiner {
    checker *c;
    term *joined;
    text pending;
} joiner;

static void join(joiner *self, term *value);

static joiner new_joiner(checker *c, location where)
{
    return (joiner){c,
                    imp_term(c, TERM_CONCAT, imp_type(TYPE_STRING), where),
                    {.allocator = &c->scratch->allocator}};
}

static void join_bytes(joiner *self, string_def string)
{
    if (self->pending.bytes.count + string.length > LIMIT_STRING_BYTES) {
        imp_error(self->c->log, self->joined->where,
                  "this String is too long (the limit is %d bytes)", LIMIT_STRING_BYTES);
        self->joined->type = imp_type(TYPE_INVALID);
    } else {
        imp_text_append(&self->pending, string.bytes, string.length);
    }
}

static term *take_pending(joiner *self)
{
    string_def string = {imp_text_string(&self->pending), (uint32_t)self->pending.bytes.count};
    self->pending = (text){.allocator = self->pending.allocator};
    return imp_string(self->c, string, self->joined->where);
}

static void flush(joiner *self)
{
    if (self->pending.bytes.count > 0) {
        imp_attach(self->c, self->joined, take_pending(self));
    }
}

static term *finish(joiner *self)
{
    term *joined = self->joined;
    if (is_invalid(joined->type)) {
        return imp_invalid(self->c);
    }
    if (joined->operands.count == 0) {
        return take_pending(self);
    }
    flush(self);
    if (joined->operands.count > 1) {
        return joined;
    }
    term *only = joined->operands.items[0];
    bool is_never_null = only->kind == TERM_TEXT || only->kind == TERM_CONCAT;
    return is_never_null ? only : imp_term_of(self->c, TERM_TEXT, joined->type, only, NULL);
}

static void join_constant(joiner *self, const term *value)
{
    char digits[NUMBER_TEXT_SIZE];
    if (value->string.bytes) {
        join_bytes(self, value->string);
    } else if (value->type->tag == TYPE_CHAR) {
        imp_write_character(&self->pending, (uint32_t)value->value.bits);
    } else if (is_nullable(value->type)) {
        join_bytes(self, string_of("null"));
    } else {
        (void)imp_format_cell(value->type->kind, value->value, digits);
        join_bytes(self, string_of(digits));
    }
}

/* `value` is a variable, so that it can be read once for each member. */
static void join_members(joiner *self, term *value)
{
    const variable_list *members = &value->type->record->fields.members;
    join_bytes(self, string_of(value->type->name));
    join_bytes(self, string_of("("));
    for (size_t i = 0; i < members->count; i++) {
        join_bytes(self, string_of(i > 0 ? ", " : ""));
        join(self, imp_field(self->c, value, members->items[i], value->where));
    }
    join_bytes(self, string_of(")"));
}

static term *text_of_struct(checker *c, term *value)
{
    term *sequence = imp_statement(c, TERM_SEQUENCE, value->where);
    joiner members = new_joiner(c, value->where);
    join_members(&members, imp_temporary(c, sequence, value->type, value));
    return imp_yield(c, sequence, finish(&members));
}

static term *text_of(checker *c, term *value)
{
    term *of_property = imp_property_text(c, value);
    if (of_property) {
        return of_property;
    }
    switch (value->type->tag) {
    case TYPE_STRING:
        return value;
    case TYPE_MEMORY:
        return imp_retype(c, value, imp_type(TYPE_STRING));
    case TYPE_CHAR:
        return imp_builtin(c, BUILTIN_CHAR_TO_STRING, TYPE_STRING, value->where, value);
    case TYPE_LIST:
        return imp_builtin(c, BUILTIN_ARRAY_TO_STRING, TYPE_STRING, value->where, value);
    case TYPE_STRUCT:
        return text_of_struct(c, value);
    default:
        return imp_term_of(c, TERM_TEXT, imp_type(TYPE_STRING), value, NULL);
    }
}

static void join(joiner *self, term *value)
{
    term *declared = imp_declared_text(self->c, value);
    if (is_invalid(value->type)) {
        self->joined->type = value->type;
    } else if (declared) {
        join(self, declared);
    } else if (value->type->tag == TYPE_STRUCT && value->kind == TERM_VARIABLE) {
        join_members(self, value);
    } else if (value->type->tag != TYPE_STRUCT && is_constant(value)) {
        join_constant(self, value);
    } else {
        flush(self);
        imp_attach(self->c, self->joined, text_of(self->c, value));
    }
}

term *imp_join_texts(checker *c, term *const *values, size_t count)
{
    joiner self = new_joiner(c, values[0]->where);
    for (size_t i = 0; i < count; i++) {
        join(&self, values[i]);
    }
    return finish(&self);
}
