/* What the parts of the parser share.
 *
 * A syntax error puts the parser at an end that it cannot pass, so every rule returns without
 * checking for it, up to the nearest list or pair of brackets. That one skips what it could not
 * parse, and goes on. A node is kept only if the parser had not failed by its end. */
#ifndef IMPEL_LANG_PARSER_H
#define IMPEL_LANG_PARSER_H

#include "lang/syntax.h"

typedef struct parser {
    arena *scratch;
    diagnostics *log;
    const token *token, *previous;
    const token *failed_at; /* NULL unless it has failed */
    token dead_end;
    int depth;
    bool was_too_deep;    /* in this declaration */
    ptrdiff_t unclosed;   /* how many more '{' than '}' the file has, and are yet to be explained */
    bool braces_in_doubt; /* an error that is reported may be why they do not pair up */
    bool in_field_test;
    const token *negated; /* the one after the latest unary minus */
} parser;

void imp_parser_start(parser *p, diagnostics *log, const token *first);

/* Each reports an error and fails; the last two at the current token. */
void imp_fail_at(parser *p, location where, const char *message);
void imp_syntax_error(parser *p, const char *message);
void imp_expected(parser *p, const char *what);

static inline bool at(const parser *p, const char *spelling)
{
    return token_is(p->token, spelling);
}

static inline bool at_name(const parser *p)
{
    return p->token->kind == TOKEN_NAME;
}

static inline bool at_new_line(const parser *p)
{
    return p->token->where.line > p->previous->where.line;
}

static inline const token *advance(parser *p)
{
    p->previous = p->token;
    p->token = p->token->next;
    return p->previous;
}

static inline bool take(parser *p, const char *spelling)
{
    return at(p, spelling) && advance(p);
}

const token *imp_expect(parser *p, const char *spelling);
const token *imp_expect_name(parser *p, const char *what);

/* ID {"." ID}. Returns the last. */
const token *imp_expect_qualified_name(parser *p, const char *what);

/* A ';' that is missing at the end of a line is reported, and does not fail. */
void imp_expect_semicolon(parser *p);

enum { NO_KEYWORD = -1 };

/* Takes one of the words and returns its index. A misspelt one is reported, and taken as meant. */
int imp_expect_keyword(parser *p, const char *const *words, size_t count, const char *what);

/* Goes one level deeper, or fails at the limit. */
void imp_descend(parser *p);

static inline void ascend(parser *p)
{
    p->depth--;
}

/* Expects the bracket that pairs with `open`. After a failure inside the pair it tries to go on
 * from there. Returns whether what they hold is whole. */
bool imp_close_bracket(parser *p, const token *open);

/* After a failure in a heading that began at `start`, tries to go on from the '{' of its body.
 * Returns whether the heading is whole. */
bool imp_close_heading(parser *p, const token *start);

/* From the outside in. */
typedef enum list_level { IN_FILE, IN_ENTITY, IN_BEHAVIOR, IN_STATEMENTS } list_level;

/* The items of a file, or between braces. */
typedef struct item_list {
    list_level level;
    const token *open; /* NULL for a file */
    const token *item; /* the start of the latest */
    bool damaged;      /* some item was skipped */
} item_list;

item_list imp_open_list(parser *p, list_level level);

/* Skips the last item if it failed. Returns false at the end of the list, and takes its '}'. */
bool imp_next_item(parser *p, item_list *list);

bool imp_is_primitive(const token *word);

/* The token after ID {"." ID}. */
const token *imp_skip_qualified_name(const token *name);

bool imp_starts_variables(const token *first);
bool imp_starts_step(const token *first);

/* The rules that one part uses of another. */
const token *imp_parse_type(parser *p);
void imp_parse_variables(parser *p, variable_node_list *into);
void imp_parse_parameters(parser *p, bool need_names, variable_node_list *into);
void imp_parse_behavior_body(parser *p, behavior_node *into);
void imp_parse_body_item(parser *p, behavior_node *into, unsigned *headers_seen);
bool imp_parse_members(parser *p, entity_node *into); /* returns whether none was skipped */
test_node *imp_parse_test(parser *p);
test_node *imp_parse_group(parser *p);
statement_node *imp_parse_statements(parser *p);
expr_node *imp_parse_expression(parser *p);
expr_node *imp_parse_parenthesised(parser *p);
expr_node *imp_parse_field_value(parser *p);
expr_node *imp_parse_path(parser *p);
void imp_parse_operands(parser *p, expr_list *into);

#endif
