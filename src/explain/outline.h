/* An agent's tree as tools show it: the steps of a chart are under the states that they are for. */
#ifndef IMPEL_EXPLAIN_OUTLINE_H
#define IMPEL_EXPLAIN_OUTLINE_H

#include "plan/tree.h"

typedef struct outline_item {
    step *step;     /* for a state, the goal of its chart */
    uint32_t state; /* NO_INDEX for a step */
    uint32_t level; /* the items above it */
    uint32_t depth; /* those, and the behaviors that they hold */
} outline_item;

/* Start one as `{.allocator = a, .owner = agent}`. The allocator must jump out if it fails. */
typedef struct outline {
    const impel_allocator *allocator;
    const agent *owner;
    VEC(outline_item) pending;
    bool has_begun;
} outline;

/* Gives the next item, depth first. After the last, it frees what it holds and returns false. */
bool imp_outline_next(outline *self, outline_item *out);

/* Until the first timed transition of an active state, or IMPEL_NEVER. */
impel_time imp_state_time_left(const agent *owner, outline_item state);

#endif
