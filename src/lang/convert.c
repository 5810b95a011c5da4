/* Java's conversions. */
#include "lang/reflection.h"

static term *apply(checker *c, opcode op, type_tag result, term *value)
{
    return imp_operation(c, op, imp_type(result), value, NULL);
}

static term *convert_number(checker *c, term *value, const data_type *type)
{
    static const opcode narrowings[TYPE_DOUBLE + 1] = {
        [TYPE_BYTE] = OP_TO_BYTE, [TYPE_SHORT] = OP_TO_SHORT, [TYPE_CHAR] = OP_TO_CHAR,
        [TYPE_INT] = OP_TO_INT,   [TYPE_FLOAT] = OP_TO_FLOAT,
    };
    type_tag to = type->tag;
    if (is_integral(value->type) && is_real(type)) {
        return apply(c, to == TYPE_FLOAT ? OP_LONG_TO_FLOAT : OP_LONG_TO_DOUBLE, to, value);
    }
    if (is_real(value->type) && is_integral(type)) {
        value = to == TYPE_LONG ? apply(c, OP_REAL_TO_LONG, to, value)
                                : apply(c, OP_REAL_TO_INT, TYPE_INT, value);
    }
    return imp_widens(value->type, type) ? imp_retype(c, value, type)
                                         : apply(c, narrowings[to], to, value);
}

term *imp_convert(checker *c, term *value, const data_type *type)
{
    if (value->type == type) {
        return value;
    }
    if (is_invalid(value->type) || is_invalid(type)) {
        return imp_invalid(c);
    }
    if (type->tag == TYPE_OBJECT && is_boxed(value->type)) {
        term *property = imp_property_object(c, value);
        return property ? property
                        : imp_on_class(c, OP_BOX, value->type, type, value, value->where);
    }
    return is_number(type) ? convert_number(c, value, type) : imp_retype(c, value, type);
}

bool imp_narrows(checker *c, term *value, const data_type *type)
{
    return is_constant(value) && is_integral(value->type) && value->type->tag <= TYPE_INT &&
           is_integral(type) && imp_convert(c, value, type)->value.i == value->value.i;
}

static bool can_cast(const data_type *from, const data_type *to)
{
    return (is_number(from) && is_number(to)) || imp_widens(from, to) || imp_widens(to, from);
}

static const char *advice(checker *c, const term *value, const data_type *type)
{
    if (type->tag == TYPE_FLOAT && is_constant(value) && is_real(value->type)) {
        return "; a float literal ends in 'f'";
    }
    if (can_cast(value->type, type)) {
        return imp_format(c->scratch, "; to convert it, write '(%s)' before it", type->name);
    }
    return type->tag == TYPE_BOOLEAN && value->kind == TERM_ASSIGN ? "; to compare, write '=='"
                                                                   : "";
}

term *imp_coerce(checker *c, term *value, const data_type *type, location where)
{
    if (imp_widens(value->type, type) || imp_narrows(c, value, type)) {
        return imp_convert(c, value, type);
    }
    imp_error(c->log, where, "expected %s, found %s%s", type->name, value->type->name,
              advice(c, value, type));
    return imp_invalid(c);
}

term *imp_cast(checker *c, term *value, const data_type *type, location where)
{
    if (!can_cast(value->type, type)) {
        imp_error(c->log, where, "%s cannot be converted to %s", value->type->name, type->name);
        return imp_invalid(c);
    }
    if ((is_number(value->type) && is_number(type)) || imp_widens(value->type, type)) {
        return imp_convert(c, value, type);
    }
    if (value->type->kind == KIND_OBJECT) {
        return imp_on_class(c, OP_CAST_OBJECT, type, type, value, where);
    }
    term *checked = imp_term_of(c, TERM_INSTRUCTION, type, value, NULL);
    checked->where = where;
    checked->op = OP_CAST;
    checked->index = type->record->index;
    return checked;
}

term *imp_as_float_literal(checker *c, const expr_node *node)
{
    bool is_negated = node->kind == EXPR_UNARY && token_is(node->token, "-");
    const expr_node *number = is_negated ? node->subject : node;
    const literal *written = number->kind == EXPR_LITERAL ? number->token->literal : NULL;
    if (!written || !written->may_be_float) {
        return NULL;
    }
    cell value = real_cell(is_negated ? -written->as_float : written->as_float);
    return imp_constant(c, imp_type(TYPE_FLOAT), value, node->start);
}
