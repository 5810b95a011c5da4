/* Java's unary and binary operators. */
#include "lang/checker.h"

#include "lang/reflection.h"

typedef enum operand_rule { NUMBERS, BITS, SHIFT } operand_rule;

typedef struct arithmetic {
    const char *symbol;
    operand_rule rule;
    opcode on_int, on_long, on_real;
} arithmetic;

static const arithmetic arithmetics[] = {
    {"+", NUMBERS, OP_ADD_INT, OP_ADD_LONG, OP_ADD_REAL},
    {"-", NUMBERS, OP_SUBTRACT_INT, OP_SUBTRACT_LONG, OP_SUBTRACT_REAL},
    {"*", NUMBERS, OP_MULTIPLY_INT, OP_MULTIPLY_LONG, OP_MULTIPLY_REAL},
    {"/", NUMBERS, OP_DIVIDE_INT, OP_DIVIDE_LONG, OP_DIVIDE_REAL},
    {"%", NUMBERS, OP_REMAINDER, OP_REMAINDER, OP_REMAINDER_REAL},
    {"&", BITS, .on_int = OP_AND, OP_AND},
    {"|", BITS, .on_int = OP_OR, OP_OR},
    {"^", BITS, .on_int = OP_XOR, OP_XOR},
    {"<<", SHIFT, .on_int = OP_SHIFT_LEFT_INT, OP_SHIFT_LEFT_LONG},
    {">>", SHIFT, .on_int = OP_SHIFT_RIGHT_INT, OP_SHIFT_RIGHT_LONG},
    {">>>", SHIFT, .on_int = OP_SHIFT_UNSIGNED_INT, OP_SHIFT_UNSIGNED_LONG},
};

typedef struct relation {
    const char *symbol;
    opcode on_integers, on_reals;
    bool swapped;
} relation;

static const relation relations[] = {
    {"==", OP_JUMP_EQUAL, OP_JUMP_EQUAL_REAL, false},
    {"!=", OP_JUMP_UNEQUAL, OP_JUMP_UNEQUAL_REAL, false},
    {"<", OP_JUMP_LESS, OP_JUMP_LESS_REAL, false},
    {"<=", OP_JUMP_AT_MOST, OP_JUMP_AT_MOST_REAL, false},
    {">", OP_JUMP_LESS, OP_JUMP_LESS_REAL, true},
    {">=", OP_JUMP_AT_MOST, OP_JUMP_AT_MOST_REAL, true},
};

static opcode opcode_for(const arithmetic *how, const data_type *type)
{
    if (is_real(type)) {
        return how->on_real;
    }
    return type->tag == TYPE_LONG ? how->on_long : how->on_int;
}

term *imp_check_unary(checker *c, const expr_node *node)
{
    static const arithmetic negation = {"-", NUMBERS, OP_NEGATE_INT, OP_NEGATE_LONG,
                                        OP_NEGATE_REAL};
    const token *symbol = node->token;
    if (token_is(symbol, "!")) {
        term *condition = imp_check_condition(c, node->subject);
        return is_invalid(condition->type) ? condition : imp_not(c, condition);
    }
    term *value = imp_check_value(c, node->subject);
    bool is_complement = token_is(symbol, "~");
    if (is_complement ? !is_integral(value->type) : !is_number(value->type)) {
        if (!is_invalid(value->type)) {
            imp_error(c->log, symbol->where, "'%s' needs %s, not %s", symbol->text,
                      is_complement ? "an integer" : "a number", value->type->name);
        }
        return imp_invalid(c);
    }
    const data_type *type = imp_promoted(value->type, value->type);
    if (token_is(symbol, "+")) {
        return imp_convert(c, value, type);
    }
    return imp_operation(c, is_complement ? OP_COMPLEMENT : opcode_for(&negation, type), type,
                         value, NULL);
}

/* These give NULL for operands that the operator does not take. */

