/* The ready steps of an agent, as a pairing heap, which needs no memory of its own. A heap is its
 * first step, and each step has a list of heaps that run after it. */
#ifndef IMPEL_PLAN_STEP_HEAP_H
#define IMPEL_PLAN_STEP_HEAP_H

#include <stdbool.h>

typedef struct step step;

/* By priority, then source order, then age. */
bool imp_runs_before(const step *a, const step *b);

/* These return the new heap. An inserted step has nothing behind it. */
step *imp_heap_insert(step *heap, step *inserted);
step *imp_heap_remove(step *heap, step *removed);

/* Whether any other step has the priority of the first. */
bool imp_heap_has_tie(const step *heap);

#endif
