/* The values of numbers, durations, characters and strings. */
#ifndef IMPEL_LANG_LITERAL_H
#define IMPEL_LANG_LITERAL_H

#include "lang/diagnostics.h"
#include "lang/types.h"

typedef struct literal {
    type_tag type; /* TYPE_INVALID once an error has been reported */
    cell value;
    string_def string;
    bool needs_minus;  /* 2147483648 and 9223372036854775808L */
    bool may_be_float; /* a double with no suffix, within the range of a float */
    double as_float;
} literal;

/* `spelling` begins with a digit or a point, or is in a pair of quotes. */
const literal *imp_read_literal(diagnostics *log, const char *spelling, location where);

#endif
