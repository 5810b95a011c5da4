/* The part of the syntax tree that is Java: expressions, statements, variables and functions.
 *
 * A type is the token of its name. Each `[]` that follows that token, or the name of a variable,
 * adds a dimension. */
#ifndef IMPEL_LANG_JAVA_SYNTAX_H
#define IMPEL_LANG_JAVA_SYNTAX_H

#include "lang/lexer.h"

typedef struct expr_node expr_node;
typedef struct statement_node statement_node;

typedef VEC(const token *) token_list;
typedef VEC(expr_node *) expr_list;
typedef VEC(statement_node *) statement_list;

typedef enum expr_kind {
    EXPR_INVALID,     /* it had a syntax error */
    EXPR_LITERAL,     /* token */
    EXPR_NAME,        /* token, which may be `this` */
    EXPR_MEMBER,      /* subject . token */
    EXPR_CALL,        /* [subject .] token ( operands ) */
    EXPR_NEW,         /* new token ( operands ) */
    EXPR_NEW_ARRAY,   /* new token [ operand ]... []..., or with elements as its subject */
    EXPR_ELEMENTS,    /* { operands } */
    EXPR_INDEX,       /* subject [ operand ] */
    EXPR_UNARY,       /* token subject */
    EXPR_PREFIX,      /* token subject, for ++ and -- */
    EXPR_POSTFIX,     /* subject token */
    EXPR_CAST,        /* ( token ) subject */
    EXPR_CHAIN,       /* subject links, applied from left to right */
    EXPR_CONDITIONAL, /* subject ? operand : operand */
    EXPR_ASSIGN       /* subject token operand */
} expr_kind;

/* A binary operator and its right side. That of `instanceof` is the name of a type. */
typedef struct chain_link {
    const token *symbol;
    expr_node *operand;
} chain_link;

struct expr_node {
    expr_kind kind;
    location start;
    uint32_t dimensions; /* NEW_ARRAY: those that its type does not have */
    const token *token;
    expr_node *subject;
    expr_list operands;
    VEC(chain_link) links;
};

/* A variable, a constant, a field or a parameter. */
typedef struct variable_node {
    const token *type;
    const token *name; /* NULL for an act's unnamed parameter */
    expr_node *value;  /* may be NULL */
    const token *end;  /* the one after the value */
    bool is_final, is_key;
} variable_node;

typedef VEC(variable_node) variable_node_list;

typedef enum statement_kind {
    STATEMENT_BLOCK,      /* children */
    STATEMENT_VARIABLES,  /* variables */
    STATEMENT_EXPRESSION, /* expressions */
    STATEMENT_IF,         /* a child for each of the expressions, and one more for `else` */
    STATEMENT_WHILE,    /* for (children; condition; expressions) body, of which any is optional */
    STATEMENT_DO,       /* do body while (condition) */
    STATEMENT_FOR_EACH, /* for (variables : condition) body */
    STATEMENT_SWITCH,   /* switch (condition) { children } */
    STATEMENT_CASE,     /* case expressions:, or with none `default:` */
    STATEMENT_SYNCHRONIZED, /* synchronized (condition) body */
    STATEMENT_ACT,          /* act condition, which is a call */
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN /* return [condition] */
} statement_kind;

struct statement_node {
    statement_kind kind;
    location where;
    statement_list children;
    variable_node_list variables;
    expr_list expressions;
    expr_node *condition;
    statement_node *body;
};

/* A function, a method, a constructor or a `register function`. */
typedef struct function_node {
    const token *result; /* NULL for `void`, and for a constructor */
    const token *name;
    const token *binding; /* after `with`; may be NULL */
    const token *end;     /* the one after it all */
    variable_node_list parameters;
    statement_node *body; /* NULL if it is abstract or registered */
    bool is_static, is_constructor, is_registered;
    bool is_damaged; /* a syntax error has cost it some statement */
} function_node;

/* What a file, an entity or a type declares as Java would, apart from variables and fields. */
typedef struct member_nodes {
    VEC(function_node *) functions;
    variable_node_list constants;
    VEC(struct class_node *) classes;
    token_list opened; /* the classes whose static members need no class name before them */
} member_nodes;

/* A `class` or an `interface` that has only static members, and so is not a type. */
typedef struct class_node {
    const token *name;
    member_nodes members;
} class_node;

#endif
