/* What the parts of the checker share. It resolves names, checks types, and builds the program.
 *
 * After an error it goes on with a term or a variable of the invalid type, which fits everything.
 */
#ifndef IMPEL_LANG_CHECKER_H
#define IMPEL_LANG_CHECKER_H

#include "lang/emitter.h"

/* Variables in consecutive slots, on their way to becoming a shape. */
typedef struct layout {
    const char *owner; /* for messages: "this behavior" */
    variable_list members;
    uint32_t width;
    uint32_t weight; /* like the width, but an empty struct counts as one */
    bool is_full;
} layout;

typedef struct callables {
    table families, overloads;
    bool is_joint;
} callables;

/* The functions and the constants of a class or a type; or the functions of an entity, or of none.
 */
typedef struct member_scope {
    const char *name;            /* NULL for the last two */
    const struct record *record; /* of a type */
    table constants;
    callables functions, constructors;
    VEC(struct function *) declared;
} member_scope;

/* A declared type: a struct, a WME or an event. */
typedef struct record {
    data_type type;
    const record_node *node;
    const table *entity_constants; /* those that it can see; may be NULL */
    struct record *repeats;        /* an earlier declaration of the same name */
    progress progress;
    uint32_t index; /* into the program's structs or types */
    uint32_t depth; /* of its supertypes, or of the structs within it */
    bool damaged;   /* an error has cost it some fields */

    layout fields; /* inherited ones first */
    size_t first_own_field;
    table own_fields;
    member_scope members;
    variable *key;
    int64_t lifetime;
    shape shape;
    uint32_t size, alignment; /* in C */

    /* These count its subtypes too. */
    bool reaches_own_memory; /* an agent makes, adds or senses one */
    const char *sensed_in;   /* a named memory that a sensor fills with them */
} record;

typedef VEC(record *) record_list;

/* The behaviors of one name and one list of parameter types, or one act or function. */
typedef struct overload {
    const char *signature; /* "fire(int, int)" */
    struct family *family;
    layout parameters;
    VEC(behavior_def *) behaviors;
    act_def *act;
    struct function *function;
    const data_type *result;
} overload;

/* All the goals, all the acts, or all the functions of one name. */
typedef struct family {
    const char *name;
    VEC(overload *) overloads;
    const conflict_name *conflict;
    bool is_joint;
    bool is_registered; /* by `register goal` */
    bool damaged;       /* an error has cost it some parameters */
} family;

typedef struct entity_scope {
    const entity_node *node;
    table constants;
    callables goals, joint_goals, acts;
    table properties; /* their records, by the property's name */
    member_scope members;
    table resolved_goals; /* by the types of the arguments */
    uint32_t step_count;
} entity_scope;

typedef struct own_pattern {
    const record *matched;
    location where;
} own_pattern;

typedef struct checker {
    arena *scratch;
    arena *memory; /* the program's */
    diagnostics *log;
    program *program;
    emitter emitter;
    text_pool memory_names;

    table types, array_types, constants, classes;
    member_scope top;
    VEC(const member_scope *) shared_scopes; /* all but those of entities */
    VEC(const member_scope *) opened;
    variable_list all_constants;
    record_list records;                  /* in source order, repeats too */
    record_list structs, wme_types;       /* in the program's order */
    VEC(own_pattern) own_memory_patterns; /* for a warning */

    entity_scope *entity;            /* NULL until types and constants are done */
    const table *entity_constants;   /* may be NULL */
    const member_scope *within;      /* the class or the type that the code is in; may be NULL */
    const struct function *function; /* likewise */
    layout *frame;                   /* the variables of the named behavior */
    const behavior_node *entering;   /* the behavior whose precondition this is */
    table test_locals;  /* what the tests of that behavior have bound for themselves, for a hint */
    table state_locals; /* the names that a chart's states declare for their steps, likewise */
    bool in_test;
    enum { NOT_IN_CHART, IN_CHART_GUARD, IN_CHART_ACTION } chart_code;
    variable_list reads; /* those that expressions have named, for whoever emptied it last */

    table visible; /* variables by name */
    variable_list in_scope;
    size_t scope_start;
    int depth, loop_depth, switch_depth;
} checker;

