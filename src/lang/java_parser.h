/* What the parts of the parser that read Java share, and offer to the rest. */
#ifndef IMPEL_LANG_JAVA_PARSER_H
#define IMPEL_LANG_JAVA_PARSER_H

#include "lang/parser.h"

/* Parses a function, a class, a `register function`, whatever has Java's modifiers, or a line that
 * opens a class. False, with nothing taken, at anything else. `variables` are an entity's, and NULL
 * outside one. */
bool imp_parse_java_declaration(parser *p, declarations *into, variable_node_list *variables);

/* A field, a constant, a method or a constructor. */
void imp_parse_type_member(parser *p, record_node *into);

/* The current token, whatever it is, and operands. */
expr_node *imp_parse_call(parser *p);

/* An expression, or the elements of an array in braces. */
expr_node *imp_parse_initializer(parser *p);

/* A type and a name, with no initializer. */
variable_node imp_parse_parameter(parser *p, bool needs_name);

/* The token after a type, if `first` begins one; else NULL. */
const token *imp_skip_type(const token *first);

#endif
