/* A line to print. It lives on the stack, because the print callback may cause another line, and
 * allocates only if it is very long. If that fails it is cut short. */
#ifndef IMPEL_ACTUATORS_LINE_H
#define IMPEL_ACTUATORS_LINE_H

#include "part.h"

typedef struct act_line {
    part *owner;
    size_t length;
    bool cut;
    part_buffer long_text;
    char short_text[512];
} act_line;

void imp_line_add(act_line *line, const char *text);

/* The values, with commas between them. */
void imp_line_add_values(act_line *line, const impel_value *values, size_t count);

/* Prints the line and frees it. */
void imp_line_print(act_line *line, impel_print_callback *print, void *user);

#endif
