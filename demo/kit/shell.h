/* What every demo does alike: the command line, a world, the main loop with a window or without,
 * pausing, and the screenshot. Whatever returns false has said why on standard error. */
#ifndef KIT_SHELL_H
#define KIT_SHELL_H

#include "kit/options.h"
#include "kit/screen.h"
#include "kit/window.h"

enum { TICK_MS = 16 };

/* The end of the list of options, for a demo that has no --replay. */
#define SHELL_HELP                                                                               \
    "  --mode MODE        async (the window's default), lockstep (the headless one) or inline\n" \
    "  --keys LIST        press the demo's own keys before those ticks, as in 200:Tab,300:Tab\n" \
    "  --record TRACE     write a trace, for `impel replay`, `why` and `view`\n"                 \
    "  --screenshot FILE  save the last tick as a BMP; needs no display\n"                       \
    "  --help             print this\n"

typedef struct shell shell;

/* Each callback gets the pointer that was given to shell_main. */
typedef struct demo {
    usage command;
    const char *title, *help;
    const char *agent; /* in agents/ */
    uint64_t headless_ticks;
    bool (*start)(void *user, shell *host);
    bool (*tick)(void *user);
    bool (*rest)(void *user); /* optional: in place of a tick, in a pause */
    void (*press)(void *user, SDL_Keycode key);
    void (*capture)(impel_world *world, void *user); /* copies what `draw` shows of the agents */
    void (*draw)(void *user);
    void (*summarize)(void *user); /* at the end of a headless run */
    void (*stop)(void *user);      /* even if `start` failed */
} demo;

struct shell {
    const demo *kind;
    void *user;
    options given;
    const char *agent_file;
    impel_world *world; /* destroyed before `stop`, unless it is a replay's */
    impel_program_id program;
    window display;
    screen picture;
    uint64_t ticks;
    bool paused, slow;
    bool has_ended; /* the run; a demo may set it to end a headless one */
    bool faulted;
};

/* Returns the exit status. */
int shell_main(const demo *kind, void *user, int argc, char **argv);

/* Creates the world that the options ask for, with the agents' file loaded. */
bool shell_create_world(shell *self);

/* Starts the trace, if one was asked for. */
bool shell_record(shell *self);

/* Explains the world's last error, unless all went well. */
bool shell_check(const shell *self, bool succeeded);

void shell_show_message(const impel_message *message, void *self);

/* The way that the arrows or WASD point. */
vec2 shell_take_heading(shell *self);

/* "PAUSED", "SLOW MOTION" or nothing. */
const char *shell_pace(const shell *self);

#endif
