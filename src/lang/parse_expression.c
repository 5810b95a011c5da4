/* Java's expressions. */
#include "lang/java_parser.h"

typedef enum precedence {
    NOT_BINARY,
    LOGICAL_OR,
    LOGICAL_AND,
    BITWISE_OR,
    BITWISE_XOR,
    BITWISE_AND,
    EQUALITY,
    RELATION,
    SHIFT,
    SUM,
    PRODUCT
} precedence;

static const struct {
    const char *symbol;
    precedence level;
} binary_operators[] = {
    {"||", LOGICAL_OR}, {"&&", LOGICAL_AND}, {"|", BITWISE_OR}, {"^", BITWISE_XOR},
    {"&", BITWISE_AND}, {"==", EQUALITY},    {"!=", EQUALITY},  {"<", RELATION},
    {"<=", RELATION},   {">", RELATION},     {">=", RELATION},  {"instanceof", RELATION},
    {"<<", SHIFT},      {">>", SHIFT},       {">>>", SHIFT},    {"+", SUM},
    {"-", SUM},         {"*", PRODUCT},      {"/", PRODUCT},    {"%", PRODUCT},
};

static const char *const assignments[] = {
    "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ">>>=",
};

static precedence precedence_of(const token *symbol)
{
    for (size_t i = 0; i < COUNT_OF(binary_operators); i++) {
        if (token_is(symbol, binary_operators[i].symbol)) {
            return binary_operators[i].level;
        }
    }
    return NOT_BINARY;
}

/* With a subject, the node starts where that does. */
static expr_node *new_node(parser *p, expr_kind kind, const token *main_token, expr_node *subject)
{
    expr_node *node = ARENA_NEW(p->scratch, expr_node);
    node->kind = kind;
    node->start = subject ? subject->start : main_token->where;
    node->token = main_token;
    node->subject = subject;
    return node;
}

static void parse_operand(parser *p, expr_list *into)
{
    expr_node *operand = imp_parse_expression(p);
    APPEND(p->scratch, into, operand);
}

/* operands = "(" [expression {"," expression}] ")" */
void imp_parse_operands(parser *p, expr_list *into)
{
    imp_expect(p, "(");
    if (!at(p, ")")) {
        do {
            parse_operand(p, into);
        } while (take(p, ","));
    }
    imp_expect(p, ")");
}

/* member = ID [operands] */
static expr_node *parse_member(parser *p, expr_node *subject)
{
    const token *name = imp_expect_name(p, "a name");
    expr_node *node = new_node(p, subject ? EXPR_MEMBER : EXPR_NAME, name, subject);
    if (at(p, "(")) {
        node->kind = EXPR_CALL;
        imp_parse_operands(p, &node->operands);
    }
    return node;
}

expr_node *imp_parse_call(parser *p)
{
    expr_node *node = new_node(p, EXPR_CALL, advance(p), NULL);
    imp_parse_operands(p, &node->operands);
    return node;
}

static expr_node *parse_literal(parser *p)
{
    const literal *value = p->token->literal;
    if (value && value->needs_minus && p->token != p->negated) {
        imp_error(p->log, p->token->where, "'%s' is too large for %s", p->token->text,
                  value->type == TYPE_LONG ? "a long" : "an int; a long ends in 'L'");
    }
    return new_node(p, EXPR_LITERAL, advance(p), NULL);
}

/* initializer = expression | "{" [initializer {"," initializer} [","]] "}" */
expr_node *imp_parse_initializer(parser *p)
{
    if (!at(p, "{")) {
        return imp_parse_expression(p);
    }
    expr_node *node = new_node(p, EXPR_ELEMENTS, advance(p), NULL);
    imp_descend(p);
    for (bool more = true; more && !at(p, "}"); more = take(p, ",")) {
        expr_node *element = imp_parse_initializer(p);
        APPEND(p->scratch, &node->operands, element);
    }
    ascend(p);
    imp_expect(p, "}");
    return node;
}

/* new = "new" type (operands | initializer | "[" expression "]" {"[" [expression] "]"}) */
static expr_node *parse_new(parser *p)
{
    expr_node *node = new_node(p, EXPR_NEW_ARRAY, imp_parse_type(p), NULL);
    if (token_is(p->previous, "]")) {
        if (!at(p, "{")) {
            imp_expected(p, "the elements in braces, or a length between the first brackets");
        }
        node->subject = imp_parse_initializer(p);
        return node;
    }
    for (; take(p, "["); node->dimensions++) {
        if (!at(p, "]") && node->dimensions == node->operands.count) {
            parse_operand(p, &node->operands);
        }
        imp_expect(p, "]");
    }
    if (node->dimensions == 0) {
        node->kind = EXPR_NEW;
        imp_parse_operands(p, &node->operands);
    }
    return node;
}

/* primary = literal | member | "this" [operands] | new | "(" expression ")" */
static expr_node *parse_primary(parser *p)
{
    if (p->token->kind == TOKEN_LITERAL || at(p, "true") || at(p, "false") || at(p, "null")) {
        return parse_literal(p);
    }
    if (at_name(p)) {
        return parse_member(p, NULL);
    }
    if (at(p, "this")) {
        return token_is(p->token->next, "(") ? imp_parse_call(p)
                                             : new_node(p, EXPR_NAME, advance(p), NULL);
    }
    const token *first = p->token;
    expr_node *node;
    if (take(p, "new")) {
        node = parse_new(p);
    } else if (take(p, "(")) {
        node = imp_parse_expression(p);
        imp_expect(p, ")");
    } else {
        imp_expected(p, "an expression");
        node = new_node(p, EXPR_INVALID, first, NULL);
    }
    node->start = first->where;
    return node;
}

