/* A shortcut for the commonest loop: a persistent goal whose behaviors are each one act, such as a
 * move that is chosen anew whenever the last one ends. The cycle would free the behavior and its
 * step, choose the goal, make them again and choose the step. If the agent has nothing else to do,
 * rewriting the two nodes comes to the same. */
#ifndef IMPEL_PLAN_REPEAT_H
#define IMPEL_PLAN_REPEAT_H

#include "plan/tree.h"

/* Takes a completed act. If the shortcut applies, leaves the step idle as the goal's next act, for
 * the caller to execute; otherwise changes nothing and returns false. */
bool imp_repeat_in_place(agent *self, step *act);

#endif