static term *calculate(checker *c, const arithmetic *how, location where, term *left, term *right)
{
    if (how->rule == BITS && left->type->tag == TYPE_BOOLEAN && right->type == left->type) {
        return imp_operation(c, how->on_int, left->type, left, right);
    }
    bool fits = how->rule == NUMBERS ? is_number(left->type) && is_number(right->type)
                                     : is_integral(left->type) && is_integral(right->type);
    if (!fits) {
        return NULL;
    }
    const data_type *type = imp_promoted(left->type, how->rule == SHIFT ? left->type : right->type);
    left = imp_convert(c, left, type);
    right = how->rule == SHIFT ? right : imp_convert(c, right, type);
    term *result = imp_operation(c, opcode_for(how, type), type, left, right);
    result->where = where;
    return type->tag == TYPE_FLOAT ? imp_operation(c, OP_TO_FLOAT, type, result, NULL) : result;
}

static term *relate(checker *c, const relation *how, term *left, term *right);

/* Both are variables, so that they can be read once for each member. */
static void equate_members(checker *c, term *all, term *left, term *right)
{
    if (left->type->tag != TYPE_STRUCT) {
        imp_attach(c, all, relate(c, &relations[0], left, right));
        return;
    }
    const variable_list *members = &left->type->record->fields.members;
    for (size_t i = 0; i < members->count; i++) {
        equate_members(c, all, imp_field(c, left, members->items[i], left->where),
                       imp_field(c, right, members->items[i], right->where));
    }
}

static term *equate_structs(checker *c, term *left, term *right)
{
    term *sequence = imp_statement(c, TERM_SEQUENCE, left->where);
    if (left->kind != TERM_VARIABLE || right->assigns) {
        left = imp_temporary(c, sequence, left->type, left);
    }
    if (right->kind != TERM_VARIABLE) {
        right = imp_temporary(c, sequence, right->type, right);
    }
    term *all = imp_term(c, TERM_ALL, imp_type(TYPE_BOOLEAN), left->where);
    equate_members(c, all, left, right);
    bool is_empty = all->operands.count == 0;
    return imp_yield(c, sequence,
                     is_empty ? imp_constant(c, all->type, int_cell(true), all->where) : all);
}

static term *relate(checker *c, const relation *how, term *left, term *right)
{
    if (is_number(left->type) && is_number(right->type)) {
        const data_type *type = imp_promoted(left->type, right->type);
        left = imp_convert(c, left, type);
        right = imp_convert(c, right, type);
        return imp_comparison(c, is_real(type) ? how->on_reals : how->on_integers, how->swapped,
                              left, right);
    }
    bool is_equal = how->on_integers == OP_JUMP_EQUAL;
    if ((!is_equal && how->on_integers != OP_JUMP_UNEQUAL) ||
        (!imp_widens(left->type, right->type) && !imp_widens(right->type, left->type))) {
        return NULL;
    }
    const data_type *object = imp_type(TYPE_OBJECT);
    if ((left->type == object || right->type == object) && left->type->tag != TYPE_NULL &&
        right->type->tag != TYPE_NULL) {
        term *same =
            imp_builtin(c, BUILTIN_SAME, TYPE_BOOLEAN, left->where, imp_convert(c, left, object));
        imp_attach(c, same, imp_convert(c, right, object));
        return is_equal ? same : imp_not(c, same);
    }
    const data_type *type = imp_common_supertype(left->type, right->type);
    if (type->tag == TYPE_STRUCT) {
        term *equal = equate_structs(c, left, right);
        return is_equal ? equal : imp_not(c, equal);
    }
    if (type->tag == TYPE_STRING || type->tag == TYPE_MEMORY) {
        return imp_comparison(c, is_equal ? OP_JUMP_EQUAL_STRING : OP_JUMP_UNEQUAL_STRING, false,
                              left, right);
    }
    return imp_comparison(c, how->on_integers, false, left, right);
}

static bool joins_strings(const char *symbol, const term *left, const term *right)
{
    return same_name(symbol, "+") &&
           (left->type->tag == TYPE_STRING || right->type->tag == TYPE_STRING);
}

term *imp_binary(checker *c, const char *symbol, location where, term *left, term *right)
{
    if (is_invalid(left->type) || is_invalid(right->type)) {
        return imp_invalid(c);
    }
    if (joins_strings(symbol, left, right)) {
        return imp_join_texts(c, (term *[]){left, right}, 2);
    }
    term *result = imp_compare_property(c, symbol, where, left, right);
    if (result) {
        return result;
    }
    for (size_t i = 0; i < COUNT_OF(arithmetics); i++) {
        if (same_name(symbol, arithmetics[i].symbol)) {
            result = calculate(c, &arithmetics[i], where, left, right);
        }
    }
    for (size_t i = 0; i < COUNT_OF(relations); i++) {
        if (same_name(symbol, relations[i].symbol)) {
            result = relate(c, &relations[i], left, right);
        }
    }
    if (!result) {
        imp_error(c->log, where, "'%s' cannot be used on %s and %s", symbol, left->type->name,
                  right->type->name);
    }
    return result ? result : imp_invalid(c);
}

