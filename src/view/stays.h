/* The transitions that have no target. They enter no state, so a trace does not have them, and only
 * watching the replay's charts shows them. */
#ifndef IMPEL_VIEW_STAYS_H
#define IMPEL_VIEW_STAYS_H

#include "base/arena.h"
#include "base/vec.h"

#include <impel/trace.h>

typedef struct stays {
    struct stay_watcher *watcher;
    arena storage;
    VEC(impel_decision) all; /* their kinds are not set */
} stays;

/* It cannot be moved afterwards. */
void imp_stays_init(stays *self, const impel_allocator *allocator);

/* For after the world has been destroyed. */
void imp_stays_free(stays *self);

/* Watching slows all the world's agents. */
void imp_stays_watch(stays *self, impel_world *world, bool watch);

void imp_stays_clear(stays *self);

#endif
