/* The syntax tree. A name is its token; of a name with a package, the last one. What is repeated in
 * the source is a list here, so that only nesting, which has a limit, makes the tree deep. */
#ifndef IMPEL_LANG_SYNTAX_H
#define IMPEL_LANG_SYNTAX_H

#include "lang/java_syntax.h"

typedef struct test_node test_node;
typedef struct behavior_node behavior_node;

typedef enum item_kind {
    ITEM_PATTERN,   /* [binding =] ( name field_tests ) */
    ITEM_CONDITION, /* ( value ), which is a pattern after all if it is the name of a type */
    ITEM_GROUP,     /* group */
    ITEM_NOT,       /* ! group */
    ITEM_COUNT,     /* binding = count group */
    ITEM_BEST       /* name ( value ), where the name is `minimize` or `maximize` */
} item_kind;

typedef struct field_test_node {
    token_list path; /* the field, and members within it */
    const token *symbol;
    const token *binding; /* after `::` */
    expr_node *value;     /* after any other symbol */
} field_test_node;

typedef struct item_node {
    item_kind kind;
    const token *first, *last;
    const token *binding, *name;
    VEC(field_test_node) field_tests;
    expr_node *value;
    test_node *group;
} item_node;

struct test_node {
    location where;
    const token *memory; /* may be NULL */
    VEC(item_node *) items;
};

typedef struct branch_node {
    location where;
    test_node *test;
    behavior_node *body;
} branch_node;

typedef struct property_node {
    const token *name;
    expr_node *value;
} property_node;

typedef struct step_node {
    step_kind kind;
    location where;
    const token *first, *last;
    unsigned modifiers; /* the step_modifiers that are words alone */
    expr_node *priority, *priority_modifier, *timeout, *failure_reason;
    test_node *success_test;
    const token *mode, *team_effect_only; /* the words themselves */
    const token *post_memory;
    VEC(property_node) properties;

    const token *name;          /* GOAL, SPAWN, ACT */
    expr_list arguments;        /* likewise */
    bool is_joint;              /* GOAL, SPAWN */
    expr_node *host;            /* SPAWN: what follows `at` */
    expr_node *result;          /* ACT: what it assigns */
    expr_node *duration;        /* WAIT */
    statement_node *statements; /* MENTAL */
    VEC(branch_node) branches;  /* IF: itself, and each `else if` */
    behavior_node *body;        /* BLOCK; IF: the last `else` */
} step_node;

/* A named behavior, a block, or `initial_tree`. */
struct behavior_node {
    const token *name; /* NULL for a block */
    location where;
    const token *first, *last; /* NULL for a block, and if it is made up */
    behavior_kind kind;
    bool atomic, is_joint, is_root;
    token_list team;
    variable_node_list parameters, variables;
    test_node *precondition, *context_condition, *success_condition, *entry_condition;
    expr_node *specificity, *needed;
    statement_node *on_exit;
    VEC(step_node *) steps;
    struct chart_node *chart; /* of an `fsm behavior` */
    bool is_skipped;          /* a patch is being compiled, and does not need it */
};

/* A `struct`, `wme` or `event`. */
typedef struct record_node {
    type_tag tag;
    const token *name, *parent;
    expr_node *lifetime;
    variable_node_list fields;
    member_nodes members;
    bool is_built_in; /* only the planner makes its WMEs */
    bool damaged;     /* a syntax error has cost it some part */
} record_node;

typedef struct act_node {
    const token *result, *name, *actuator;
    variable_node_list parameters;
} act_node;

typedef struct sensor_node {
    const token *type, *memory, *sensor;
} sensor_node;

/* What may be declared both in an entity and outside. */
typedef struct declarations {
    variable_node_list constants;
    VEC(record_node *) records;
    member_nodes members;
} declarations;

typedef struct entity_node {
    const token *name;
    declarations declared;
    const token *mode; /* after `joint_goal_success_negotiation` */
    variable_node_list variables, properties;
    VEC(token_list) conflicts;
    VEC(act_node) acts;
    VEC(sensor_node) sensors;
    token_list registered_goals;
    VEC(behavior_node *) behaviors;
    behavior_node *initial_tree; /* NULL after an error */
} entity_node;

/* All the files together. */
typedef struct program_node {
    declarations declared;
    VEC(entity_node *) entities;
} program_node;

/* Adds what a file declares to the tree, less what has syntax errors. Returns the String literals
 * that it includes. */
token_list imp_parse_file(diagnostics *log, const token *first, program_node *tree);

#endif
