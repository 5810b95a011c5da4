/* Fields, accessors, method calls and constructors. */
#include "lang/checker.h"

#include "lang/reflection.h"

/* A member of a variable or of a field is a narrower view of it, and so can be assigned. */
term *imp_field(checker *c, term *owner, variable *field, location where)
{
    if (is_invalid(field->type)) {
        return imp_invalid(c);
    }
    if (owner->type->tag != TYPE_STRUCT) {
        term *read = imp_term(c, TERM_FIELD, field->type, where);
        imp_attach(c, read, owner);
        read->op = OP_GET_FIELD;
        read->slot = field->slot;
        read->variable = field;
        return read;
    }
    if (owner->kind != TERM_VARIABLE && owner->kind != TERM_FIELD) {
        term *sequence = imp_statement(c, TERM_SEQUENCE, where);
        term *held = imp_temporary(c, sequence, owner->type, owner);
        return imp_yield(c, sequence, imp_field(c, held, field, where));
    }
    term *part = imp_retype(c, owner, field->type);
    part->slot += field->slot;
    return part;
}

/* Whether it would only repeat an error to say that the type lacks something. */
static bool is_uncertain(const checker *c, const data_type *type)
{
    return is_invalid(type) || (type->record && type->record->damaged) || imp_enough_errors(c->log);
}

term *imp_select(checker *c, term *owner, const token *name)
{
    variable *field = imp_find_field(owner->type, name->text);
    if (field) {
        return imp_field(c, owner, field, name->where);
    }
    if (!is_uncertain(c, owner->type)) {
        guess spelling = {.written = name->text};
        for (const data_type *type = owner->type; type && type->record; type = type->parent) {
            imp_guess_among(&spelling, &type->record->own_fields);
        }
        imp_error(c->log, name->where, "%s has no field '%s'%s", owner->type->name, name->text,
                  imp_did_you_mean(c->scratch, &spelling));
    }
    return imp_invalid(c);
}

term *imp_check_member(checker *c, const expr_node *node)
{
    term *status = imp_reflection_constant(c, node);
    if (status) {
        return status;
    }
    const char *owner = imp_library_class(c, node->subject);
    if (owner) {
        return imp_library_constant(c, owner, node->token);
    }
    return imp_select(c, imp_check_value(c, node->subject), node->token);
}

static const char *accessor_name(checker *c, const char *prefix, const char *field)
{
    int first = *field >= 'a' && *field <= 'z' ? *field - 'a' + 'A' : *field;
    return imp_format(c->scratch, "%s%c%s", prefix, first, field + 1);
}

/* The field that `getX` or the like stands for, or NULL. */
static variable *accessed_field(checker *c, const data_type *type, const char *method,
                                const char *prefix)
{
    if (strncmp(method, prefix, strlen(prefix)) != 0) {
        return NULL;
    }
    const char *rest = method + strlen(prefix);
    if (!*rest || (*rest >= 'a' && *rest <= 'z')) {
        return NULL;
    }
    char *lowered = imp_arena_string(c->scratch, rest);
    *lowered = (char)(*rest >= 'A' && *rest <= 'Z' ? *rest - 'A' + 'a' : *rest);
    variable *field = imp_find_field(type, lowered);
    return field ? field : imp_find_field(type, rest);
}

static void guess_accessor(checker *c, const data_type *type, guess *spelling)
{
    const variable_list *fields = &type->record->fields.members;
    for (size_t i = 0; i < fields->count; i++) {
        const variable *field = fields->items[i];
        const char *getter = accessor_name(c, "get", field->name);
        if (same_name(field->name, spelling->written)) {
            spelling->nearest = getter;
            return;
        }
        imp_guess_name(spelling, getter);
        imp_guess_name(spelling, accessor_name(c, "set", field->name));
        if (field->type->tag == TYPE_BOOLEAN) {
            imp_guess_name(spelling, accessor_name(c, "is", field->name));
        }
    }
}

