/* One agent's lines of narration. Each is about some goals and acts, its subjects. Old lines are
 * dropped, but the last tick of each subject stays, however busy the others are. */
#ifndef IMPEL_EXPLAIN_NOTEBOOK_H
#define IMPEL_EXPLAIN_NOTEBOOK_H

#include "plan/observer.h"

typedef struct notebook notebook;

/* NULL if memory ran out. The allocator must outlive it. */
notebook *imp_notebook_create(const impel_allocator *allocator);

/* NULL is ignored. */
void imp_notebook_destroy(notebook *self);

/* A line that does not fit in memory is left out; the agents must go on regardless. */
void imp_notebook_add(notebook *self, const happening *what);

/* Appends the latest tick that has lines about the goal, or any lines if that is NULL. `self` may
 * be NULL. */
void imp_notebook_write(const notebook *self, uint64_t this_tick, const char *goal, text *out);

#endif
