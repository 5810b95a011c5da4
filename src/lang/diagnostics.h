/* Errors and warnings: collected in any order, and shown in the order of the source. */
#ifndef IMPEL_LANG_DIAGNOSTICS_H
#define IMPEL_LANG_DIAGNOSTICS_H

#include "lang/scratch.h"
#include "program/program.h"

typedef struct diagnostic {
    location where; /* line zero: the file as a whole */
    const char *message;
} diagnostic;

typedef VEC(diagnostic) diagnostic_list;

typedef struct diagnostics {
    arena *scratch;
    diagnostic_list errors, warnings;
    /* The names in source that a syntax error made the parser skip. It may have declared them, so
     * to call one unknown would only repeat that error. */
    table doubtful;
    bool file_missing; /* then any type or constant may be declared in it */
    location latest;   /* that the compiler has come to, for the error of too much memory */
} diagnostics;

/* Only the first error at one place is kept. */
void imp_error(diagnostics *self, location where, const char *format, ...) PRINTF_LIKE(3, 4);
void imp_warning(diagnostics *self, location where, const char *format, ...) PRINTF_LIKE(3, 4);

/* Whether further ones would be dropped. */
bool imp_enough_errors(const diagnostics *self);
bool imp_enough_warnings(const diagnostics *self);

void imp_doubt(diagnostics *self, const char *name);

/* Whether to keep quiet about a name that is unknown. */
bool imp_in_doubt(const diagnostics *self, const char *name);

/* After the arenas have jumped: if that was for their ration, lifts it and makes it an error. */
bool imp_blame_ration(diagnostics *self);

/* Negative, zero or positive, like strcmp. */
int imp_compare_locations(location a, location b);

typedef VEC(impel_message) message_list;

/* The errors, or if there are none the warnings, each with its line and a caret. The files' texts
 * are UTF-8, with '\n' between lines. */
message_list imp_render_diagnostics(diagnostics *self, const source_file *files);

#endif
