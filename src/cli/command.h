/* What the subcommands of `impel` share. Each is a file that defines one `command`. */
#ifndef IMPEL_CLI_COMMAND_H
#define IMPEL_CLI_COMMAND_H

#include "base/alloc.h"

#include <impel/program.h>

typedef enum exit_status { EXIT_OK, EXIT_BAD_INPUT, EXIT_BAD_USAGE } exit_status;

enum { MAX_OPTIONS = 8 };

typedef struct option {
    const char *name;       /* "--seed" */
    const char *short_name; /* "-o", or NULL */
    const char *value_name; /* "N"; NULL if it takes no value */
    const char *help;
} option;

/* A command line, parsed. */
typedef struct invocation {
    const struct command *command;
    impel_source *sources;
    size_t source_count;
    const char *values[MAX_OPTIONS]; /* for each of the command's options; NULL if not given */
    bool wants_help;
} invocation;

typedef struct command {
    const char *name;
    const char *synopsis; /* what follows the name */
    const char *summary;
    const char *description;
    option options[MAX_OPTIONS];
    exit_status (*run)(const invocation *call);
} command;

extern const command imp_check_command;
extern const command imp_graph_command;
extern const command imp_header_command;
extern const command imp_inspect_command;
extern const command imp_profile_command;
extern const command imp_replay_command;
extern const command imp_run_command;
extern const command imp_test_command;
extern const command imp_view_command;
extern const command imp_why_command;

/* Fills in a call whose `command` is set, and whose `sources` has room for every argument. */
exit_status imp_parse_arguments(invocation *call, char *const *arguments, size_t count);

/* Leaves `*out` as it is if the option was not given. */
exit_status imp_option_number(const invocation *call, size_t index, uint64_t *out);

bool imp_asks_for_help(const char *argument);

/* Writes a line to standard error, after all that has gone to standard output. */
void imp_diagnose(const char *format, ...) PRINTF_LIKE(1, 2);

/* These write "impel: error: ..." and return the status that goes with it. `about` may be NULL. */
exit_status imp_input_error(const char *format, ...) PRINTF_LIKE(1, 2);
exit_status imp_usage_error(const command *about, const char *format, ...) PRINTF_LIKE(2, 3);
exit_status imp_memory_error(void);

#endif