/* NULL if the method is no accessor. */
static term *check_accessor(checker *c, term *owner, const expr_node *call,
                            const term_list *arguments)
{
    const token *name = call->token;
    variable *written = accessed_field(c, owner->type, name->text, "set");
    variable *field = written ? written : accessed_field(c, owner->type, name->text, "get");
    if (!field) {
        field = accessed_field(c, owner->type, name->text, "is");
        if (!field || !imp_is_subtype(field->type, imp_type(TYPE_BOOLEAN))) {
            return NULL;
        }
    }
    if (arguments->count != (written ? 1U : 0U)) {
        imp_error(c->log, name->where, "'%s' takes %s", name->text,
                  written ? "one argument" : "no arguments");
        return imp_invalid(c);
    }
    term *place = imp_field(c, owner, field, name->where);
    if (!written) {
        return place;
    }
    term *value = imp_coerce(c, arguments->items[0], field->type, call->operands.items[0]->start);
    return imp_assign(c, imp_require_place(c, place, name->where), value);
}

static void reject_function(checker *c, const token *name)
{
    const char *advice = "functions are not supported";
    if (c->entity && imp_names_find(&c->entity->goals.families, name->text)) {
        advice = "it is a goal, which only a 'subgoal' or 'spawngoal' step can start";
    } else if (c->entity && imp_names_find(&c->entity->acts.families, name->text)) {
        advice = "it is an act, which only an 'act' step can start";
    } else if (imp_find_type(c, name->text)) {
        advice = "write 'new' before it";
    } else if (imp_library_owner(name->text)) {
        advice = imp_format(c->scratch, "write '%s.%s'", imp_library_owner(name->text), name->text);
    } else if (imp_in_doubt(c->log, name->text)) {
        return;
    }
    imp_error(c->log, name->where, "cannot call '%s'; %s", name->text, advice);
}

static void reject_method(checker *c, const char *owner, const term *receiver, const token *name)
{
    guess spelling = {.written = name->text};
    imp_guess_library_method(&spelling, owner, receiver);
    if (receiver && receiver->type->record) {
        imp_guess_reflection_method(&spelling, receiver);
        guess_accessor(c, receiver->type, &spelling);
    }
    bool java_may_have_it = !receiver || (!receiver->type->record && !is_primitive(receiver->type));
    imp_error(c->log, name->where, "%s has no %smethod '%s'%s",
              receiver ? receiver->type->name : owner,
              java_may_have_it && !spelling.nearest ? "supported " : "", name->text,
              imp_did_you_mean(c->scratch, &spelling));
}

term *imp_check_call(checker *c, const expr_node *node)
{
    const char *owner = node->subject ? imp_library_class(c, node->subject) : NULL;
    term *receiver = node->subject && !owner ? imp_check_receiver(c, node->subject) : NULL;
    term_list arguments = imp_check_values(c, &node->operands);
    term *result = owner ? NULL : imp_reflection_call(c, receiver, node, &arguments);
    if (!owner && !receiver) {
        result = result ? result : imp_chart_call(c, node, &arguments);
        if (!result) {
            reject_function(c, node->token);
        }
        return result ? result : imp_invalid(c);
    }
    result = result || !receiver ? result : check_accessor(c, receiver, node, &arguments);
    result = result ? result : imp_library_call(c, owner, receiver, node, &arguments);
    if (!result && !(receiver && is_uncertain(c, receiver->type))) {
        reject_method(c, owner, receiver, node->token);
    }
    return result ? result : imp_invalid(c);
}

/* Its own fields, after any key that it inherits. */
static variable_list constructor_fields(checker *c, const record *type)
{
    variable_list fields = {0};
    for (size_t i = 0; i < type->fields.members.count; i++) {
        variable *field = type->fields.members.items[i];
        if (i >= type->first_own_field || field == type->key) {
            APPEND(c->scratch, &fields, field);
        }
    }
    return fields;
}

