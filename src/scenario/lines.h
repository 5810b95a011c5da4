/* A scenario's text as lines of tokens, which are ABL's. */
#ifndef IMPEL_SCENARIO_LINES_H
#define IMPEL_SCENARIO_LINES_H

#include "lang/lexer.h"

typedef struct token_line {
    const token *first; /* they end with a TOKEN_END, just after the last */
    const char *text;   /* from the first token to the last that is beside it */
} token_line;

typedef VEC(token_line) line_list;

/* Leaves out lines that have no token. One that opens a brace goes on to where that closes.
 * `source` is UTF-8, with '\n' between lines. */
line_list imp_split_lines(diagnostics *log, const char *source);

#endif
