/* The file of `impel run --events`. */
#ifndef IMPEL_CLI_RUN_EVENTS_H
#define IMPEL_CLI_RUN_EVENTS_H

#include "base/text.h"
#include "cli/run_game.h"

typedef struct event_line {
    size_t number;
    const char *name; /* NULL if time is to pass */
    impel_time duration;
    const char *data; /* may be NULL */
    /* A declared event has these in place of its data. */
    const impel_value *values;
    size_t value_count;
} event_line;

/* A zeroed one has no events. */
typedef struct event_file {
    const char *path;
    arena arena;
    text problem;
    VEC(event_line) lines;
} event_file;

/* Reads and checks all of it, for a world that has its program. Free it even after a failure. */
exit_status imp_read_events(event_file *self, const char *path, impel_world *world);
void imp_free_events(event_file *self);

/* Starts the agents, and gives them each line in turn. */
exit_status imp_play_events(game *player, const event_file *events, bool prints_configurations);

/* The step budget that lets each event have the default one. */
enum { EVENTS_PER_BUDGET = 16, BUDGET_FOR_EVENTS = EVENTS_PER_BUDGET * 10000 };

/* Checks a line's data, and turns that of a declared event into values. If it cannot, it says why.
 * The arena must jump if memory runs out. */
bool imp_read_event_data(event_line *line, impel_world *world, arena *memory, text *problem);

#endif