/* check_program.c */
void imp_check_program(const program_node *tree, diagnostics *log, program *output);

/* OWN_MEMORY for no name. */
uint32_t imp_memory_index(checker *c, const token *name);

/* scope.c */

/* Returns what imp_close_scope needs. */
size_t imp_open_scope(checker *c);
void imp_close_scope(checker *c, size_t outer_start);

variable *imp_new_variable(checker *c, storage kind, const token *name, const data_type *type);
variable *imp_variable_of(checker *c, storage kind, const variable_node *node);
void imp_declare(checker *c, variable *declared);
void imp_already_declared(checker *c, const token *name, location earlier);

/* "on line 3", or "at other.abl:3" as seen from another file. */
const char *imp_place_of(checker *c, location where, location seen_from);

/* A variable, a constant, or in a method a field; NULL if there is none. */
variable *imp_find_variable(checker *c, const char *name);
void imp_unknown_variable(checker *c, const token *name, guess spelling);

/* The receiver of the method or the constructor; NULL in any other code. */
term *imp_this(checker *c, location where);

/* Whether the expression, which may be NULL, is that receiver under the name `super`. */
bool imp_is_super(checker *c, const expr_node *node);

/* Whether this is a precondition, and its behavior declares a variable of that name. */
bool imp_will_be_declared(const checker *c, const char *name);

const data_type *imp_find_type(checker *c, const char *name);
const data_type *imp_resolve_type(checker *c, const token *name);

/* A declared WME or event type. */
const data_type *imp_resolve_wme_type(checker *c, const char *name, location where);

/* layout.c */

/* Gives a variable its slots, or the invalid type if there are too many. */
void imp_lay_out(checker *c, layout *into, variable *member);

/* Shapes can be large, so after an error they are left empty. */
shape imp_make_shape(checker *c, const layout *from);
type_ref imp_type_ref(const data_type *type);

/* Gives a record its shape, its C layout and its fields' defaults. */
void imp_shape_record(checker *c, record *self);

/* check_record.c */
/* NULL after an error. */
record *imp_declare_record(checker *c, const record_node *node, const table *entity_constants);

/* Resolves the supertypes and the fields of all of them. */
void imp_resolve_records(checker *c);
void imp_resolve_record(checker *c, record *self);

/* Checks their initializers and lifetimes, and puts them in the program. */
void imp_finish_records(checker *c);

/* Puts the WME types in the program, with any that have been declared since. */
void imp_define_types(checker *c);

/* Whether two runs of tokens are spelt alike. */
bool imp_same_tokens(const token *a, const token *b, const token *a_end, const token *b_end);

/* Its own or inherited; NULL if there is none. */
variable *imp_find_field(const data_type *type, const char *name);

/* check_constant.c */

/* It is the whole program's if `entity_constants` is NULL. */
variable *imp_declare_constant(checker *c, const variable_node *node, table *entity_constants);

/* The value of a constant, or the initializer of a field, which may be NULL. */
term *imp_initial_value(checker *c, variable *self, location needed_at);

/* False after an error. `what` names the thing in a message. */
bool imp_check_integer(checker *c, const expr_node *node, type_tag type, const char *what,
                       int64_t *value);

/* Whether a field's slots can hold this initializer, so that no code need run it. */
bool imp_is_default(const term *value);

/* terms.c: an operand that is NULL is left out. */
term *imp_term(checker *c, term_kind kind, const data_type *type, location where);
term *imp_term_of(checker *c, term_kind kind, const data_type *type, term *first, term *second);
term *imp_statement(checker *c, term_kind kind, location where);
void imp_attach(checker *c, term *parent, term *operand);
term *imp_invalid(checker *c);
term *imp_constant(checker *c, const data_type *type, cell value, location where);
term *imp_string(checker *c, string_def string, location where);
term *imp_read(checker *c, variable *source, location where);
term *imp_assign(checker *c, term *place, term *value);
term *imp_retype(checker *c, const term *value, const data_type *type);

