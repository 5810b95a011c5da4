#include "plan/stride.h"

#include "plan/acts.h"
#include "plan/checks.h"
#include "plan/goals.h"
#include "plan/outcome.h"

typedef struct stride {
    agent *agent;
    step *at;
    sequence *husk; /* of the goal that it is at, or NULL */
    /* TO_EXPAND: the behavior, and its first variables. */
    const behavior_def *chosen;
    const cell *bound;
} stride;

static inline bool is_undisturbed(const agent *self)
{
    const planner *shared = self->planner;
    return self->steps_left > shared->schedule.withheld && !has_due_checks(self) &&
           !self->events.first && !self->completed.first && !self->has_resuming &&
           !shared->unsettled.first && !collection_is_due(&shared->store);
}

/* A new check is tested before any step runs. */
static inline bool comes_next(const agent *self, const step *at)
{
    return !self->ready || at->def->kind == STEP_WAIT ||
           (at->priority > self->ready->priority && !self->atomics.first);
}

static inline stage enter(agent *self, step *at)
{
    if (!at->def->is_plain || !is_undisturbed(self) || !comes_next(self, at)) {
        return TO_QUEUE;
    }
    begin_pass(self, at);
    if (at->def->kind != STEP_WAIT) {
        return TO_EXECUTE;
    }
    at->state = STATE_WAITING;
    create_check(self, at, at->def->code ? CHECK_WAIT : CHECK_SUCCESS_TEST);
    return TO_TEST;
}

static inline stage test(agent *self, step *wait)
{
    check *only = wait->checks;
    const routine *code = wait->def->success_test;
    verdict fires = code ? run_check(self, only, code, wait->parent->variables, true)
                         : imp_test_deadline(self, only);
    pay_for_test(self, fires);
    if (fires != VERDICT_TRUE) {
        return fires == VERDICT_FAULT ? TO_FAIL : AT_REST;
    }
    wait->state = STATE_IDLE;
    wait->checks = NULL;
    free_check(self, only);
    return TO_SUCCEED;
}

static inline sequence *create_sequence(agent *self, step *goal, const behavior_def *def,
                                        const cell *bound)
{
    variables *own = create_variables(self, &def->variables, bound, def->entry_slots);
    sequence *made = take_node(self, sizeof *made);
    init_behavior(&made->node, goal, def, own);
    made->step = (step){.parent = &made->node};
    return made;
}

static inline stage expand(stride *self)
{
    agent *owner = self->agent;
    step *goal = self->at;
    const cell *bound = NULL;
    const behavior_def *def = choose_behavior(owner, goal, &bound);
    if (!def || !def->is_plain || !has_room_for(owner, goal->parent->depth + 1U, 1)) {
        self->chosen = def;
        self->bound = bound;
        return def ? TO_EXPAND : TO_FAIL;
    }
    sequence *started = self->husk;
    if (started) {
        refill_behavior(owner, &started->node, def, bound);
    } else {
        started = create_sequence(owner, goal, def, bound);
    }
    self->husk = NULL;
    owner->step_count++;
    owner->mind.tree_bytes += variables_bytes(def);
    goal->child = &started->node;
    goal->state = STATE_EXPANDED;
    self->at = &started->step;
    become_step(self->at, def->steps);
    self->at->opens = def->steps->kind == STEP_MENTAL;
    return TO_ENTER;
}

static inline stage execute(stride *self)
{
    step *chosen = self->at;
    note_choice(self->agent, chosen);
    if (!prepare_step(self->agent, chosen)) {
        return TO_FAIL;
    }
    if (chosen->def->kind == STEP_GOAL) {
        return expand(self);
    }
    if (chosen->def->kind == STEP_ACT) {
        return imp_start_act(self->agent, chosen) ? TO_SUCCEED : AT_REST;
    }
    chosen->opens = false;
    return TO_SUCCEED;
}

/* From the last step of a behavior to its goal, which has then succeeded. False, with nothing done,
 * if that takes the cycle. */
static inline bool leave_behavior(stride *self)
{
    behavior *left = self->at->parent;
    step *goal = left->goal;
    if (!left->def->is_plain || !goal->def->is_plain || goal->annex) {
        return false;
    }
    self->agent->step_count--;
    self->agent->mind.tree_bytes -= variables_bytes(left->def);
    goal->state = STATE_IDLE;
    self->at = goal;
    if (goal->modifiers & RESTARTS_ON_SUCCESS) {
        self->husk = (sequence *)left;
    } else {
        free_sequence(self->agent, (sequence *)left);
    }
    return true;
}

static inline stage succeed(stride *self)
{
    while (!(self->at->modifiers & RESTARTS_ON_SUCCESS)) {
        if (self->at->parent->is_sequential && !is_last_of_sequence(self->at)) {
            become_step(self->at, self->at->def + 1);
            return TO_ENTER;
        }
        if (!leave_behavior(self)) {
            return TO_END;
        }
    }
    if (!would_only_repeat(self->agent, self->at)) {
        return TO_ENTER;
    }
    self->at->husk = self->husk;
    self->husk = NULL;
    enter_state(self->agent, self->at, STATE_SLEEPING);
    return AT_REST;
}

static inline void hand_back(const stride *self, stage next)
{
    if (self->husk) {
        free_sequence(self->agent, self->husk);
    }
    if (next == TO_QUEUE) {
        imp_enter_step(self->agent, self->at);
    } else if (next == TO_EXPAND) {
        imp_expand_goal(self->agent, self->at, self->chosen, self->bound);
    } else {
        imp_end_step(self->agent, self->at, outcome_of(next == TO_END));
    }
}

void imp_stride(agent *walker, step *from, stage next)
{
    stride self = {.agent = walker, .at = from, .husk = next == TO_WAKE ? from->husk : NULL};
    next = next == TO_WAKE ? TO_ENTER : next;
    do {
        next = next == TO_TEST ? test(walker, self.at) : next;
        next = next == TO_SUCCEED ? succeed(&self) : next;
        next = next == TO_ENTER ? enter(walker, self.at) : next;
        next = next == TO_EXECUTE ? execute(&self) : next;
    } while (next < TO_QUEUE);
    if (next != AT_REST) {
        hand_back(&self, next);
    }
}
