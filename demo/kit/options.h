/* The command line that the demos share. */
#ifndef KIT_OPTIONS_H
#define KIT_OPTIONS_H

#include <SDL.h>
#include <impel/impel.h>

/* What sets one demo's command line apart. */
typedef struct usage {
    const char *program;
    bool replays;          /* it takes --replay */
    const char *size_flag; /* an option that says how large the game is, or NULL */
    int least_size, usual_size, greatest_size;
} usage;

typedef struct options {
    bool help;
    bool headless;
    impel_mode mode;
    bool has_ticks;
    uint64_t ticks;
    uint64_t seed;
    int size;
    const char *screenshot; /* these may be NULL */
    const char *agent;
    const char *record, *replay;
    const char *keys; /* "200:F5,300:F9" */
} options;

/* Explains wrong usage on standard error, and returns false. */
bool options_parse(options *self, const usage *command, int argc, char **argv);

/* Takes the first press from a list such as `keys`. False at its end, or at a mistake. */
bool next_listed_key(const char **list, uint64_t *tick, SDL_Keycode *key);

/* Where a file of agents/ is: beside the installed program, or else in the source tree. The caller
 * frees the path, which is NULL if memory ran out. */
char *find_agent(const char *name);

#endif