static term *check_instance_of(checker *c, term *value, const token *name)
{
    const data_type *type = imp_resolve_type(c, name);
    if (is_invalid(type) || is_invalid(value->type)) {
        return imp_invalid(c);
    }
    if (!is_nullable(value->type) || is_boxed(value->type)) {
        imp_error(c->log, name->where, "'instanceof' is for WMEs, events and Objects, not %s",
                  value->type->name);
        return imp_invalid(c);
    }
    if (imp_is_subtype(value->type, type)) {
        term *null = imp_constant(c, imp_type(TYPE_NULL), int_cell(0), name->where);
        return imp_comparison(c, OP_JUMP_UNEQUAL, false, value, null);
    }
    if (!imp_widens(type, value->type)) {
        imp_error(c->log, name->where, "%s can never be %s", value->type->name, type->name);
        return imp_invalid(c);
    }
    if (value->type->kind == KIND_OBJECT) {
        return imp_on_class(c, OP_IS_OF_CLASS, type, imp_type(TYPE_BOOLEAN), value, name->where);
    }
    term *test = imp_term_of(c, TERM_INSTRUCTION, imp_type(TYPE_BOOLEAN), value, NULL);
    test->op = OP_INSTANCE_OF;
    test->index = type->record->index;
    return test;
}

/* The links of a chain that are yet to be applied. */
typedef struct link_cursor {
    const chain_link *next, *end;
} link_cursor;

/* The operand of the next link, if that has this operator; otherwise NULL. */
static const expr_node *take_link(link_cursor *links, const char *symbol)
{
    return links->next < links->end && token_is(links->next->symbol, symbol)
               ? links->next++->operand
               : NULL;
}

/* Applies a whole run of `&&` or of `||`. */
static term *check_logic(checker *c, term *first, link_cursor *links)
{
    const char *symbol = links->next->symbol->text;
    bool decisive = same_name(symbol, "||");
    term *run = imp_term_of(c, decisive ? TERM_ANY : TERM_ALL, first->type, first, NULL);
    term *folded = is_constant(first) ? first : NULL;
    for (const expr_node *node; (node = take_link(links, symbol));) {
        term *condition = imp_check_condition(c, node);
        imp_attach(c, run, condition);
        run->type = is_invalid(condition->type) ? condition->type : run->type;
        if (!is_constant(condition)) {
            folded = NULL;
        } else if (folded && folded->value.i != decisive) {
            folded = condition;
        }
    }
    return folded ? folded : run;
}

/* Once there is a String, every `+` that follows joins. */
static term *check_concatenation(checker *c, term *left, term *right, link_cursor *links)
{
    term_list parts = {0};
    APPEND(c->scratch, &parts, left);
    APPEND(c->scratch, &parts, right);
    for (const expr_node *node; (node = take_link(links, "+"));) {
        term *part = imp_check_value(c, node);
        APPEND(c->scratch, &parts, part);
    }
    return imp_join_texts(c, parts.items, parts.count);
}

term *imp_check_chain(checker *c, const expr_node *node)
{
    term *left = imp_check_value(c, node->subject);
    link_cursor links = {node->links.items, node->links.items + node->links.count};
    while (links.next < links.end) {
        const token *symbol = links.next->symbol;
        if (token_is(symbol, "&&") || token_is(symbol, "||")) {
            left = check_logic(c, imp_coerce(c, left, imp_type(TYPE_BOOLEAN), node->subject->start),
                               &links);
        } else if (token_is(symbol, "instanceof")) {
            left = check_instance_of(c, left, links.next++->operand->token);
        } else {
            term *right = imp_check_value(c, links.next++->operand);
            left = joins_strings(symbol->text, left, right)
                       ? check_concatenation(c, left, right, &links)
                       : imp_binary(c, symbol->text, symbol->where, left, right);
        }
    }
    return left;
}
