/* Java's statements. */
#include "lang/java_parser.h"

static statement_node *parse_statement(parser *p);

static statement_node *new_node(parser *p, statement_kind kind)
{
    statement_node *node = ARENA_NEW(p->scratch, statement_node);
    node->kind = kind;
    node->where = p->token->where;
    return node;
}

/* statements = "{" {statement} "}" */
statement_node *imp_parse_statements(parser *p)
{
    statement_node *block = new_node(p, STATEMENT_BLOCK);
    for (item_list list = imp_open_list(p, IN_STATEMENTS); imp_next_item(p, &list);) {
        statement_node *child = parse_statement(p);
        if (!p->failed_at) {
            APPEND(p->scratch, &block->children, child);
        }
    }
    return block;
}

/* The braces of a body are no further level of nesting. */
static statement_node *parse_body(parser *p)
{
    return at(p, "{") ? imp_parse_statements(p) : parse_statement(p);
}

/* expressions = expression {"," expression} */
static void parse_expressions(parser *p, expr_list *into)
{
    do {
        expr_node *effect = imp_parse_expression(p);
        APPEND(p->scratch, into, effect);
    } while (take(p, ","));
}

/* `retrun;` and `whlie (x) {` are expressions, until what follows them shows otherwise. */
static void reject_misspelt_keyword(parser *p, const expr_node *effect)
{
    static const char *const keywords[] = {"break", "continue", "do",     "else",
                                           "if",    "return",   "switch", "while"};
    if (effect->subject ||
        !(effect->kind == EXPR_NAME || (effect->kind == EXPR_CALL && !at(p, ";")))) {
        return;
    }
    guess spelling = {.written = effect->token->text};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        imp_guess_name(&spelling, keywords[i]);
    }
    if (spelling.nearest) {
        imp_fail_at(p, effect->start,
                    imp_format(p->scratch, "unknown word '%s'%s", spelling.written,
                               imp_did_you_mean(p->scratch, &spelling)));
    }
}

/* simple = variables | expressions ";" | ";" */
static void parse_simple(parser *p, statement_node *node)
{
    if (at(p, "act") && imp_starts_step(p->token) && token_is(p->token->next->next, "(")) {
        advance(p);
        node->kind = STATEMENT_ACT;
        node->condition = imp_parse_call(p);
        imp_expect_semicolon(p);
    } else if (imp_starts_step(p->token)) {
        imp_syntax_error(p, "a step cannot go among Java statements; end the mental act before it");
    } else if (at_name(p) && token_is(p->token->next, ":")) {
        imp_syntax_error(p, "labels are not supported; leave the loops with a flag or 'return'");
    } else if (imp_starts_variables(p->token)) {
        node->kind = STATEMENT_VARIABLES;
        imp_parse_variables(p, &node->variables);
    } else if (!take(p, ";")) {
        node->kind = STATEMENT_EXPRESSION;
        parse_expressions(p, &node->expressions);
        reject_misspelt_keyword(p, node->expressions.items[0]);
        imp_expect_semicolon(p);
    }
}

/* if = "if" parenthesised statement {"else" "if" parenthesised statement} ["else" statement] */
static void parse_if(parser *p, statement_node *node)
{
    node->kind = STATEMENT_IF;
    bool has_condition;
    do {
        has_condition = take(p, "if");
        if (has_condition) {
            expr_node *condition = imp_parse_parenthesised(p);
            APPEND(p->scratch, &node->expressions, condition);
        }
        statement_node *branch = parse_body(p);
        APPEND(p->scratch, &node->children, branch);
    } while (has_condition && take(p, "else"));
}

static bool at_each(const parser *p)
{
    const token *name = imp_skip_type(at(p, "final") ? p->token->next : p->token);
    return name && name->kind == TOKEN_NAME && token_is(name->next, ":");
}

/* for = "for" "(" (parameter ":" expression | simple [expression] ";" [expressions]) ")" statement
 */
