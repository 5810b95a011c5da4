/* `new`, and the constructors that a type has without declaring any. */
#include "lang/members.h"
#include "lang/reflection.h"

/* Its own fields, after any key that it inherits; the one other choice is all of them. */
static variable_list constructor_fields(checker *c, const record *type)
{
    variable_list fields = {0};
    for (size_t i = 0; type && i < type->fields.members.count; i++) {
        variable *field = type->fields.members.items[i];
        if (i >= type->first_own_field || field == type->key) {
            APPEND(c->scratch, &fields, field);
        }
    }
    return fields;
}

static void describe_constructor(text *out, const variable_list *fields)
{
    for (size_t i = 0; i < fields->count; i++) {
        const variable *field = fields->items[i];
        imp_text_printf(out, "%s%s %s%s", i > 0 ? ", " : ", or (", field->type->name, field->name,
                        i + 1 == fields->count ? ")" : "");
    }
}

/* Converts the arguments, and lists the fields that they are for. False after an error. */
static bool match_fields(checker *c, const data_type *type, const expr_node *node,
                         term_list *arguments, variable_list *given)
{
    const record *fields_of = arguments->count > 0 ? type->record : NULL;
    variable_list own = constructor_fields(c, fields_of);
    variable_list all = fields_of ? fields_of->fields.members : own;
    *given = arguments->count == own.count ? own : all;
    if (arguments->count != given->count) {
        text choices = {.allocator = &c->scratch->allocator};
        describe_constructor(&choices, &own);
        if (all.count > own.count) {
            describe_constructor(&choices, &all);
        }
        imp_error(c->log, node->token->where, "'new %s' takes no arguments%s", type->name,
                  imp_text_string(&choices));
        return false;
    }
    for (size_t i = 0; i < given->count; i++) {
        arguments->items[i] = imp_coerce(c, arguments->items[i], given->items[i]->type,
                                         node->operands.items[i]->start);
    }
    return true;
}

static void initialize(checker *c, term *made, const variable *field, term *value)
{
    term *init = imp_term_of(c, TERM_INIT, imp_type(TYPE_VOID), value, NULL);
    init->slot = field->slot;
    imp_attach(c, made, init);
}

/* The initializers of the fields that were not given run after the arguments. */
static term *new_wme(checker *c, const record *type, const variable_list *given,
                     const term_list *arguments, location where)
{
    term *made = imp_term(c, TERM_NEW, &type->type, where);
    made->index = type->index;
    imp_note_in_own_memory(made->type);
    for (size_t i = 0; i < given->count; i++) {
        initialize(c, made, given->items[i], arguments->items[i]);
    }
    size_t others = given->count > 0 ? type->first_own_field : type->fields.members.count;
    for (size_t i = 0; given->count < type->fields.members.count && i < others; i++) {
        variable *field = type->fields.members.items[i];
        bool is_given = given->count > 0 && field == type->key;
        term *initial = is_given ? NULL : imp_initial_value(c, field, where);
        if (initial && !imp_is_default(initial)) {
            initialize(c, made, field, initial);
        }
    }
    return made;
}

static term *new_struct(checker *c, const expr_node *node, const data_type *type,
                        const term_list *arguments)
{
    term *made = imp_term(c, arguments->count ? TERM_STRUCT : TERM_CONSTANT, type, node->start);
    for (size_t i = 0; i < arguments->count; i++) {
        imp_attach(c, made, arguments->items[i]);
    }
    return made;
}

static term *new_built_in(checker *c, const expr_node *node, const data_type *type,
                          const term_list *arguments)
{
    term *only = arguments->count == 1 ? arguments->items[0] : NULL;
    location given_at = only ? node->operands.items[0]->start : node->start;
    if (type->tag == TYPE_RANDOM && arguments->count == 0) {
        return imp_builtin(c, BUILTIN_NEW_RANDOM, TYPE_RANDOM, node->start, NULL);
    }
    if (type->tag == TYPE_RANDOM && only) {
        term *seed = imp_coerce(c, only, imp_type(TYPE_LONG), given_at);
        return imp_builtin(c, BUILTIN_NEW_SEEDED_RANDOM, TYPE_RANDOM, node->start, seed);
    }
    if (type->tag == TYPE_OBJECT && arguments->count == 0) {
        term *zero = imp_constant(c, imp_type(TYPE_INT), int_cell(0), node->start);
        const data_type *objects = imp_array_of(c, type, 1, node->start);
        return imp_retype(c, imp_new_array(c, objects, zero, node->start), type);
    }
    if (type->tag == TYPE_STRING && arguments->count == 0) {
        return imp_string(c, string_of(""), node->start);
    }
    if (only && node->token->kind == TOKEN_NAME &&
        (is_primitive(type) || type->tag == TYPE_STRING)) {
        bool rounds = type->tag == TYPE_FLOAT && is_real(only->type);
        return rounds ? imp_convert(c, only, type) : imp_coerce(c, only, type, given_at);
    }
    if (type->tag == TYPE_RANDOM) {
        imp_error(c->log, node->token->where, "'new Random' takes no arguments, or (long seed)");
    } else if (!is_invalid(type)) {
        imp_error(c->log, node->token->where,
                  "'new' makes declared types, arrays and Random, not %s", type->name);
    }
    return imp_invalid(c);
}

term *imp_check_new(checker *c, const expr_node *node)
{
    const data_type *type = imp_resolve_type(c, node->token);
    term_list arguments = imp_check_values(c, &node->operands);
    variable_list given = {0};
    if (!type->record) {
        return new_built_in(c, node, type, &arguments);
    }
    if (is_reflection(type)) {
        imp_error(c->log, node->token->where, "'%s' is built in, and 'new' cannot make one",
                  type->name);
        return imp_invalid(c);
    }
    if (imp_is_uncertain(c, type)) {
        return imp_invalid(c);
    }
    if (type->record->members.constructors.families.count > 0) {
        term *made = new_wme(c, type->record, &given, &arguments, node->start);
        return imp_call_constructor(c, type->record, made, node, &arguments);
    }
    if (!match_fields(c, type, node, &arguments, &given)) {
        return imp_invalid(c);
    }
    if (type->tag == TYPE_STRUCT) {
        return new_struct(c, node, type, &arguments);
    }
    term *made = new_wme(c, type->record, &given, &arguments, node->start);
    return imp_construct_by_default(c, type->parent, made, node->token->where);
}

term *imp_construct(checker *c, const data_type *type, term *made, const expr_node *call)
{
    term_list arguments = imp_check_values(c, &call->operands);
    term *declared =
        type->record ? imp_call_constructor(c, type->record, made, call, &arguments) : NULL;
    variable_list given;
    if (declared || imp_is_uncertain(c, made->type) ||
        !match_fields(c, type, call, &arguments, &given)) {
        return declared ? declared : imp_invalid(c);
    }
    term *sequence = imp_statement(c, TERM_SEQUENCE, call->start);
    imp_attach(c, sequence, imp_construct_by_default(c, type, made, call->start));
    for (size_t i = 0; i < given.count; i++) {
        term *field = imp_field(c, made, given.items[i], call->start);
        imp_attach(c, sequence, imp_assign(c, field, arguments.items[i]));
    }
    return sequence;
}
