/* Expressions: names, literals, assignments, and the way to the rest. */
#include "lang/members.h"

#include "base/limits.h"
#include "lang/reflection.h"

static term *check_literal(checker *c, const token *written)
{
    const literal *value = written->literal;
    if (!value) {
        const data_type *type = imp_type(token_is(written, "null") ? TYPE_NULL : TYPE_BOOLEAN);
        return imp_constant(c, type, int_cell(token_is(written, "true")), written->where);
    }
    if (value->type == TYPE_INVALID) {
        return imp_invalid(c);
    }
    return value->type == TYPE_STRING
               ? imp_string(c, value->string, written->where)
               : imp_constant(c, imp_type(value->type), value->value, written->where);
}

term *imp_use_constant(checker *c, variable *constant, location where)
{
    const term *value = imp_initial_value(c, constant, where);
    term *use = value ? imp_retype(c, value, value->type) : imp_invalid(c);
    use->where = where;
    use->variable = constant;
    return use;
}

static term *check_own_field(checker *c, variable *field, location where)
{
    term *receiver = imp_this(c, where);
    if (!receiver) {
        imp_error(c->log, where, "a static method has no '%s', which is a field", field->name);
    }
    return receiver ? imp_field(c, receiver, field, where) : imp_invalid(c);
}

static term *check_name(checker *c, const expr_node *node)
{
    const token *name = node->token;
    variable *found = imp_find_variable(c, name->text);
    if (found && found->storage == CONSTANT) {
        return imp_use_constant(c, found, name->where);
    }
    if (found && found->storage == FIELD) {
        return check_own_field(c, found, name->where);
    }
    if (found) {
        APPEND(c->scratch, &c->reads, found);
        return imp_read(c, found, name->where);
    }
    if (imp_is_super(c, node)) {
        return imp_retype(c, imp_this(c, name->where), c->function->receiver->parent);
    }
    if (token_is(name, "__$thisEntity") || (token_is(name, "this") && c->entity)) {
        return imp_builtin(c, BUILTIN_THIS_AGENT, TYPE_AGENT, name->where, NULL);
    }
    term *status = imp_reflection_constant(c, node);
    if (status) {
        return status;
    }
    if (token_is(name, "this")) {
        imp_error(c->log, name->where,
                  "there is no 'this' here; the agent is 'BehavingEntity.getBehavingEntity()'");
    } else if (imp_find_type(c, name->text) || imp_named_scope(c, node) ||
               imp_library_class(c, node)) {
        imp_error(c->log, name->where, "'%s' is a type, not a value", name->text);
    } else {
        guess spelling = {.written = name->text};
        imp_guess_library_class(&spelling);
        imp_unknown_variable(c, name, spelling);
    }
    return imp_invalid(c);
}

term *imp_require_place(checker *c, term *place, location where)
{
    const variable *named = place->variable;
    if (is_invalid(place->type)) {
        return place;
    }
    if (!named) {
        imp_error(c->log, where, "only a variable, a field or an element can be assigned");
    } else if (named->storage == CONSTANT) {
        imp_error(c->log, where, "'%s' is a constant, and cannot be changed", named->name);
    } else if (same_name(named->name, "this")) {
        imp_error(c->log, where, "'this' cannot be changed%s",
                  named->type->tag == TYPE_STRUCT
                      ? ", as it is a copy of the struct; return a new one"
                      : "");
    } else if (place->kind == TERM_FIELD && is_reflection(place->operands.items[0]->type)) {
        imp_error(c->log, where, "'%s' is a field of a built-in type, and cannot be changed",
                  named->name);
    } else if (place->kind == TERM_FIELD && c->in_test) {
        imp_error(c->log, where, "a test cannot change %s; do that in a mental act",
                  place->op == OP_GET_ELEMENT ? "an array" : "a WME");
    } else if (named->node && named->node->is_key &&
               !(c->function && c->function->node->is_constructor)) {
        imp_error(c->log, where, "'%s' is a key, which only a constructor can set", named->name);
    } else if (named->node && named->node->is_final && named->node->value) {
        imp_error(c->log, where, "'%s' is final, and cannot be changed", named->name);
    } else {
        return place;
    }
    return imp_invalid(c);
}