/* `which` is a builtin or a request_kind. Further arguments may be attached, and the type changed.
 * Arguments and result may be of any width. */
term *imp_builtin(checker *c, uint32_t which, type_tag result, location where, term *argument);

/* Issues an act or calls a function of the game's. It is void until it is given a type. */
term *imp_request_of(checker *c, request_kind kind, const act_def *called,
                     const term_list *arguments, location where);

/* An operation of arithmetic.h, or its result if the operands are constant. */
term *imp_operation(checker *c, opcode op, const data_type *type, term *left, term *right);
term *imp_not(checker *c, term *condition);

/* A jump of arithmetic.h, or one on Strings, as a condition. */
term *imp_comparison(checker *c, opcode op, bool swapped, term *left, term *right);

/* Declares a local in a sequence. It has no particular value unless one is given. */
void imp_declare_in(checker *c, term *sequence, variable *local, term *value);

/* The same, for a local with no name. Returns a term that reads it. */
term *imp_temporary(checker *c, term *sequence, const data_type *type, term *value);

/* Makes `value` the last term and the value of a sequence, and returns that. */
term *imp_yield(checker *c, term *sequence, term *value);

/* convert.c */

/* Converts a value that is known to allow it. */
term *imp_convert(checker *c, term *value, const data_type *type);

/* Converts as an assignment does, or reports at `where` that it cannot. */
term *imp_coerce(checker *c, term *value, const data_type *type, location where);
term *imp_cast(checker *c, term *value, const data_type *type, location where);

/* Whether it is an int constant that a narrower type can hold. */
bool imp_narrows(checker *c, term *value, const data_type *type);

/* A literal like 1.5 or -1.5, as a float; NULL for any other expression. */
term *imp_as_float_literal(checker *c, const expr_node *node);

/* concat.c: the texts of the values, joined. */
term *imp_join_texts(checker *c, term *const *values, size_t count);

/* check_expression.c */

/* These reject a call that gives no value, but for imp_check_effect. */
term *imp_check_value(checker *c, const expr_node *node);
term *imp_check_as(checker *c, const expr_node *node, const data_type *type);
term *imp_check_condition(checker *c, const expr_node *node);
term *imp_check_effect(checker *c, const expr_node *node);
term_list imp_check_values(checker *c, const expr_list *nodes);

term *imp_use_constant(checker *c, variable *constant, location where);

/* What can be assigned. */
term *imp_check_place(checker *c, const expr_node *node);
term *imp_require_place(checker *c, term *place, location where);

/* check_operator.c */
term *imp_check_unary(checker *c, const expr_node *node);
term *imp_check_chain(checker *c, const expr_node *node);

/* Any binary operator but `&&`, `||` and `instanceof`. */
term *imp_binary(checker *c, const char *symbol, location where, term *left, term *right);

/* check_member.c */
term *imp_check_member(checker *c, const expr_node *node);
term *imp_check_call(checker *c, const expr_node *node);

/* What `getName()` or `isName()` gives; NULL if there is neither. */
term *imp_call_getter(checker *c, term *owner, const token *name);

/* `getX`, `setX` or `isX`; NULL if the method is none of those. */
term *imp_check_accessor(checker *c, term *owner, const expr_node *call,
                         const term_list *arguments);
bool imp_is_accessor(checker *c, const data_type *type, const char *name, size_t argument_count);

/* Whether it would only repeat an error to say that the type lacks something. */
bool imp_is_uncertain(const checker *c, const data_type *type);

/* A field of a WME or a member of a struct. */
term *imp_field(checker *c, term *owner, variable *field, location where);
term *imp_select(checker *c, term *owner, const token *name);

/* check_new.c */
term *imp_check_new(checker *c, const expr_node *node);

/* Runs a constructor of the type on `made`, for `this(...)` or `super(...)`. */
term *imp_construct(checker *c, const data_type *type, term *made, const expr_node *call);

