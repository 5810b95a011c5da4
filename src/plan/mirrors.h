/* Reflection. An agent whose program uses it keeps a WME, a mirror, for each node of its tree. */
#ifndef IMPEL_PLAN_MIRRORS_H
#define IMPEL_PLAN_MIRRORS_H

#include "plan/tree.h"

/* Before its root is planted. Does nothing unless its program reflects. */
void imp_begin_reflecting(agent *self);

/* A step that restarts keeps the mirror that it has. */
void imp_mirror_step(agent *self, step *entered);
void imp_update_mirror(agent *self, step *changed);
void imp_end_step_mirror(agent *self, step *ended);

void imp_mirror_behavior(agent *self, behavior *started);
void imp_recount_mirror(agent *self, behavior *changed, int added, int completed);
void imp_end_behavior_mirror(agent *self, behavior *ended);

/* A parallel or collection needs `added` more successes, and has had `completed` more. */
static inline void recount_steps(agent *self, behavior *changed, int added, int completed)
{
    as_bundle(changed)->needed += (uint32_t)(added - completed);
    if (self->root_annex) {
        imp_recount_mirror(self, changed, added, completed);
    }
}

/* The annex of a step's mirror, or of the goal of a behavior's; NULL once that node has gone. */
annex *imp_find_mirrored(const planner *shared, const wme *mirror);

static inline behavior *behavior_of_annex(const annex *self)
{
    return self->step ? self->step->child : self->owner->root;
}

/* The mirror of the node above, or NULL. */
const wme *imp_mirror_parent(const planner *shared, const wme *mirror);

/* For restoring, from the root down: a node takes the WME if that fits it, and else gets a new one.
 * Then any that none has taken is no longer valid. */
void imp_adopt_step_mirror(agent *self, step *restored, wme *mirror);
void imp_adopt_behavior_mirror(agent *self, behavior *restored, wme *mirror);
void imp_retire_stray_mirror(planner *shared, wme *restored);

/* NULL is ignored. */
void imp_mark_mirrors(store *shared, const annex *marked);

#endif
