/* The WMEs of steps and behaviors, those that `post` adds, and properties. Their types are declared
 * when a program first needs them, so one that never does has none. */
#ifndef IMPEL_LANG_REFLECTION_H
#define IMPEL_LANG_REFLECTION_H

#include "lang/checker.h"
#include "program/mirror.h"

/* reflection_types.c */

/* Declares the type of this name, and its kin, if it is one of these and the program has declared
 * none of their names for itself. Else NULL. */
const data_type *imp_find_reflection_type(checker *c, const char *name);
void imp_guess_reflection_type(guess *spelling);

/* A program that is checked again, for a patch, must number its types as it did before. */
void imp_redeclare_reflection_types(checker *c, const type_def *types, uint32_t count);

/* Like imp_find_reflection_type, for what cannot do without it: the invalid type after an error. */
const data_type *imp_need_reflection_type(checker *c, const char *name, location where);

/* Only the planner makes and changes the WMEs of such a type. */
static inline bool is_reflection(const data_type *type)
{
    return type->record && type->record->node->is_built_in;
}

/* Whether it is the built-in type of this name, or a subtype. */
bool imp_is_reflection_of(const data_type *type, const char *name);

/* The type that holds one property of one step. All such are in a list that begins at the step. */
record *imp_declare_property_type(checker *c, const variable_node *property);

/* The type of which all the holders are subtypes. No program can name it. */
#define ANY_PROPERTY "(property)"

/* reflection_calls.c: each gives NULL if the source means something else. */

/* A method of `receiver`, or with NULL for it `getReflectionWME()`. */
term *imp_reflection_call(checker *c, term *receiver, const expr_node *call,
                          const term_list *arguments);
void imp_guess_reflection_method(guess *spelling, const term *receiver);

/* `SUCCESS`, `CompletedGoalWME.FAILURE` and the like. */
term *imp_reflection_constant(checker *c, const expr_node *node);

/* properties.c */
void imp_declare_properties(checker *c, const variable_node_list *nodes, table *into);

/* What `step_def.properties` runs. */
const routine *imp_check_step_properties(checker *c, const step_node *node);

/* The property that a pattern on this type means by the name, or NULL. */
const record *imp_property_of(const checker *c, const data_type *type, const char *name);

/* NULL after an error. */
const record *imp_resolve_property(checker *c, const char *name, location where);

term *imp_get_property(checker *c, term *owner, const record *property);
term *imp_set_property(checker *c, term *owner, const record *property, term *value,
                       location where);
term *imp_delete_property(checker *c, term *owner, const record *property);

/* Adds to a search that the owner has the property, and returns its value. */
term *imp_match_property(checker *c, term *owner, const record *property, term *locals,
                         term *search);

/* A property that is missing is null, even if its type has no such value. These give NULL unless an
 * operand is what imp_get_property gave. */
term *imp_compare_property(checker *c, const char *symbol, location where, term *left, term *right);
term *imp_property_text(checker *c, term *value);
term *imp_property_object(checker *c, term *value);

#endif