static void parse_for(parser *p, statement_node *node)
{
    node->kind = STATEMENT_WHILE;
    imp_expect(p, "(");
    if (at_each(p)) {
        variable_node each = imp_parse_parameter(p, true);
        APPEND(p->scratch, &node->variables, each);
        node->kind = STATEMENT_FOR_EACH;
        imp_expect(p, ":");
        node->condition = imp_parse_expression(p);
        imp_expect(p, ")");
        node->body = parse_body(p);
        return;
    }
    statement_node *start = new_node(p, STATEMENT_BLOCK);
    parse_simple(p, start);
    APPEND(p->scratch, &node->children, start);
    if (!at(p, ";")) {
        node->condition = imp_parse_expression(p);
    }
    imp_expect(p, ";");
    if (!at(p, ")")) {
        parse_expressions(p, &node->expressions);
    }
    imp_expect(p, ")");
    node->body = parse_body(p);
}

/* case = ("case" expressions | "default") (":" | "->" statement) */
static void parse_case(parser *p, statement_list *into)
{
    statement_node *label = new_node(p, STATEMENT_CASE);
    if (token_is(advance(p), "case")) {
        parse_expressions(p, &label->expressions);
    }
    label->body = take(p, "->") ? parse_statement(p) : NULL;
    if (!label->body) {
        imp_expect(p, ":");
    }
    if (!p->failed_at) {
        APPEND(p->scratch, into, label);
    }
}

/* switch = "switch" parenthesised "{" {case | statement} "}" */
static void parse_switch(parser *p, statement_node *node)
{
    node->kind = STATEMENT_SWITCH;
    node->condition = imp_parse_parenthesised(p);
    for (item_list list = imp_open_list(p, IN_STATEMENTS); imp_next_item(p, &list);) {
        if (at(p, "case") || at(p, "default")) {
            parse_case(p, &node->children);
            continue;
        }
        if (node->children.count == 0 && !list.damaged) {
            imp_expected(p, "'case' or 'default'");
        }
        statement_node *child = parse_statement(p);
        if (!p->failed_at) {
            APPEND(p->scratch, &node->children, child);
        }
    }
}

/* jump = ("break" | "continue" | "return" [expression]) ";" */
static void parse_jump(parser *p, statement_node *node, statement_kind kind)
{
    node->kind = kind;
    bool goes_on = !at(p, ";") && !at(p, "}") &&
                   (!at_new_line(p) || p->token->where.column > node->where.column);
    if (goes_on && kind == STATEMENT_RETURN) {
        node->condition = imp_parse_expression(p);
    } else if (goes_on) {
        imp_syntax_error(p, "labels are not supported");
    }
    imp_expect_semicolon(p);
}

/* statement = statements | if | for | switch | jump | simple
 *           | "synchronized" parenthesised statements
 *           | "while" parenthesised statement
 *           | "do" statement "while" parenthesised ";" */
static statement_node *parse_statement(parser *p)
{
    statement_node *node = new_node(p, STATEMENT_BLOCK);
    imp_descend(p);
    if (at(p, "{")) {
        node = imp_parse_statements(p);
    } else if (at(p, "if") && !imp_starts_step(p->token)) {
        parse_if(p, node);
    } else if (take(p, "for")) {
        parse_for(p, node);
    } else if (take(p, "switch")) {
        parse_switch(p, node);
    } else if (take(p, "synchronized")) {
        node->kind = STATEMENT_SYNCHRONIZED;
        node->condition = imp_parse_parenthesised(p);
        node->body = imp_parse_statements(p);
    } else if (take(p, "while")) {
        node->kind = STATEMENT_WHILE;
        node->condition = imp_parse_parenthesised(p);
        node->body = parse_body(p);
    } else if (take(p, "do")) {
        node->kind = STATEMENT_DO;
        node->body = parse_body(p);
        imp_expect(p, "while");
        node->condition = imp_parse_parenthesised(p);
        imp_expect_semicolon(p);
    } else if (take(p, "break")) {
        parse_jump(p, node, STATEMENT_BREAK);
    } else if (take(p, "continue")) {
        parse_jump(p, node, STATEMENT_CONTINUE);
    } else if (take(p, "return")) {
        parse_jump(p, node, STATEMENT_RETURN);
    } else {
        parse_simple(p, node);
    }
    ascend(p);
    return node;
}
