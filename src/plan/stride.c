#include "plan/stride.h"

#include "plan/acts.h"
#include "plan/checks.h"
#include "plan/goals.h"
#include "plan/outcome.h"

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
        imp_enter_step(self, at);
        return HANDED_BACK;
    }
    begin_pass(self, at);
    if (at->def->kind != STEP_WAIT) {
        return TO_EXECUTE;
    }
    at->state = STATE_WAITING;
    create_check(self, at, at->def->code ? CHECK_WAIT : CHECK_SUCCESS_TEST);
    return TO_TEST;
}

static inline stage fail(agent *self, step *at)
{
    imp_end_step(self, at, IMPEL_FAILURE);
    return HANDED_BACK;
}

static inline stage test(agent *self, step *wait)
{
    check *only = wait->checks;
    verdict fires = only->kind == CHECK_WAIT
                        ? imp_test_deadline(self, only)
                        : run_unobserved(self, wait, prepare_success_test(self, only));
    pay_for_test(self, fires);
    if (fires != VERDICT_TRUE) {
        return fires == VERDICT_FAULT ? fail(self, wait) : HANDED_BACK;
    }
    wait->state = STATE_IDLE;
    wait->checks = NULL;
    free_check(self, only);
    return TO_SUCCEED;
}

static inline stage expand(agent *self, step **at)
{
    step *goal = *at;
    const cell *bound;
    const behavior_def *chosen = choose_behavior(self, goal, &bound);
    if (!chosen) {
        return fail(self, goal);
    }
    if (!chosen->is_plain || !has_room_for(self, goal->parent->depth + 1U, 1)) {
        imp_expand_goal(self, goal, chosen, bound);
        return HANDED_BACK;
    }
    variables *own = create_variables(self, &chosen->variables, bound, chosen->entry_slots);
    sequence *started = take_node(self, sizeof *started);
    init_behavior(self, &started->node, goal, chosen, own);
    goal->state = STATE_EXPANDED;
    *at = &started->step;
    init_step(self, *at, &started->node, chosen->steps,
              priority_under(&started->node, chosen->steps));
    (*at)->opens = chosen->steps->kind == STEP_MENTAL;
    return TO_ENTER;
}

static inline stage execute(agent *self, step **at)
{
    step *chosen = *at;
    note_choice(self, chosen);
    if (!prepare_step(self, chosen)) {
        return fail(self, chosen);
    }
    if (chosen->def->kind == STEP_GOAL) {
        return expand(self, at);
    }
    chosen->opens = false;
    return chosen->def->kind == STEP_MENTAL || imp_start_act(self, chosen) ? TO_SUCCEED
                                                                           : HANDED_BACK;
}

static inline bool is_plain_to_leave(const behavior *left)
{
    return left->def->is_plain && left->goal->def->is_plain && !left->goal->annex;
}

static inline stage succeed(agent *self, step **at)
{
    step *ended = *at;
    behavior *parent = ended->parent;
    if (ended->modifiers & RESTARTS_ON_SUCCESS) {
        if (!would_only_repeat(self, ended)) {
            return TO_ENTER;
        }
        enter_state(self, ended, STATE_SLEEPING);
        return HANDED_BACK;
    }
    if (parent->is_sequential && !is_last_of_sequence(ended)) {
        become_next_step(ended);
        return TO_ENTER;
    }
    if (!is_plain_to_leave(parent)) {
        imp_end_step(self, ended, IMPEL_SUCCESS);
        return HANDED_BACK;
    }
    *at = parent->goal;
    (*at)->state = STATE_IDLE;
    self->step_count--;
    self->mind.tree_bytes -= variables_bytes(parent->def);
    variables_release(store_of(self), parent->variables);
    give_node(self, parent, sizeof(sequence));
    return TO_SUCCEED;
}

void imp_stride(agent *self, step *at, stage next)
{
    for (;;) {
        switch (next) {
        case TO_ENTER:
            next = enter(self, at);
            break;
        case TO_EXECUTE:
            next = execute(self, &at);
            break;
        case TO_TEST:
            next = test(self, at);
            break;
        case TO_SUCCEED:
            next = succeed(self, &at);
            break;
        case HANDED_BACK:
            return;
        }
    }
}
