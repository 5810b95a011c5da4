#include "scenario/values.h"

#include "api/values.h"
#include "lang/unicode.h"
#include "scenario/terms.h"

#include <inttypes.h>

static impel_value value_of_term(const term *given)
{
    return given->agent ? impel_agent_value(given->agent->id) : given->value;
}

impel_value *imp_given_values(stage *self, term_list terms)
{
    impel_value *values = ARENA_ARRAY(self->memory, impel_value, terms.count);
    for (size_t i = 0; i < terms.count; i++) {
        values[i] = value_of_term(&terms.items[i]);
    }
    return values;
}

impel_named_value *imp_given_fields(stage *self, term_list terms)
{
    impel_named_value *fields = ARENA_ARRAY(self->memory, impel_named_value, terms.count);
    for (size_t i = 0; i < terms.count; i++) {
        fields[i] = (impel_named_value){terms.items[i].name, value_of_term(&terms.items[i])};
    }
    return fields;
}

impel_value imp_keep_value(stage *self, impel_value value)
{
    if (value.type == IMPEL_STRING && value.as.s) {
        value.as.s = imp_arena_string(self->memory, value.as.s);
    } else if (value.type == IMPEL_WME && value.as.wme) {
        impel_wme *copy = imp_keep(self->memory, value.as.wme, 1, sizeof *copy);
        impel_named_value *fields =
            imp_keep(self->memory, copy->fields, copy->field_count, sizeof *fields);
        for (size_t i = 0; i < copy->field_count; i++) {
            fields[i].value = imp_keep_value(self, fields[i].value);
        }
        copy->fields = fields;
        value.as.wme = copy;
    }
    return value;
}

/* Testing. */

static bool relates(relation wanted, bool is_less, bool is_equal, bool is_greater)
{
    const bool answers[] = {[EQUAL] = is_equal,     [UNEQUAL] = !is_equal,
                            [LESS] = is_less,       [AT_MOST] = is_less || is_equal,
                            [GREATER] = is_greater, [AT_LEAST] = is_greater || is_equal};
    return answers[wanted];
}

static bool is_same_reference(const stage *self, const term *test, const impel_value *found)
{
    if (found->type == IMPEL_STRING) {
        const char *wanted = test->value.as.s;
        return wanted && found->as.s ? same_name(wanted, found->as.s) : wanted == found->as.s;
    }
    return test->wme && found->as.wme
               ? imp_wme_matches(self, test->wme, test->fields, found->as.wme)
               : !test->wme && !found->as.wme;
}

static bool passes(const stage *self, const term *test, const impel_value *found)
{
    value_kind kind = (value_kind)found->type;
    if (kind == KIND_STRING || kind == KIND_WME) {
        return relates(test->relation, false, is_same_reference(self, test, found), false);
    }
    impel_value wanted = value_of_term(test);
    cell a = cell_at(kind, &found->as);
    cell b = cell_at(kind, &wanted.as);
    if (kind == KIND_FLOAT || kind == KIND_DOUBLE) {
        bool is_equal = a.d == b.d || (isnan(a.d) && isnan(b.d));
        return relates(test->relation, a.d < b.d, is_equal, b.d < a.d);
    }
    return relates(test->relation, a.i < b.i, a.i == b.i, b.i < a.i);
}

bool imp_arguments_match(const stage *self, term_list terms, const impel_value *arguments)
{
    for (size_t i = 0; i < terms.count; i++) {
        if (!passes(self, &terms.items[i], &arguments[terms.items[i].slot])) {
            return false;
        }
    }
    return true;
}

bool imp_fields_match(const stage *self, term_list terms, const impel_named_value *fields,
                      size_t count)
{
    for (size_t i = 0; i < terms.count; i++) {
        size_t place = 0;
        while (place < count && !same_name(fields[place].name, terms.items[i].name)) {
            place++;
        }
        if (place == count || !passes(self, &terms.items[i], &fields[place].value)) {
            return false;
        }
    }
    return true;
}

bool imp_wme_matches(const stage *self, const type_def *type, term_list terms,
                     const impel_wme *found)
{
    const program *source = self->file->program;
    for (uint32_t i = 0; i < source->type_count; i++) {
        if (same_name(source->types[i].name, found->type)) {
            return imp_extends(source, &source->types[i], type) &&
                   imp_fields_match(self, terms, found->fields, found->field_count);
        }
    }
    return false;
}

/* Showing. */

void imp_show_string(text *out, const char *string)
{
    static const char special[] = "\"\\\n\t";
    imp_text_printf(out, "\"");
    while (*string) {
        uint32_t code = imp_read_character(&string);
        const char *escaped = code < 0x80 ? strchr(special, (int)code) : NULL;
        if (escaped) {
            imp_text_printf(out, "\\%c", "\"\\nt"[escaped - special]);
        } else if (is_control(code)) {
            imp_text_printf(out, "\\u%04" PRIX32, code);
        } else {
            imp_write_character(out, code);
        }
    }
    imp_text_printf(out, "\"");
}

static const char *name_of_agent(const stage *self, impel_agent_id id)
{
    for (size_t i = 0; id.generation && i < self->test->cast.count; i++) {
        if (PACKED(self->test->cast.items[i]->id) == PACKED(id)) {
            return self->test->cast.items[i]->name;
        }
    }
    return "null";
}

static void show_value(const stage *self, text *out, const impel_value *value)
{
    if (value->type == IMPEL_STRING && value->as.s) {
        imp_show_string(out, value->as.s);
    } else if (value->type == IMPEL_WME && value->as.wme) {
        imp_show_wme(self, out, value->as.wme);
    } else if (value->type == IMPEL_AGENT) {
        imp_text_printf(out, "%s", name_of_agent(self, value->as.agent));
    } else if (value->type == IMPEL_HANDLE && value->as.handle) {
        imp_text_printf(out, "%" PRId64, value->as.l);
    } else {
        char digits[NUMBER_TEXT_SIZE];
        imp_text_append(out, digits, impel_value_format(value, digits, sizeof digits));
    }
}

void imp_show_field(const stage *self, text *out, const impel_named_value *field)
{
    imp_text_printf(out, "%s=", field->name);
    show_value(self, out, &field->value);
}

void imp_show_wme(const stage *self, text *out, const impel_wme *shown)
{
    imp_text_printf(out, "%s", shown->type);
    for (size_t i = 0; i < shown->field_count; i++) {
        imp_text_printf(out, i ? ", " : "(");
        imp_show_field(self, out, &shown->fields[i]);
    }
    imp_text_append(out, ")", shown->field_count > 0);
}

static void show_in_order(const stage *self, text *out, const char *name, const shape *members,
                          const impel_value *values)
{
    imp_text_printf(out, "%s(", name);
    for (uint32_t i = 0; i < members->member_count; i++) {
        const member_def *member = &members->members[i];
        imp_text_printf(out, "%s", i ? ", " : "");
        if (member->type.kind == KIND_STRUCT) {
            const struct_def *inner = &self->file->program->structs[member->type.index];
            show_in_order(self, out, inner->name, &inner->members, &values[member->slot]);
        } else {
            show_value(self, out, &values[member->slot]);
        }
    }
    imp_text_printf(out, ")");
}

void imp_show_act(const stage *self, text *out, const occurrence *start)
{
    show_in_order(self, out, start->act->name, &start->act->parameters, start->arguments);
}

void imp_show_rest(text *out, size_t count, size_t shown)
{
    if (count > shown) {
        imp_text_printf(out, "  and %zu more\n", count - shown);
    }
}
