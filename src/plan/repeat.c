#include "plan/repeat.h"

#include "plan/acts.h"
#include "plan/checks.h"
#include "plan/goals.h"

enum { STEPS_TAKEN = 2 }; /* the goal and the act */

static inline bool has_only(const agent *self, const step *act)
{
    return !act->queue.next && !self->ready && !has_due_checks(self) && !self->events.first &&
           !self->has_resuming &&
           self->steps_left - self->planner->schedule.withheld >= STEPS_TAKEN;
}

/* A save may have other modifiers than the program, if that used to reflect. */
static inline bool restarts_at_once(const agent *self, const step *goal, const step *act)
{
    return act->succeeded && act->modifiers == 0 && goal->modifiers & RESTARTS_ON_SUCCESS &&
           !goal->annex && goal->suspensions == 0 && goal->pass_tick != self->planner->tick;
}

bool imp_repeat_in_place(agent *self, step *act)
{
    planner *shared = self->planner;
    step *goal = goal_above(act);
    const goal_def *def = goal->def->goal;
    cell *registers = registers_of(self);
    if (shared->observers || !has_only(self, act) || !restarts_at_once(self, goal, act) ||
        !evaluate_screen(def->screen, registers, &self->mind) ||
        !registers[def->screen->passed].bits) {
        return false;
    }
    goal->serial = ++shared->serial;
    goal->pass_tick = shared->tick;
    goal->pass_changed = false;
    if (!goal->parent->is_sequential) {
        as_bundle(goal->parent)->current = goal;
    }

    const cell *bound;
    const behavior_def *chosen = choose_screened(self, def, &bound);
    self->mind.tree_bytes += variables_bytes(chosen) - variables_bytes(act->parent->def);
    refill_behavior(self, act->parent, chosen, bound);

    self->completed = (list){0};
    self->steps_left -= STEPS_TAKEN;
    act->state = STATE_IDLE;
    act->def = chosen->steps;
    act->priority = goal->priority;
    act->serial = ++shared->serial;
    act->pass_tick = shared->tick;
    if (act->def->code) {
        evaluate_pure(act->def->code, registers, &self->mind, act->parent->variables);
    }
    if (imp_start_act(self, act)) {
        imp_stride(self, act, TO_SUCCEED);
    }
    return true;
}
