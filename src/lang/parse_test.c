/* Tests: patterns and conditions. */
#include "lang/parser.h"

static item_node *parse_item(parser *p);

static const char *const comparisons[] = {"==", "!=", "<", "<=", ">", ">="};
static const char *const bests[] = {"minimize", "maximize"};

/* field_test = ID {"." ID} ("::" ID | comparison value) */
static void parse_field_test(parser *p, item_node *into)
{
    field_test_node node = {0};
    do {
        const token *name = imp_expect_name(p, node.path.count ? "a name" : "a field or ')'");
        APPEND(p->scratch, &node.path, name);
    } while (take(p, "."));
    node.symbol = p->token;
    if (take(p, "::")) {
        node.binding = imp_expect_name(p, "the name of a variable to bind");
    } else if (is_among(p->token->text, comparisons, COUNT_OF(comparisons))) {
        advance(p);
        node.value = imp_parse_field_value(p);
    } else {
        imp_expected(p, "'::' or a comparison such as '=='");
    }
    APPEND(p->scratch, &into->field_tests, node);
}

/* pattern = "(" name {field_test} ")" */
static void parse_pattern(parser *p, item_node *node)
{
    node->kind = ITEM_PATTERN;
    imp_expect(p, "(");
    node->name = imp_expect_qualified_name(p, "a WME type");
    while (!p->failed_at && !take(p, ")")) {
        parse_field_test(p, node);
    }
}

static bool at_field_tests(const parser *p)
{
    const token *name = p->token->next;
    return at(p, "(") && name->kind == TOKEN_NAME &&
           imp_skip_qualified_name(name)->kind == TOKEN_NAME;
}

static test_node *new_test(parser *p)
{
    test_node *node = ARENA_NEW(p->scratch, test_node);
    node->where = p->token->where;
    return node;
}

/* group = test | item */
test_node *imp_parse_group(parser *p)
{
    if (at(p, "{")) {
        return imp_parse_test(p);
    }
    test_node *node = new_test(p);
    imp_descend(p);
    item_node *only = parse_item(p);
    ascend(p);
    APPEND(p->scratch, &node->items, only);
    return node;
}

/* item = [ID "="] pattern | ID "=" "count" group | "!" group | test | "(" expression ")" */
static item_node *parse_item(parser *p)
{
    static const char *const count[] = {"count"};
    item_node *node = ARENA_NEW(p->scratch, item_node);
    node->first = p->token;
    if (at_name(p) && token_is(p->token->next, "=")) {
        node->binding = advance(p);
        advance(p);
        if (at(p, "(")) {
            parse_pattern(p, node);
        } else {
            (void)imp_expect_keyword(p, count, COUNT_OF(count), "a pattern or 'count'");
            node->kind = ITEM_COUNT;
            node->group = imp_parse_group(p);
        }
    } else if (at(p, "{") || take(p, "!")) {
        node->kind = token_is(p->previous, "!") ? ITEM_NOT : ITEM_GROUP;
        node->group = imp_parse_group(p);
    } else if (at_field_tests(p)) {
        parse_pattern(p, node);
    } else if (take(p, "(")) {
        node->kind = ITEM_CONDITION;
        node->value = imp_parse_expression(p);
        imp_expect(p, ")");
    } else {
        imp_expected(p, "a pattern or a condition, in parentheses");
    }
    node->last = p->previous;
    return node;
}

/* best = ("minimize" | "maximize") "(" expression ")" */
static item_node *parse_best(parser *p)
{
    item_node *node = ARENA_NEW(p->scratch, item_node);
    node->kind = ITEM_BEST;
    node->name = p->token;
    (void)imp_expect_keyword(p, bests, COUNT_OF(bests), "a pattern or a condition, in parentheses");
    node->value = imp_parse_parenthesised(p);
    return node;
}

/* A name that is followed by an item is a memory's. */
static bool at_memory(const parser *p)
{
    const token *next = p->token->next;
    return at_name(p) && (token_is(next, "(") || token_is(next, "{") || token_is(next, "!") ||
                          (next->kind == TOKEN_NAME && token_is(next->next, "=")));
}

/* test = "{" [ID] item {item | best} "}" */
test_node *imp_parse_test(parser *p)
{
    int depth = p->depth;
    test_node *node = new_test(p);
    const token *open = imp_expect(p, "{");
    imp_descend(p);
    if (at_memory(p)) {
        node->memory = advance(p);
    }
    do {
        bool is_best = node->items.count > 0 && at_name(p) && token_is(p->token->next, "(");
        if (is_best) {
            imp_descend(p); /* it holds the items before it */
        }
        item_node *item = is_best ? parse_best(p) : parse_item(p);
        if (!p->failed_at) {
            APPEND(p->scratch, &node->items, item);
        }
    } while (!p->failed_at && !at(p, "}"));
    p->depth = depth;
    (void)imp_close_bracket(p, open);
    return node;
}