/* postfix = primary {"." member | "[" expression "]" | "++" | "--"} */
static expr_node *parse_postfix(parser *p)
{
    int depth = p->depth;
    expr_node *node = parse_primary(p);
    while (at(p, ".") || at(p, "[") || at(p, "++") || at(p, "--")) {
        imp_descend(p);
        if (at(p, "[")) {
            node = new_node(p, EXPR_INDEX, advance(p), node);
            parse_operand(p, &node->operands);
            imp_expect(p, "]");
        } else {
            node =
                take(p, ".") ? parse_member(p, node) : new_node(p, EXPR_POSTFIX, advance(p), node);
        }
    }
    p->depth = depth;
    return node;
}

/* `(a) b` is a cast, except in a pattern, where b is the next field. */
static bool at_cast(const parser *p)
{
    const token *inside = p->token->next;
    if (!at(p, "(") || imp_is_primitive(inside)) {
        return at(p, "(");
    }
    if (inside->kind != TOKEN_NAME || p->in_field_test) {
        return false;
    }
    const token *closer = imp_skip_qualified_name(inside);
    const token *next = closer->next;
    if (token_is(closer, "[")) {
        return token_is(next, "]");
    }
    return token_is(closer, ")") &&
           (next->kind == TOKEN_NAME || next->kind == TOKEN_LITERAL || token_is(next, "(") ||
            (next->kind == TOKEN_KEYWORD && !token_is(next, "instanceof")));
}

/* unary = ("+" | "-" | "!" | "~" | "++" | "--" | "(" type ")") unary | postfix */
static expr_node *parse_unary(parser *p)
{
    const token *first = p->token;
    expr_node *node;
    if (take(p, "+") || take(p, "-") || take(p, "!") || take(p, "~")) {
        node = new_node(p, EXPR_UNARY, first, NULL);
        p->negated = token_is(first, "-") ? p->token : NULL;
    } else if (take(p, "++") || take(p, "--")) {
        node = new_node(p, EXPR_PREFIX, first, NULL);
    } else if (at_cast(p)) {
        node = new_node(p, EXPR_CAST, advance(p), NULL);
        node->token = imp_parse_type(p);
        imp_expect(p, ")");
    } else {
        return parse_postfix(p);
    }
    imp_descend(p);
    node->subject = parse_unary(p);
    ascend(p);
    return node;
}

/* binary = unary {operator unary | "instanceof" type}, for the operators from `lowest` up. `first`
 * is the first unary. An operator takes the tighter ones after it into its right side. */
static expr_node *parse_binary(parser *p, expr_node *first, precedence lowest)
{
    if (precedence_of(p->token) < lowest) {
        return first;
    }
    expr_node *chain = new_node(p, EXPR_CHAIN, p->token, first);
    while (precedence_of(p->token) >= lowest) {
        precedence level = precedence_of(p->token);
        chain_link link = {.symbol = advance(p)};
        if (token_is(link.symbol, "instanceof")) {
            link.operand = new_node(p, EXPR_NAME, imp_parse_type(p), NULL);
        } else {
            link.operand = parse_unary(p);
        }
        if (precedence_of(p->token) > level && !token_is(link.symbol, "instanceof")) {
            imp_descend(p);
            link.operand = parse_binary(p, link.operand, level + 1);
            ascend(p);
        }
        APPEND(p->scratch, &chain->links, link);
    }
    return chain;
}

/* expression = binary ["?" expression ":" expression | assignment_operator expression] */
expr_node *imp_parse_expression(parser *p)
{
    bool in_field_test = p->in_field_test;
    p->in_field_test = false;
    imp_descend(p);
    expr_node *node = parse_binary(p, parse_unary(p), LOGICAL_OR);
    if (at(p, "?")) {
        node = new_node(p, EXPR_CONDITIONAL, advance(p), node);
        parse_operand(p, &node->operands);
        imp_expect(p, ":");
        parse_operand(p, &node->operands);
    } else if (is_among(p->token->text, assignments, COUNT_OF(assignments))) {
        node = new_node(p, EXPR_ASSIGN, advance(p), node);
        parse_operand(p, &node->operands);
    }
    ascend(p);
    p->in_field_test = in_field_test;
    return node;
}

/* parenthesised = "(" expression ")" */
expr_node *imp_parse_parenthesised(parser *p)
{
    const token *open = imp_expect(p, "(");
    expr_node *node = imp_parse_expression(p);
    return imp_close_bracket(p, open) ? node : new_node(p, EXPR_INVALID, open, NULL);
}

/* value = binary, of the operators that are tighter than a comparison */
expr_node *imp_parse_field_value(parser *p)
{
    p->in_field_test = true;
    expr_node *node = parse_binary(p, parse_unary(p), SHIFT);
    p->in_field_test = false;
    return node;
}

/* path = ID {"." ID} */
expr_node *imp_parse_path(parser *p)
{
    if (!at_name(p)) {
        imp_expected(p, "a variable");
    }
    return parse_postfix(p);
}
