/* What is checked between steps: success tests, context and success conditions, timed waits and
 * timeouts. A check is tested when it comes into the tree, and after that only when it is woken. */
#ifndef IMPEL_PLAN_CHECKS_H
#define IMPEL_PLAN_CHECKS_H

#include "plan/run.h"

typedef enum check_kind {
    CHECK_SUCCESS_TEST,
    CHECK_WAIT,
    CHECK_TIMEOUT,
    CHECK_CONTEXT, /* the rest belong to the step's behavior */
    CHECK_SUCCESS_CONDITION,
    CHECK_CHART /* it never fires: settling it advances the chart */
} check_kind;

typedef struct check {
    watcher watcher; /* its link serves for the agent's `due` too */
    step *step;
    struct check *next; /* of the same step */
    uint64_t serial;
    impel_time deadline; /* in the agent's own time; negative until it is worked out */
    timer timer;
    uint8_t kind;
    uint8_t decision; /* a verdict other than false: it fires without being tested again */
    bool is_due;
    bool is_dormant : 1; /* woken while suspended */
    bool is_stirred : 1; /* it was last woken by a change to what it had read; for the profile */
} check;

/* Its watches go in its agent's room, which lies just after the agent. */
static inline agent *agent_of(const check *self)
{
    return (agent *)(void *)self->watcher.room - 1;
}

/* One that is not yet due. */
static inline check *create_check(agent *self, step *checked, check_kind kind)
{
    check *added = take_node(self, sizeof *added);
    *added = (check){.watcher.room = ROOM_OF(self),
                     .step = checked,
                     .next = checked->checks,
                     .serial = ++self->planner->serial,
                     .deadline = -1,
                     .kind = (uint8_t)kind};
    checked->checks = added;
    return added;
}

/* For one that is not due, and that its step no longer lists. */
static inline void free_check(agent *self, check *freed)
{
    unwatch(store_of(self), &freed->watcher);
    if (freed->timer.position) {
        imp_timer_cancel(&self->planner->deadlines, &freed->timer);
    }
    give_node(self, freed, sizeof *freed);
}

static inline void take_from_due(agent *self, check *taken)
{
    list_remove(&self->due, &taken->watcher.link);
    taken->is_due = false;
}

void imp_add_check(agent *self, step *checked, check_kind kind);

static inline void add_step_checks(agent *self, step *entered)
{
    const step_def *def = entered->def;
    if (def->success_test) {
        imp_add_check(self, entered, CHECK_SUCCESS_TEST);
    }
    if (def->kind == STEP_WAIT && def->code) {
        imp_add_check(self, entered, CHECK_WAIT);
    }
    if (def->timeout) {
        imp_add_check(self, entered, CHECK_TIMEOUT);
    }
}

static inline void add_behavior_checks(agent *self, step *goal)
{
    if (goal->child->def->context_condition) {
        imp_add_check(self, goal, CHECK_CONTEXT);
    }
    if (goal->child->def->success_condition) {
        imp_add_check(self, goal, CHECK_SUCCESS_CONDITION);
    }
}

typedef enum check_set { ALL_CHECKS, BEHAVIOR_CHECKS } check_set;

void imp_remove_checks(agent *self, step *checked, check_set which);

/* Has a check tested again, though nothing that it watches has changed. */
void imp_wake_check(check *woken);
void imp_wake_all_checks(agent *self);

/* `deadline` is in the agent's own time. */
void imp_set_check_timer(check *timed, impel_time deadline);

/* What a check of that kind would run; NULL if the step or its behavior has no such thing. */
const routine *imp_check_code(const step *checked, check_kind kind);

/* For restoring: gives one that is at rest its watches and its timer, with no other effect. False
 * if it must be woken instead. */
bool imp_watch_check_again(check *rested);

/* For a step that is no longer suspended. */
void imp_wake_dormant_checks(step *released);

void imp_take_woken_checks(planner *shared);

/* Makes due the checks that memory has woken. It follows everything that can wake one, so that no
 * check is freed while it is in the store's list. */
static inline void take_woken_checks(planner *shared)
{
    if (shared->store.woken.first) {
        imp_take_woken_checks(shared);
    }
}

/* Makes due the checks whose deadlines have come. */
void imp_wake_timed_checks(planner *shared);

/* For an agent that is paused. They are set again in its next turn. */
void imp_stop_timers(agent *self);

void imp_sort_due_checks(agent *self);

static inline bool has_due_checks(const agent *self)
{
    return self->due.first != NULL;
}

static inline check *next_due_check(agent *self)
{
    if (self->due.first && self->has_shuffled_checks) {
        imp_sort_due_checks(self);
    }
    return LIST_FIRST(&self->due, check, watcher.link);
}

/* For a wait or a timeout: whether its time is up. If not, sets its timer. */
verdict imp_test_deadline(agent *self, check *timed);

/* Runs a check's test, and leaves it watching what that has read, unless it is about to end. */
static inline verdict run_check(agent *self, check *tested, const routine *code, variables *locals,
                                bool ends_if_true)
{
    bucket *seen = code->is_glance && !self->planner->observers
                       ? bucket_to_glance_at(store_of(self), code, &self->mind)
                       : NULL;
    if (!seen) {
        vm *machine = prepare_test(self, code, locals, &tested->watcher);
        machine->ends_if_true = ends_if_true;
        return run_prepared(self, tested->step, machine);
    }
    bool holds = glance_at(seen, code, registers_of(self), &self->mind, locals);
    if (!holds || !ends_if_true) {
        imp_watch(store_of(self), &tested->watcher, &seen->watches,
                  WATCH_MEMBERS | code->patterns->reads);
    }
    return holds ? VERDICT_TRUE : VERDICT_FALSE;
}

/* One that does not fire is cheap, but a step can wake any number of them. */
static inline void pay_for_test(agent *self, verdict fires)
{
    enum { TESTS_PER_STEP = 16 };
    self->steps_left -= fires != VERDICT_FALSE || ++self->tests_in_vain % TESTS_PER_STEP == 0;
}

/* Tests a due check, and if it fires, ends its step or behavior. */
void imp_settle_check(agent *self, check *settled);

/* Tests every due check now, and leaves those that fire due, with that decision standing whatever
 * changes before they are settled. Returns whether any fires. */
bool imp_decide_due_checks(agent *self);

/* IMPEL_NEVER unless it is a wait or a timeout whose time has begun. */
impel_time imp_check_time_left(const check *self);

#endif
