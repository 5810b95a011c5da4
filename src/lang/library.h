/* The methods that are built in, as library.c finds them. */
#ifndef IMPEL_LANG_LIBRARY_H
#define IMPEL_LANG_LIBRARY_H

#include "lang/checker.h"

enum { MOST_PARAMETERS = 5 };

/* As a parameter, it takes a value of any type. */
#define ANYTHING TYPE_INVALID

/* A call that fits a method. The receiver, if there is one, is the first of the values. */
typedef struct invocation {
    const struct method *method;
    const expr_node *node;
    term *values[MOST_PARAMETERS + 1];
    size_t count;
} invocation;

typedef struct method {
    const char *owner; /* the class of a static method, or else "a String" or the like */
    const char *name;
    type_tag parameters[MOST_PARAMETERS]; /* TYPE_VOID ends them */
    type_tag result;
    int detail; /* for `make`: an opcode, a builtin or a request */
    term *(*make)(checker *c, invocation *call);
} method;

/* NULL after the last. Of the overloads that fit a call, the first is taken. */
const method *imp_library_method(size_t index);

#endif