term *imp_check_place(checker *c, const expr_node *node)
{
    term *place = imp_check_value(c, node);
    if (node->kind != EXPR_NAME && node->kind != EXPR_MEMBER && node->kind != EXPR_INDEX) {
        place = imp_term_of(c, TERM_SEQUENCE, place->type, place, NULL);
    }
    return imp_require_place(c, place, node->start);
}

/* A place that can be read and then written, with its WME, or its array and index, found only once.
 */
static term *steady(checker *c, term *sequence, term *place, const term *operand)
{
    term *wme = place->kind == TERM_FIELD ? place->operands.items[0] : NULL;
    if (!wme || (wme->kind == TERM_VARIABLE && !operand->assigns)) {
        return place;
    }
    term *held = imp_retype(c, place, place->type);
    held->operands = (term_list){0};
    imp_attach(c, held, imp_temporary(c, sequence, wme->type, wme));
    return held;
}

static term *assignment(checker *c, term *place, term *value, bool gives_value)
{
    term *made = imp_assign(c, place, value);
    made->type = gives_value ? place->type : made->type;
    return made;
}

/* `place op= operand`, and `++` and `--`, which may give the value from before. */
static term *update(checker *c, const expr_node *node, const char *symbol, term *place,
                    term *operand, bool gives_value)
{
    location where = node->token->where;
    term *sequence = imp_statement(c, TERM_SEQUENCE, where);
    place = steady(c, sequence, place, operand);
    bool gives_old_value = gives_value && node->kind == EXPR_POSTFIX;
    term *old = gives_old_value ? imp_temporary(c, sequence, place->type, place) : place;
    term *updated = imp_cast(c, imp_binary(c, symbol, where, old, operand), place->type, where);
    if (gives_old_value) {
        imp_attach(c, sequence, imp_assign(c, place, updated));
        return imp_yield(c, sequence, old);
    }
    return imp_yield(c, sequence, assignment(c, place, updated, gives_value));
}

static term *check_increment(checker *c, const expr_node *node, bool gives_value)
{
    term *place = imp_check_place(c, node->subject);
    if (!is_number(place->type) && !is_invalid(place->type)) {
        imp_error(c->log, node->token->where, "'%s' needs a number, not %s", node->token->text,
                  place->type->name);
        return imp_invalid(c);
    }
    term *one = imp_constant(c, imp_type(TYPE_INT), int_cell(1), node->token->where);
    return update(c, node, node->token->text + 1, place, one, gives_value);
}

static term *check_assignment(checker *c, const expr_node *node, bool gives_value)
{
    term *place = imp_check_place(c, node->subject);
    const char *symbol = node->token->text;
    if (same_name(symbol, "=")) {
        return assignment(c, place, imp_check_as(c, node->operands.items[0], place->type),
                          gives_value);
    }
    symbol = imp_copy_text(&c->scratch->allocator, symbol, strlen(symbol) - 1);
    return update(c, node, symbol, place, imp_check_value(c, node->operands.items[0]), gives_value);
}

static const data_type *number_type_of_either(checker *c, term *a, term *b)
{
    if (a->type->tag <= TYPE_SHORT && b->type->tag <= TYPE_SHORT) {
        return imp_type(TYPE_SHORT);
    }
    if (b->type->tag == TYPE_INT && imp_narrows(c, b, a->type)) {
        return a->type;
    }
    if (a->type->tag == TYPE_INT && imp_narrows(c, a, b->type)) {
        return b->type;
    }
    return imp_promoted(a->type, b->type);
}

static const data_type *type_of_either(checker *c, term *a, term *b, location where)
{
    if (a->type != b->type && is_number(a->type) && is_number(b->type)) {
        return number_type_of_either(c, a, b);
    }
    const data_type *common = imp_common_supertype(a->type, b->type);
    const data_type *object = imp_type(TYPE_OBJECT);
    if (!common && imp_widens(a->type, object) && imp_widens(b->type, object)) {
        return object;
    }
    if (!common) {
        imp_error(c->log, where, "the results of '?' do not go together: %s and %s", a->type->name,
                  b->type->name);
    }
    return common && !is_invalid(a->type) ? common : imp_type(TYPE_INVALID);
}

