/* What the parts of the parser that read Java share. */
#ifndef IMPEL_LANG_JAVA_PARSER_H
#define IMPEL_LANG_JAVA_PARSER_H

#include "lang/parser.h"

/* The current token, whatever it is, and operands. */
expr_node *imp_parse_call(parser *p);

#endif
