/* Functions, methods, and the classes and types that hold them. */
#ifndef IMPEL_LANG_MEMBERS_H
#define IMPEL_LANG_MEMBERS_H

#include "lang/checker.h"
#include "program/classes.h"

/* One overload of a function, a method or a constructor. */
typedef struct function {
    const function_node *node;
    overload *overload;
    const member_scope *owner;
    const table *entity_constants; /* those that it can see; may be NULL */
    const data_type *receiver;     /* the type of `this`; NULL if it has none */
    VEC(struct override) overrides;
    procedure *procedure; /* NULL if it is the game's */
} function;

/* What the game binds a `register function` by. */
static inline const char *binding_of(const function_node *node)
{
    return (node->binding ? node->binding : node->name)->text;
}

/* members.c */

/* Declares all functions, classes and members of types, once the types' fields are known. */
void imp_declare_members(checker *c, const program_node *tree, entity_scope *scopes);

/* That of the supertype of a type; else NULL. */
const member_scope *imp_inherited_scope(const member_scope *self);

/* The class or the declared type that the expression names; else NULL. */
const member_scope *imp_named_scope(checker *c, const expr_node *node);

/* Its own or inherited; NULL if there is none. */
variable *imp_find_constant(const member_scope *scope, const char *name);

/* check_function.c: the bodies of those of no entity, once types have their shapes; and those of
 * the current entity, once its variables are in scope. */
void imp_check_shared_functions(checker *c);
void imp_check_entity_functions(checker *c);

/* Whether control can pass from a statement to the next, by Java's rules. */
bool imp_can_complete(const term *self);

term *imp_check_return(checker *c, const statement_node *node);

/* call_function.c: each gives NULL if no function of that name is declared there. */

/* A call with nothing before the name. */
term *imp_call_by_name(checker *c, const expr_node *call, term_list *arguments);

/* `receiver` is NULL if the call names the class. */
term *imp_call_member(checker *c, const member_scope *scope, term *receiver, const expr_node *call,
                      term_list *arguments);

/* Runs a declared constructor of the type on a WME that has its initial values, and gives that. */
term *imp_call_constructor(checker *c, const record *type, term *made, const expr_node *call,
                           term_list *arguments);

/* Runs the constructor without parameters of the nearest of the type and its supertypes that
 * declares any. Gives `made` if none does. */
term *imp_construct_by_default(checker *c, const data_type *type, term *made, location where);

/* The value of its `toString()`, or "null". */
term *imp_declared_text(checker *c, term *value);

void imp_guess_function(guess *spelling, const member_scope *scope);

/* overloads.c */

/* How an argument must relate to a parameter. */
typedef bool fit_rule(const data_type *argument, const data_type *parameter);

bool imp_fits(const overload *self, const term_list *arguments, fit_rule *rule);

/* "is only f(int)", "are f(int), f(String)" */
const char *imp_list_overloads(checker *c, const family *named);

/* The most specific of the overloads that fit, as Java chooses it, with the arguments converted.
 * NULL if none fits, or after an error at `name`. */
const overload *imp_choose_overload(checker *c, const family *named, const token *name,
                                    term_list *arguments);

/* externals.c: what acts and the game's functions have in common. */
layout imp_lay_out_parameters(checker *c, const variable_node_list *nodes, storage kind);

/* Checks that the game can take the parameters and give the result, and describes them in `out`.
 * `written` is the result's type, or NULL; `sort` is "an act" or the like. */
void imp_define_external(checker *c, const char *sort, const layout *parameters,
                         const token *written, act_def *out);

#endif