static term *check_conditional(checker *c, const expr_node *node)
{
    term *condition = imp_check_condition(c, node->subject);
    term *first = imp_check_value(c, node->operands.items[0]);
    term *second = imp_check_value(c, node->operands.items[1]);
    const data_type *type = type_of_either(c, first, second, node->token->where);
    if (is_invalid(type) || is_invalid(condition->type)) {
        return imp_invalid(c);
    }
    first = imp_convert(c, first, type);
    second = imp_convert(c, second, type);
    if (is_constant(condition) && is_constant(first) && is_constant(second)) {
        return condition->value.i ? first : second;
    }
    term *choice = imp_term_of(c, TERM_CHOICE, type, condition, first);
    imp_attach(c, choice, second);
    return choice;
}

static term *check_cast(checker *c, const expr_node *node)
{
    const data_type *type = imp_resolve_type(c, node->token);
    return imp_cast(c, imp_check_value(c, node->subject), type, node->start);
}

static term *check_by_kind(checker *c, const expr_node *node, bool gives_value)
{
    switch (node->kind) {
    case EXPR_LITERAL:
        return check_literal(c, node->token);
    case EXPR_NAME:
        return check_name(c, node);
    case EXPR_MEMBER:
        return imp_check_member(c, node);
    case EXPR_CALL:
        return imp_check_call(c, node);
    case EXPR_NEW:
        return imp_check_new(c, node);
    case EXPR_NEW_ARRAY:
        return imp_check_new_array(c, node);
    case EXPR_INDEX:
        return imp_check_index(c, node);
    case EXPR_ELEMENTS:
        imp_error(c->log, node->start, "the type of these elements must be written");
        break;
    case EXPR_UNARY:
        return imp_check_unary(c, node);
    case EXPR_PREFIX:
    case EXPR_POSTFIX:
        return check_increment(c, node, gives_value);
    case EXPR_CAST:
        return check_cast(c, node);
    case EXPR_CHAIN:
        return imp_check_chain(c, node);
    case EXPR_CONDITIONAL:
        return check_conditional(c, node);
    case EXPR_ASSIGN:
        return check_assignment(c, node, gives_value);
    case EXPR_INVALID:
        break;
    }
    return imp_invalid(c);
}

/* The parser's limit is not enough: constants and initializers nest inside what uses them. Its
 * level may be two here, as in `a + (b + c)`. */
static term *check(checker *c, const expr_node *node, bool gives_value)
{
    term *checked = NULL;
    c->log->latest = node->start;
    if (c->depth < 2 * LIMIT_NESTING) {
        c->depth++;
        checked = check_by_kind(c, node, gives_value);
        c->depth--;
    }
    if (!checked || checked->height > 2 * LIMIT_NESTING) {
        imp_error(c->log, node->start, "this is nested too deeply (the limit is %d)",
                  LIMIT_NESTING);
        return imp_invalid(c);
    }
    return checked;
}

term *imp_check_value(checker *c, const expr_node *node)
{
    term *value = check(c, node, true);
    if (value->type->tag == TYPE_VOID) {
        imp_error(c->log, node->token->where, "'%s' gives no value", node->token->text);
        return imp_invalid(c);
    }
    return value;
}

term *imp_check_as(checker *c, const expr_node *node, const data_type *type)
{
    if (node->kind == EXPR_ELEMENTS) {
        return imp_check_elements(c, node, type);
    }
    return imp_coerce(c, imp_check_value(c, node), type, node->start);
}

term *imp_check_condition(checker *c, const expr_node *node)
{
    return imp_check_as(c, node, imp_type(TYPE_BOOLEAN));
}

term *imp_check_effect(checker *c, const expr_node *node)
{
    term *effect = check(c, node, false);
    bool has_effect = node->kind == EXPR_ASSIGN || node->kind == EXPR_PREFIX ||
                      node->kind == EXPR_POSTFIX || node->kind == EXPR_CALL ||
                      node->kind == EXPR_NEW;
    if (!has_effect && !is_invalid(effect->type)) {
        imp_error(c->log, node->start,
                  "this value is not used; a statement must assign or call something");
    }
    return effect;
}

term_list imp_check_values(checker *c, const expr_list *nodes)
{
    term_list values = {0};
    for (size_t i = 0; i < nodes->count; i++) {
        term *value = imp_check_value(c, nodes->items[i]);
        APPEND(c->scratch, &values, value);
    }
    return values;
}