static void reject_constructor(checker *c, const expr_node *node, const variable_list *fields)
{
    text list = {.allocator = &c->scratch->allocator};
    for (size_t i = 0; i < fields->count; i++) {
        const variable *field = fields->items[i];
        imp_text_printf(&list, "%s%s %s", i > 0 ? ", " : ", or (", field->type->name, field->name);
    }
    imp_error(c->log, node->token->where, "'new %s' takes no arguments%s%s", node->token->text,
              imp_text_string(&list), fields->count > 0 ? ")" : "");
}

static void initialize(checker *c, term *made, const variable *field, term *value)
{
    term *init = imp_term_of(c, TERM_INIT, imp_type(TYPE_VOID), value, NULL);
    init->slot = field->slot;
    imp_attach(c, made, init);
}

/* The initializers of the fields that were not given run after the arguments. */
static term *new_wme(checker *c, const expr_node *node, const record *type,
                     const term_list *arguments)
{
    term *made = imp_term(c, TERM_NEW, &type->type, node->start);
    made->index = type->index;
    imp_note_in_own_memory(made->type);
    variable_list given = arguments->count > 0 ? constructor_fields(c, type) : (variable_list){0};
    for (size_t i = 0; i < given.count; i++) {
        initialize(c, made, given.items[i], arguments->items[i]);
    }
    size_t others = given.count > 0 ? type->first_own_field : type->fields.members.count;
    for (size_t i = 0; i < others; i++) {
        variable *field = type->fields.members.items[i];
        bool is_given = given.count > 0 && field == type->key;
        term *initial = is_given ? NULL : imp_initial_value(c, field, node->start);
        if (initial && !imp_is_default(initial)) {
            initialize(c, made, field, initial);
        }
    }
    return made;
}

static term *new_struct(checker *c, const expr_node *node, const record *type,
                        const term_list *arguments)
{
    term *made =
        imp_term(c, arguments->count ? TERM_STRUCT : TERM_CONSTANT, &type->type, node->start);
    for (size_t i = 0; i < arguments->count; i++) {
        imp_attach(c, made, arguments->items[i]);
    }
    return made;
}

static term *new_built_in(checker *c, const expr_node *node, const data_type *type,
                          const term_list *arguments)
{
    if (type->tag == TYPE_RANDOM && arguments->count == 0) {
        return imp_builtin(c, BUILTIN_NEW_RANDOM, TYPE_RANDOM, node->start, NULL);
    }
    if (type->tag == TYPE_RANDOM && arguments->count == 1) {
        term *seed =
            imp_coerce(c, arguments->items[0], imp_type(TYPE_LONG), node->operands.items[0]->start);
        return imp_builtin(c, BUILTIN_NEW_SEEDED_RANDOM, TYPE_RANDOM, node->start, seed);
    }
    if (type->tag == TYPE_RANDOM) {
        imp_error(c->log, node->token->where, "'new Random' takes no arguments, or (long seed)");
    } else if (!is_invalid(type)) {
        imp_error(c->log, node->token->where, "'new' makes declared types and Random, not %s",
                  type->name);
    }
    return imp_invalid(c);
}

term *imp_check_new(checker *c, const expr_node *node)
{
    const data_type *type = imp_resolve_type(c, node->token);
    term_list arguments = imp_check_values(c, &node->operands);
    if (!type->record) {
        return new_built_in(c, node, type, &arguments);
    }
    if (is_reflection(type)) {
        imp_error(c->log, node->token->where, "'%s' is built in, and 'new' cannot make one",
                  type->name);
        return imp_invalid(c);
    }
    if (is_uncertain(c, type)) {
        return imp_invalid(c);
    }
    if (arguments.count > 0) {
        variable_list fields = constructor_fields(c, type->record);
        if (arguments.count != fields.count) {
            reject_constructor(c, node, &fields);
            return imp_invalid(c);
        }
        for (size_t i = 0; i < fields.count; i++) {
            arguments.items[i] = imp_coerce(c, arguments.items[i], fields.items[i]->type,
                                            node->operands.items[i]->start);
        }
    }
    return type->tag == TYPE_STRUCT ? new_struct(c, node, type->record, &arguments)
                                    : new_wme(c, node, type->record, &arguments);
}
