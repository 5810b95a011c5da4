/* Choosing a step: by `atomic`, then priority, then the current line of expansion, then source
 * order, then age. */
#ifndef IMPEL_PLAN_READY_H
#define IMPEL_PLAN_READY_H

#include "plan/tree.h"

/* Whether the step is on the current line of expansion of every behavior above it. */
bool imp_is_in_line(const step *tested);

step *imp_best_of_several(const agent *self);

/* The step to run next, or NULL. Changes nothing. */
static inline step *best_step(const agent *self)
{
    return self->ready && self->ready->first_behind ? imp_best_of_several(self) : self->ready;
}

void imp_enter_atomic(agent *self, behavior *entered);
void imp_leave_atomic(agent *self, behavior *left);

/* An atomic behavior takes hold when its first step is chosen or ends. */
static inline void enter_if_atomic(agent *self, behavior *entered)
{
    if (entered->def->atomic && !entered->in_atomics) {
        imp_enter_atomic(self, entered);
    }
}

/* Those that have taken hold, from the latest, for NULL, back to the earliest; and then NULL. */
behavior *imp_earlier_atomic(const agent *self, const behavior *later);

#endif
