/* What the commands share that make one text from a program. */
#ifndef IMPEL_CLI_COMPOSE_H
#define IMPEL_CLI_COMPOSE_H

#include "cli/command.h"
#include "program/program.h"

/* The arena jumps out when memory runs out. The text is used only after EXIT_OK. */
typedef exit_status composer(const invocation *call, const program *compiled, arena *memory,
                             text *out);

/* Compiles the call's files, and writes what is made of them to `path`, or with NULL to standard
 * output. `what` names it in errors: "a header". */
exit_status imp_compose(const invocation *call, const char *what, const char *path,
                        composer *compose);

#endif
