#ifndef IMPEL_CLI_COMPILE_H
#define IMPEL_CLI_COMPILE_H

#include "cli/command.h"
#include "program/program.h"

/* Compiles the call's files as one program, and applies those that are patches to it in order, with
 * errors and warnings on standard error. The program is the caller's; it is NULL after an error,
 * and with `syntax_only`. */
exit_status imp_compile_files(const invocation *call, bool syntax_only, program **out);

/* What those patches have made of one of its charts. */
const chart_def *imp_latest_form(const program *compiled, const chart_def *original);

#endif
