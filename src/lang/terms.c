/* Making terms. */
#include "lang/checker.h"

term *imp_term(checker *c, term_kind kind, const data_type *type, location where)
{
    term *made = ARENA_NEW(c->scratch, term);
    made->kind = kind;
    made->type = type;
    made->where = where;
    return made;
}

void imp_attach(checker *c, term *parent, term *operand)
{
    if (!operand) {
        return;
    }
    bool continues_chain = parent->kind == TERM_OPERATION && operand->kind == TERM_OPERATION &&
                           parent->operands.count == 0;
    uint32_t height = operand->height + !continues_chain;
    parent->height = height > parent->height ? height : parent->height;
    parent->assigns |= operand->assigns;
    APPEND(c->scratch, &parent->operands, operand);
}

term *imp_term_of(checker *c, term_kind kind, const data_type *type, term *first, term *second)
{
    term *made = imp_term(c, kind, type, first->where);
    imp_attach(c, made, first);
    imp_attach(c, made, second);
    return made;
}

term *imp_statement(checker *c, term_kind kind, location where)
{
    return imp_term(c, kind, imp_type(TYPE_VOID), where);
}

term *imp_invalid(checker *c)
{
    return imp_term(c, TERM_SEQUENCE, imp_type(TYPE_INVALID), (location){0});
}

term *imp_constant(checker *c, const data_type *type, cell value, location where)
{
    term *made = imp_term(c, TERM_CONSTANT, type, where);
    made->value = value;
    return made;
}

term *imp_string(checker *c, string_def string, location where)
{
    term *made = imp_term(c, TERM_CONSTANT, imp_type(TYPE_STRING), where);
    made->string = string;
    return made;
}

term *imp_read(checker *c, variable *source, location where)
{
    term *made = imp_term(c, TERM_VARIABLE, source->type, where);
    made->variable = source;
    return made;
}

/* It is void, as most assignments are statements. The others are given the type of the place. */
term *imp_assign(checker *c, term *place, term *value)
{
    term *made = imp_term_of(c, TERM_ASSIGN, imp_type(TYPE_VOID), place, value);
    made->assigns |= place->kind == TERM_VARIABLE;
    return made;
}

term *imp_retype(checker *c, const term *value, const data_type *type)
{
    term *copy = imp_keep(c->scratch, value, 1, sizeof *value);
    copy->type = type;
    return copy;
}

term *imp_builtin(checker *c, uint32_t which, type_tag result, location where, term *argument)
{
    term *made = imp_term(c, TERM_INSTRUCTION, imp_type(result), where);
    made->op = OP_BUILTIN;
    made->index = which;
    imp_attach(c, made, argument);
    return made;
}

term *imp_request_of(checker *c, request_kind kind, const act_def *called,
                     const term_list *arguments, location where)
{
    term *index = imp_constant(c, imp_type(TYPE_INT), int_cell(called->index), where);
    term *made = imp_builtin(c, kind, TYPE_VOID, where, index);
    for (size_t i = 0; i < arguments->count; i++) {
        imp_attach(c, made, arguments->items[i]);
    }
    return made;
}

/* False for a division by zero, which is left to fault when it runs. */
static bool evaluate(opcode op, cell b, cell c, cell *result)
{
#define EVALUATE(name, formula) \
    case OP_##name:             \
        *result = formula;      \
        return true;

    switch (op) {
        UNARY_OPERATIONS(EVALUATE)
        BINARY_OPERATIONS(EVALUATE)
        SLOW_OPERATIONS(EVALUATE)
    default:
        break;
    }
    if (c.i == 0) {
        return false;
    }
    switch (op) {
        DIVISIONS(EVALUATE)
    default:
        return false;
    }
#undef EVALUATE
}

term *imp_operation(checker *c, opcode op, const data_type *type, term *left, term *right)
{
    cell result;
    if (is_constant(left) && (!right || is_constant(right)) &&
        evaluate(op, left->value, right ? right->value : int_cell(0), &result)) {
        return imp_constant(c, type, result, left->where);
    }
    bool swapped = op == OP_ADD_INT && is_constant(left); /* for ADD_SMALL */
    term *made =
        imp_term_of(c, TERM_OPERATION, type, swapped ? right : left, swapped ? left : right);
    made->op = op;
    return made;
}

term *imp_not(checker *c, term *condition)
{
    return imp_operation(c, OP_NOT, imp_type(TYPE_BOOLEAN), condition, NULL);
}

static bool holds(opcode op, const term *left, const term *right)
{
    cell a = left->value;
    cell b = right->value;
#define HOLDS(name, condition) \
    case OP_##name:            \
        return condition;

    switch (op) {
        COMPARISONS(HOLDS)
    default:
        return same_string(left->string, right->string) == (op == OP_JUMP_EQUAL_STRING);
    }
#undef HOLDS
}

term *imp_comparison(checker *c, opcode op, bool swapped, term *left, term *right)
{
    const data_type *boolean = imp_type(TYPE_BOOLEAN);
    if (is_constant(left) && is_constant(right)) {
        bool result = swapped ? holds(op, right, left) : holds(op, left, right);
        return imp_constant(c, boolean, int_cell(result), left->where);
    }
    if (right->type == boolean && is_constant(right)) {
        return right->value.i == (op == OP_JUMP_EQUAL) ? left : imp_not(c, left);
    }
    term *made = imp_term_of(c, TERM_COMPARE, boolean, left, right);
    made->op = op;
    made->swapped = swapped;
    return made;
}

void imp_declare_in(checker *c, term *sequence, variable *local, term *value)
{
    term *declaration = imp_statement(c, TERM_DECLARE, sequence->where);
    declaration->variable = local;
    imp_attach(c, declaration, value);
    imp_attach(c, sequence, declaration);
}

term *imp_temporary(checker *c, term *sequence, const data_type *type, term *value)
{
    variable *local = imp_new_variable(c, LOCAL_VARIABLE, NULL, type);
    imp_declare_in(c, sequence, local, value);
    return imp_read(c, local, sequence->where);
}

term *imp_yield(checker *c, term *sequence, term *value)
{
    imp_attach(c, sequence, value);
    sequence->type = value->type;
    return sequence;
}
