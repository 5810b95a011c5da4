#include "plan/checks.h"

#include "memory/memo.h"
#include "plan/acts.h"
#include "plan/charts.h"
#include "plan/observer.h"
#include "plan/outcome.h"
#include "plan/requests.h"

/* Checks settle by stage and then by age, so that the order of waking, which depends on when each
 * was last tested, has no effect. */
static uint64_t order_at(const list_link *link)
{
    enum { STEP_SUCCESS, FAILURE, SUCCESS };
    static const uint64_t stages[] = {
        [CHECK_SUCCESS_TEST] = STEP_SUCCESS, [CHECK_WAIT] = STEP_SUCCESS,
        [CHECK_TIMEOUT] = FAILURE,           [CHECK_CONTEXT] = FAILURE,
        [CHECK_SUCCESS_CONDITION] = SUCCESS, [CHECK_CHART] = SUCCESS,
    };
    const check *self = CONTAINER_OF(link, check, watcher.link);
    return stages[self->kind] << 62 | self->serial;
}

/* One that belongs far from both ends of the list waits for imp_sort_due_checks. */
OUT_OF_LINE static void join_others_due(agent *owner, list_link *link)
{
    enum { MOST_PASSED = 8 };
    uint64_t order = order_at(link);
    list_link *next = order < order_at(owner->due.first) ? owner->due.first : NULL;
    list_link *before = next ? NULL : list_last(&owner->due);
    for (int passed = 0; before && order < order_at(before); passed++) {
        if (passed == MOST_PASSED) {
            owner->has_shuffled_checks = true;
            break;
        }
        next = before;
        before = list_before(&owner->due, before);
    }
    list_insert(&owner->due, next, link);
}

static inline void make_due(check *self)
{
    agent *owner = agent_of(self);
    self->is_due = true;
    self->is_dormant = false;
    wake_agent(owner);
    if (owner->due.first) {
        join_others_due(owner, &self->watcher.link);
    } else {
        list_append(&owner->due, &self->watcher.link);
    }
}

void imp_sort_due_checks(agent *self)
{
    self->has_shuffled_checks = false;
    imp_list_sort(&self->due, order_at);
}

void imp_add_check(agent *self, step *checked, check_kind kind)
{
    make_due(create_check(self, checked, kind));
}

static bool belongs_to_behavior(const check *self)
{
    return self->kind >= CHECK_CONTEXT;
}

/* A behavior's checks are newer than its goal's, and so come first. */
void imp_remove_checks(agent *self, step *checked, check_set which)
{
    while (checked->checks && (which == ALL_CHECKS || belongs_to_behavior(checked->checks))) {
        check *removed = checked->checks;
        checked->checks = removed->next;
        if (removed->is_due) {
            take_from_due(self, removed);
        }
        free_check(self, removed);
    }
}

void imp_wake_check(check *woken)
{
    woken->is_stirred = false;
    if (!woken->is_due) {
        imp_unwatch(store_of(agent_of(woken)), &woken->watcher);
        make_due(woken);
    }
    imp_timer_cancel(&agent_of(woken)->planner->deadlines, &woken->timer);
}

static void wake_checks(agent *self, bool timed_only)
{
    const step *at = first_step(self->root);
    for (; at; at = imp_next_step(NULL, at, true)) {
        for (check *each = at->checks; each; each = each->next) {
            if (each->timer.position || !timed_only) {
                imp_wake_check(each);
            }
        }
    }
}

void imp_wake_all_checks(agent *self)
{
    wake_checks(self, false);
}

void imp_wake_dormant_checks(step *released)
{
    for (check *each = released->checks; each; each = each->next) {
        if (each->is_dormant) {
            make_due(each);
        }
    }
}

void imp_take_woken_checks(planner *shared)
{
    for (watcher *taken; (taken = take_woken(&shared->store));) {
        if (taken->is_attempt) {
            memo_hear_wake(&shared->store, taken);
        } else {
            CONTAINER_OF(taken, check, watcher)->is_stirred = true;
            make_due(CONTAINER_OF(taken, check, watcher));
        }
    }
}

void imp_wake_timed_checks(planner *shared)
{
    timer *due;
    while ((due = imp_timers_pop(&shared->deadlines, shared->store.now))) {
        imp_wake_check(CONTAINER_OF(due, check, timer));
    }
}

void imp_stop_timers(agent *self)
{
    wake_checks(self, true);
}

void imp_set_check_timer(check *timed, impel_time deadline)
{
    agent *self = agent_of(timed);
    (void)imp_timer_set(&self->planner->deadlines, &pool_of(self)->allocator, &timed->timer,
                        deadline == IMPEL_NEVER ? deadline
                                                : time_after(deadline, self->time_paused));
}

verdict imp_test_deadline(agent *self, check *timed)
{
    if (timed->deadline < 0) {
        const routine *duration = imp_check_code(timed->step, (check_kind)timed->kind);
        if (!run_code(self, timed->step, duration, scope_of(timed->step))) {
            return VERDICT_FAULT;
        }
        timed->deadline = time_after(own_time(self), span_of_milliseconds(registers_of(self)[0].i));
    }
    if (own_time(self) >= timed->deadline) {
        return VERDICT_TRUE;
    }
    imp_set_check_timer(timed, timed->deadline);
    return VERDICT_FALSE;
}

