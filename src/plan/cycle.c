#include "plan/cycle.h"

#include "plan/acts.h"
#include "plan/charts.h"
#include "plan/checks.h"
#include "plan/conflicts.h"
#include "plan/events.h"
#include "plan/goals.h"
#include "plan/messages.h"
#include "plan/meta.h"
#include "plan/observer.h"
#include "plan/outcome.h"
#include "plan/ready.h"
#include "plan/repeat.h"
#include "plan/stride.h"
#include "plan/team_entry.h"

static void execute_act(agent *self, step *act)
{
    if (!prepare_step(self, act)) {
        imp_end_step(self, act, IMPEL_FAILURE);
        return;
    }
    if (act->def->conflict) {
        imp_suspend_rivals(self, act);
    }
    if (imp_start_act(self, act)) {
        imp_end_step(self, act, IMPEL_SUCCESS);
    }
}

static void execute(agent *self, step *chosen)
{
    if (may_stride(self, chosen)) {
        leave_state(self, chosen);
        imp_stride(self, chosen, TO_EXECUTE);
        return;
    }
    OBSERVE(STEP_CHOSEN, self, .step = chosen);
    note_choice(self, chosen);
    enter_if_atomic(self, chosen->parent);
    if (chosen->def->conflict && imp_yield_to_rivals(self, chosen)) {
        return;
    }
    leave_state(self, chosen);
    switch (chosen->def->kind) {
    case STEP_GOAL:
        (chosen->def->goal->is_joint ? imp_execute_joint_goal : imp_execute_goal)(self, chosen);
        break;
    case STEP_BLOCK:
    case STEP_IF:
        imp_execute_block(self, chosen);
        break;
    case STEP_SPAWN:
        imp_execute_spawn(self, chosen);
        break;
    case STEP_ACT:
        execute_act(self, chosen);
        break;
    case STEP_MENTAL:
        if (chosen->annex) {
            imp_execute_meta_act(self, chosen);
        } else {
            imp_end_step(self, chosen, outcome_of(prepare_step(self, chosen)));
        }
        break;
    default:
        imp_end_step(self, chosen, outcome_of(chosen->def->kind == STEP_SUCCEED));
    }
}

/* Past its budget or its share an agent still gets as far as the mental act that opens a behavior,
 * so that no other agent comes between a precondition and the act that claims what it found. */
static bool may_go_on(const agent *self)
{
    if (self->steps_left > self->planner->schedule.withheld) {
        return true;
    }
    const step *best = best_step(self);
    return best && best->opens && self->steps_left > -STEP_OVERDRAFT;
}

static void settle(agent *self, check *due)
{
    step *at = due->step;
    if (at->state == STATE_WAITING && may_stride(self, at) && due->decision == VERDICT_FALSE) {
        take_from_due(self, due);
        imp_stride(self, at, TO_TEST);
    } else {
        imp_settle_check(self, due);
    }
}

static void run_cycle(agent *self, bool *has_offered)
{
    if (self->has_resuming) {
        imp_resume_goal(self);
        return;
    }
    check *due = next_due_check(self);
    if (due) {
        settle(self, due);
        return;
    }
    step *best = best_step(self);
    /* The first event does not wait for the ready steps, which it may make obsolete. */
    if (!best || (self->events.first && !*has_offered && !best->opens)) {
        *has_offered = true;
        self->steps_left -= !best;
        imp_offer_event(self, !best);
    } else {
        execute(self, best);
    }
}

static bool has_work(const agent *self)
{
    return self->ready || has_due_checks(self) || self->events.first || self->has_resuming;
}

bool imp_wants_turn(const agent *self)
{
    return !self->paused && (has_work(self) || self->sleeping.first || self->completed.first);
}

bool imp_can_think(const agent *self)
{
    if (self->turn_tick != self->planner->tick) {
        return imp_wants_turn(self);
    }
    return !self->paused && (self->completed.first || (has_work(self) && may_go_on(self)));
}

bool imp_is_cut_short(const agent *self)
{
    return self->steps_left > 0 && !may_go_on(self);
}

