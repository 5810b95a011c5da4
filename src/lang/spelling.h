/* The nearest of some names to a misspelt one. */
#ifndef IMPEL_LANG_SPELLING_H
#define IMPEL_LANG_SPELLING_H

#include "lang/scratch.h"

/* Start one as `guess g = {.written = name}`. */
typedef struct guess {
    const char *written;
    const char *nearest; /* NULL while none is near enough */
    size_t distance;
} guess;

void imp_guess_name(guess *self, const char *name);

/* Tries every item of a table of named structs. */
void imp_guess_among(guess *self, const table *names);

/* The end of a message: "; did you mean 'x'?", or nothing. */
const char *imp_did_you_mean(arena *scratch, const guess *self);

#endif
