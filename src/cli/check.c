#include "cli/compile.h"

enum { SYNTAX_ONLY };

static exit_status check(const invocation *call)
{
    program *compiled = NULL;
    exit_status status = imp_compile_files(call, call->values[SYNTAX_ONLY] != NULL, &compiled);
    imp_program_destroy(compiled);
    return status;
}

const command imp_check_command = {
    .name = "check",
    .synopsis = "[--syntax-only] FILE...",
    .summary = "report the errors and warnings in a program",
    .description = "Compiles the files as one program and reports every error and warning.\n"
                   "Prints nothing if there are none. Files that are patches are applied to the\n"
                   "program, in order.",
    .options = {[SYNTAX_ONLY] = {.name = "--syntax-only",
                                 .help = "resolve no names and follow no includes"}},
    .run = check};