/* Once for each run of ticks, or it would drown all else. */
static void report_overrun(agent *self)
{
    const check *due = next_due_check(self);
    step *at = due ? due->step : best_step(self);
    location where = self->entity->def->where;
    if (due && due->kind == CHECK_CHART) {
        where = imp_chart_place(imp_chart_of(at->child));
    } else if (at) {
        at = pass_of(at) ? pass_of(at) : at;
        where = at->def->where;
        at = goal_above(at);
    }
    imp_report(self, IMPEL_MESSAGE_NOTICE, at, where,
               "the budget of %u steps ran out here; the agent goes on in the next tick",
               (unsigned)self->step_budget);
}

static void end_cycle(agent *self, collector *collect)
{
    if (self->planner->unsettled.first) {
        flush_line(self);
        imp_settle_teams(self->planner);
    }
    if (collection_is_due(store_of(self))) {
        collect(self->planner);
    }
}

/* Restarts the persistent steps that were waiting for a new tick. */
static void wake_sleepers(agent *self, collector *collect)
{
    while (self->sleeping.first) {
        step *sleeper = LIST_FIRST(&self->sleeping, step, queue);
        list_remove(&self->sleeping, &sleeper->queue);
        sleeper->state = STATE_IDLE;
        if (!self->sleeping.first && may_stride(self, sleeper)) {
            imp_stride(self, sleeper, TO_WAKE);
            end_cycle(self, collect);
            return; /* it may be asleep again */
        }
        if (sleeper->husk) {
            free_sequence(self, sleeper->husk);
        }
        imp_enter_step(self, sleeper);
    }
}

static void take_outcome(agent *self, step *act)
{
    if (repeat_in_place(self, act)) {
        return;
    }
    if (act->succeeded && may_stride(self, act)) {
        list_remove(&self->completed, &act->queue);
        act->state = STATE_IDLE;
        imp_stride(self, act, TO_SUCCEED);
    } else {
        imp_end_step(self, act, outcome_of(act->succeeded));
    }
}

static void begin_turn(agent *self, collector *collect)
{
    if (self->turn_tick != self->planner->tick) {
        self->turn_tick = self->planner->tick;
        self->steps_left = self->step_budget;
        self->tests_in_vain = 0;
        wake_sleepers(self, collect);
    }
    while (self->completed.first) {
        take_outcome(self, LIST_FIRST(&self->completed, step, queue));
        end_cycle(self, collect);
    }
}

/* For a turn that ends with work left. */
OUT_OF_LINE static void break_off(agent *self)
{
    flush_line(self);
    if (self->steps_left <= 0 && !self->overran) { /* or else only its share is spent */
        report_overrun(self);
        self->overran = true;
    }
}

void imp_take_turn(agent *self, collector *collect)
{
    if (self->paused) {
        roster_rest(&self->planner->roster, self->rank);
        return;
    }
    if (self->mind.memory.held > LIMIT_HELD_BYTES) {
        collect(self->planner); /* it may have let go of some since they were counted */
    }
    begin_turn(self, collect);
    for (bool has_offered = false; has_work(self); end_cycle(self, collect)) {
        if (!may_go_on(self)) {
            break_off(self);
            return;
        }
        run_cycle(self, &has_offered);
    }
    flush_line(self);
    self->overran = false;
    if (!self->sleeping.first) {
        roster_rest(&self->planner->roster, self->rank);
    }
}

int64_t imp_take_share(agent *self, int64_t share, collector *collect)
{
    schedule *turns = &self->planner->schedule;
    int64_t before = self->turn_tick == self->planner->tick ? self->steps_left : self->step_budget;
    turns->withheld = before > share ? before - share : 0;
    imp_take_turn(self, collect);
    /* A turn that was forfeited costs all that it was given. */
    int64_t cost =
        before - (self->steps_left > -STEP_OVERDRAFT ? self->steps_left : turns->withheld);
    turns->withheld = 0;
    return cost > 1 ? cost : 1;
}
