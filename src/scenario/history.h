/* What the agents of a test have done, and how much of it claims can see. */
#ifndef IMPEL_SCENARIO_HISTORY_H
#define IMPEL_SCENARIO_HISTORY_H

#include "scenario/stage.h"

/* Gives the copy that it keeps, or NULL if the stage is deaf. */
const occurrence *imp_note_occurrence(stage *self, occurrence what);

/* Dates what has occurred since the tick before. False if the history is full. */
bool imp_close_tick(stage *self);

/* Put out of view all that has occurred, or all before the last tick. They fail the test if that
 * includes a fault that nothing expected. */
bool imp_clear_view(stage *self);
bool imp_view_last_tick(stage *self);

/* One line, with its tick and its agent. */
void imp_show_occurrence(const stage *self, text *out, const occurrence *what);

/* What is in view. If that is much, those most like what the line claims. */
void imp_show_view(const stage *self, text *out, const order *line);

/* The faults in view that nothing has taken. */
void imp_show_faults(const stage *self, text *out);

#endif
