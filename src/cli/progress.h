/* A line on the terminal that says how far a long command has got. */
#ifndef IMPEL_CLI_PROGRESS_H
#define IMPEL_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

/* Start one as `progress p = {.label = "replaying"}`. */
typedef struct progress {
    const char *label;
    int64_t next_ms; /* when to draw again */
    bool has_begun, is_on_terminal, is_shown;
} progress;

/* Cheap enough to call for every tick. Draws nothing unless standard error is a terminal and half a
 * second has passed since the first call. */
void imp_progress_show(progress *self, double fraction);

/* Erases the line. Call it before writing anything else; a later show draws it again. */
void imp_progress_end(progress *self);

#endif
