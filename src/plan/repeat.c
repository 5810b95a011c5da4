#include "plan/repeat.h"

#include "plan/checks.h"
#include "plan/goals.h"
#include "plan/observer.h"
#include "program/screen.h"

enum { STEPS_TAKEN = 2 }; /* the goal and the act */

static bool has_only(const agent *self, const step *act)
{
    int64_t allowed = self->steps_left - self->planner->schedule.withheld;
    return !act->queue.next && !self->ready && !has_due_checks(self) && !self->events.first &&
           !self->has_resuming && allowed >= STEPS_TAKEN && may_take_shortcuts(self->planner);
}

static bool restarts_at_once(const agent *self, const step *goal)
{
    const step_def *def = goal->def;
    return def->kind == STEP_GOAL && def->goal->screen && def->goal->screen->has_only_acts &&
           (def->modifiers & (RESTARTS_ON_SUCCESS | POSTS)) == RESTARTS_ON_SUCCESS &&
           !def->conflict && !goal->annex && !goal->checks && goal->suspensions == 0 &&
           goal->pass_tick != self->planner->tick;
}

bool imp_repeat_in_place(agent *self, step *act)
{
    behavior *holder = act->parent;
    step *goal = holder->goal;
    const cell *bound;
    const behavior_def *chosen;
    if (!act->succeeded || !goal || !restarts_at_once(self, goal) || !has_only(self, act) ||
        !(chosen = imp_screen_goal(self, goal, &bound))) {
        return false;
    }
    goal->serial = ++self->planner->serial;
    goal->pass_tick = self->planner->tick;
    goal->pass_changed = false;
    if (as_bundle(goal->parent)) {
        as_bundle(goal->parent)->current = goal;
    }

    self->mind.tree_bytes += variables_bytes(chosen) - variables_bytes(holder->def);
    holder->def = chosen;
    variables *own = holder->variables;
    if (own && own->count == chosen->variables.slot_count) {
        own->shape = &chosen->variables;
        variables_fill(own, bound, chosen->entry_slots);
    } else {
        variables_release(store_of(self), own);
        holder->variables = create_variables(self, &chosen->variables, bound, chosen->entry_slots);
    }

    self->completed = (list){0};
    act->state = STATE_IDLE;
    act->def = chosen->steps;
    act->serial = ++self->planner->serial;
    self->steps_left -= STEPS_TAKEN;
    OBSERVE(ACT_REPEATED, self, .step = act);
    return true;
}