/* check_array.c */
const data_type *imp_array_of(checker *c, const data_type *element, uint32_t dimensions,
                              location where);

/* With a struct's members spelt out, since other programs may mean another struct by its name. */
const char *imp_exact_name(arena *memory, const data_type *type);

/* An instruction that takes a class_def. */
term *imp_on_class(checker *c, opcode op, const data_type *class, const data_type *result,
                   term *operand, location where);
term *imp_new_array(checker *c, const data_type *type, term *length, location where);

/* Of an array or a List. */
term *imp_length_of(checker *c, term *items, location where);
term *imp_element(checker *c, term *items, term *index, location where);

term *imp_check_index(checker *c, const expr_node *node);
term *imp_check_elements(checker *c, const expr_node *node, const data_type *type);
term *imp_check_new_array(checker *c, const expr_node *node);

/* Adds to a sequence a loop whose `index` goes from zero to just below `count`. The first returns
 * the body, to which statements may be attached before the second is called. */
term *imp_count_up(checker *c, term *sequence, term *count, term **index);
void imp_end_counting(checker *c, term *sequence, term *body, term *index);

/* library.c: the part of Java's library, and of the original ABL's, that programs can use. */

/* "Math", "System.out"...; NULL if the expression is not the name of such a class. */
const char *imp_library_class(checker *c, const expr_node *node);
void imp_guess_library_class(guess *spelling);
term *imp_library_constant(checker *c, const char *owner, const token *name);

/* Calls a static method of `owner`, or else a method of `receiver`. NULL if it has no method of
 * that name. */
term *imp_library_call(checker *c, const char *owner, term *receiver, const expr_node *call,
                       const term_list *arguments);
void imp_guess_library_method(guess *spelling, const char *owner, const term *receiver);

/* `In` and `raise`; NULL for any other name. */
term *imp_chart_call(checker *c, const expr_node *call, const term_list *arguments);

/* What to write before a method of this name; NULL if there is no telling. */
const char *imp_library_owner(const checker *c, const char *name);

/* check_statement.c */
term *imp_check_statement(checker *c, const statement_node *node);

/* check_test.c */
typedef enum test_role {
    PRECONDITION, /* new names become variables of the behavior */
    CONDITION,    /* likewise */
    SUCCESS_TEST, /* new names are the test's own */
    IF_TEST       /* likewise */
} test_role;

term *imp_check_test(checker *c, const test_node *node, test_role role);
void imp_require_binding(checker *c, const token *name, const data_type *bound,
                         const data_type *declared);

/* check_call.c */

/* "name(int, String)" */
const char *imp_signature(checker *c, const char *name, const term_list *arguments);

/* Finds or adds the overload with these parameters. */
overload *imp_overload(checker *c, callables *among, const token *name, const layout *parameters);

/* These convert the arguments, and give NULL after an error. */
const goal_def *imp_resolve_goal(checker *c, const step_node *call, term_list *arguments);
const overload *imp_resolve_act(checker *c, const step_node *call, term_list *arguments);

/* The goal that arguments of exactly these types would start. */
const goal_def *imp_goal_of(checker *c, const overload *exact);

/* check_behavior.c */
void imp_check_behavior(checker *c, const behavior_node *node, const layout *parameters,
                        behavior_def *out);
const behavior_def *imp_check_block(checker *c, const behavior_node *node);

/* check_step.c */
void imp_check_step(checker *c, const step_node *node, behavior_kind parent, step_def *out);

/* check_entity.c */
void imp_check_entity(checker *c, entity_scope *scope, entity_def *out);

/* warnings.c */
void imp_note_in_own_memory(const data_type *type);
void imp_warn_of_needed(checker *c, const behavior_def *behavior, location where);
void imp_warn_of_patterns(checker *c);

/* Warns of unused behaviors and of waits that nothing can end. */
void imp_warn_of_reach(checker *c, const entity_def *entity, const behavior_def *behaviors,
                       size_t behavior_count);

#endif
