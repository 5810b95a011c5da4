/* The command line that the demos share. */
#ifndef KIT_OPTIONS_H
#define KIT_OPTIONS_H

#include <impel/impel.h>

typedef struct options {
    bool help;
    bool headless;
    impel_mode mode;
    bool has_ticks;
    uint64_t ticks;
    uint64_t seed;
    const char *screenshot; /* these may be NULL */
    const char *agent;
    const char *record, *replay;
} options;

/* Explains wrong usage on standard error, and returns false. */
bool options_parse(options *self, const char *program, int argc, char **argv);

/* Where a file of agents/ is: beside the installed program, or else in the source tree. The caller
 * frees the path, which is NULL if memory ran out. */
char *find_agent(const char *name);

#endif
