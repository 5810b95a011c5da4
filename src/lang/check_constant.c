/* Constants and the initializers of fields. They may be used before their declarations, so each is
 * checked when it is first needed. */
#include "lang/checker.h"

variable *imp_declare_constant(checker *c, const variable_node *node, table *entity_constants)
{
    variable *constant = imp_variable_of(c, CONSTANT, node);
    constant->entity_constants = entity_constants;
    if (!node->value) {
        imp_error(c->log, constant->where, "constant '%s' needs a value", constant->name);
        constant->type = imp_type(TYPE_INVALID);
    }
    const data_type *type = constant->type;
    while (type->element) {
        type = type->element;
    }
    if (!is_primitive(type) && type->tag != TYPE_STRING && !is_invalid(type)) {
        imp_error(c->log, node->type->where,
                  "a constant must be a number, a boolean, a String or an array of those");
        constant->type = imp_type(TYPE_INVALID);
    }
    table *names = entity_constants ? entity_constants : &c->constants;
    const variable *earlier = imp_names_find(names, constant->name);
    if (earlier) {
        imp_already_declared(c, node->name, earlier->where);
    } else {
        file_by_name(c->scratch, names, constant);
    }
    APPEND(c->scratch, &c->all_constants, constant);
    return constant;
}

/* Each use of such an array makes it afresh. */
static bool has_constant_elements(const term *value)
{
    bool is_unchecked = value->kind == TERM_ARRAY && !value->variable;
    for (size_t i = 0; is_unchecked && i < value->operands.count; i++) {
        if (!has_constant_elements(value->operands.items[i])) {
            return false;
        }
    }
    return value->kind == TERM_ARRAY || is_constant(value) || is_invalid(value->type);
}

static term *require_constant(checker *c, term *value, location where, const char *what)
{
    if (has_constant_elements(value)) {
        return value;
    }
    const term *divisor = value->kind == TERM_OPERATION ? operand_of(value, 1) : NULL;
    if (divisor && is_constant(divisor) && is_constant(value->operands.items[0])) {
        imp_error(c->log, where, "%s divides by zero", what);
    } else {
        imp_error(c->log, where, "%s must be made of literals and constants", what);
    }
    return imp_invalid(c);
}

term *imp_initial_value(checker *c, variable *self, location needed_at)
{
    const expr_node *node = self->node->value;
    if (self->progress == UNDER_WAY) {
        imp_error(c->log, needed_at, "the value of '%s' depends on itself", self->name);
        return imp_invalid(c);
    }
    if (self->progress == NOT_BEGUN && node) {
        const table *outer_constants = c->entity_constants;
        const member_scope *outer_scope = c->within;
        c->entity_constants = self->entity_constants;
        c->within = self->within;
        self->progress = UNDER_WAY;
        c->depth++;
        self->initial = imp_check_as(c, node, self->type);
        c->depth--;
        if (self->storage == CONSTANT) {
            self->initial = require_constant(c, self->initial, node->start, "a constant");
        }
        self->progress = DONE;
        c->entity_constants = outer_constants;
        c->within = outer_scope;
    }
    return self->initial;
}

bool imp_check_integer(checker *c, const expr_node *node, type_tag type, const char *what,
                       int64_t *value)
{
    term *checked = require_constant(c, imp_check_value(c, node), node->start, what);
    if (!imp_widens(checked->type, imp_type(type))) {
        imp_error(c->log, node->start, "%s must be %s, not %s", what,
                  type == TYPE_INT ? "an int" : "a duration such as 2s", checked->type->name);
        return false;
    }
    *value = checked->value.i;
    return is_constant(checked);
}

bool imp_is_default(const term *value)
{
    if (value->kind == TERM_STRUCT) {
        for (size_t i = 0; i < value->operands.count; i++) {
            if (!imp_is_default(value->operands.items[i])) {
                return false;
            }
        }
        return true;
    }
    const string_def *string = &value->string;
    return is_constant(value) && (!string->bytes || (value->type->tag == TYPE_STRING &&
                                                     !memchr(string->bytes, 0, string->length)));
}