const routine *imp_check_code(const step *checked, check_kind kind)
{
    switch (kind) {
    case CHECK_SUCCESS_TEST:
        return checked->def->success_test;
    case CHECK_WAIT:
        return checked->def->kind == STEP_WAIT ? checked->def->code : NULL;
    case CHECK_TIMEOUT:
        return checked->def->timeout;
    case CHECK_CONTEXT:
        return checked->child->def->context_condition;
    case CHECK_SUCCESS_CONDITION:
        return checked->child->def->success_condition;
    default:
        return NULL;
    }
}

static bool is_timed(const check *self)
{
    return self->kind == CHECK_WAIT || self->kind == CHECK_TIMEOUT;
}

static const routine *code_of(const check *self)
{
    return imp_check_code(self->step, (check_kind)self->kind);
}

static variables *variables_of(const check *self)
{
    return belongs_to_behavior(self) ? self->step->child->variables : scope_of(self->step);
}

/* Whether the check fires. */
static inline verdict test(agent *self, check *tested)
{
    if (is_timed(tested)) {
        return imp_test_deadline(self, tested);
    }
    bool ends_if_true = tested->kind == CHECK_SUCCESS_TEST && !tested->step->annex;
    verdict holds = run_check(self, tested, code_of(tested), variables_of(tested), ends_if_true);
    if (tested->kind != CHECK_CONTEXT || holds == VERDICT_FAULT) {
        return holds;
    }
    return holds == VERDICT_TRUE ? VERDICT_FALSE : VERDICT_TRUE;
}

bool imp_watch_check_again(check *rested)
{
    agent *self = agent_of(rested);
    if (rested->kind == CHECK_CHART) {
        return imp_watch_chart_again(self, rested);
    }
    if (is_timed(rested)) {
        bool is_to_come = rested->deadline > own_time(self) && !self->paused;
        if (is_to_come) {
            imp_set_check_timer(rested, rested->deadline);
        }
        return is_to_come;
    }
    vm *machine = &self->planner->vm;
    vm_begin(machine, &self->mind, code_of(rested), variables_of(rested));
    machine->reader = &rested->watcher;
    vm_stop stop = imp_peek(self, rested->step, machine);
    return stop == VM_REQUEST || stop == (rested->kind == CHECK_CONTEXT ? VM_TRUE : VM_FALSE);
}

static inline verdict decide(agent *self, check *decided)
{
    bool is_suspended = decided->step->suspensions > 0;
    verdict fires = (verdict)decided->decision;
    if (fires == VERDICT_FALSE && !(is_suspended && decided->kind == CHECK_SUCCESS_TEST)) {
        fires = test(self, decided);
    }
    /* A wait's time runs on, but like a success test it cannot end a suspended step. */
    decided->is_dormant = is_suspended && (decided->kind == CHECK_SUCCESS_TEST ||
                                           (decided->kind == CHECK_WAIT && fires == VERDICT_TRUE));
    return decided->is_dormant ? VERDICT_FALSE : fires;
}

void imp_settle_check(agent *self, check *settled)
{
    take_from_due(self, settled);
    if (settled->kind == CHECK_CHART) {
        imp_advance_chart(self, settled);
        return;
    }
    verdict fires = decide(self, settled);
    pay_for_test(self, fires);
    if (fires == VERDICT_FALSE) {
        return;
    }
    step *at = settled->step;
    OBSERVE(CHECK_FIRING, self, .step = at, .check = settled, .count = fires == VERDICT_FAULT);
    if (settled->kind == CHECK_TIMEOUT) {
        imp_store_reason(self, at, (frame_text){"timeout", sizeof "timeout" - 1});
        imp_end_step(self, at, IMPEL_FAILURE);
    } else if (settled->kind == CHECK_CONTEXT ||
               (settled->kind == CHECK_SUCCESS_CONDITION && fires == VERDICT_FAULT)) {
        imp_fall_back(self, at);
    } else if (settled->kind == CHECK_SUCCESS_CONDITION) {
        imp_complete_behavior(self, at);
    } else {
        imp_end_step(self, at, outcome_of(fires == VERDICT_TRUE));
    }
}

bool imp_decide_due_checks(agent *self)
{
    /* Those that the testing wakes are left for later, or two could keep each other going. */
    if (self->has_shuffled_checks) {
        imp_sort_due_checks(self);
    }
    list pending = self->due;
    self->due = (list){0};
    bool any_fires = false;
    while (pending.first) {
        check *decided = LIST_FIRST(&pending, check, watcher.link);
        list_remove(&pending, pending.first);
        decided->is_due = false;
        if (decided->kind == CHECK_CHART) {
            make_due(decided);
            continue;
        }
        verdict fires = decide(self, decided);
        if (fires != VERDICT_FALSE) {
            decided->decision = (uint8_t)fires;
            imp_unwatch(store_of(self), &decided->watcher);
            imp_mark_passes_changed(decided->step);
            make_due(decided);
            any_fires = true;
        }
    }
    return any_fires;
}

impel_time imp_check_time_left(const check *self)
{
    if (self->deadline < 0) {
        return IMPEL_NEVER;
    }
    impel_time now = own_time(agent_of(self));
    return self->deadline > now ? self->deadline - now : 0;
}
