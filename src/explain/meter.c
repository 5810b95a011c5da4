#include "explain/meter.h"

#include "plan/charts.h"
#include "plan/checks.h"

/* Follows one run. Each instruction shows what came of the one before. */
typedef struct follower {
    probe probe;
    const vm *machine;
    impel_cost *cost;
    instruction last;
    uint32_t last_index;
    int64_t last_fuel;
} follower;

static bool has_reached_wme(const follower *self, uint32_t index)
{
    switch (self->last.op) {
    case OP_FIRST:
        return index == self->last_index + 1;
    case OP_NEXT:
        return index == self->last.c;
    default:
        return self->last.op == OP_SOLE;
    }
}

/* These pay for instructions that are counted one by one. Any other pays for work of its own, such
 * as copying a string. */
static bool pays_for_others(instruction code)
{
    return code.op == OP_NEXT || code.op == OP_LOOP || code.op == OP_CALL;
}

static void count_instruction(probe *base, uint32_t index)
{
    follower *self = CONTAINER_OF(base, follower, probe);
    int64_t paid = pays_for_others(self->last) ? 0 : self->last_fuel - self->machine->fuel;
    self->cost->instructions += 1 + (uint64_t)paid;
    self->cost->wmes_tried += has_reached_wme(self, index);
    self->last = self->machine->routine->code[index];
    self->last_index = index;
    self->last_fuel = self->machine->fuel;
}

static verdict count_run(observer *base, agent *runner, step *at, vm *machine)
{
    meter *self = CONTAINER_OF(base, meter, observer);
    impel_cost *cost = imp_run_account(&self->ledger, runner, at, machine);
    const check *asker = machine->reader ? CONTAINER_OF(machine->reader, check, watcher) : NULL;
    bool was_woken = asker && asker->is_stirred;
    verdict as_before = asker && asker->kind == CHECK_CONTEXT ? VERDICT_TRUE : VERDICT_FALSE;
    follower following = {.probe = {self->probes, count_instruction, .only_counts = true},
                          .machine = machine,
                          .cost = cost,
                          .last_fuel = machine->fuel};

    machine->probe = &following.probe;
    verdict result = run_unobserved(runner, at, machine);
    machine->probe = NULL;

    cost->runs++;
    cost->wakes += was_woken;
    cost->in_vain += was_woken && result == as_before;
    return result;
}

static void count_step(ledger *counts, const agent *runner, const step *taken)
{
    imp_behavior_account(counts, runner, imp_named_behavior_of(taken)->def)->steps++;
}

/* Not the choice that ends a goal whose behaviors have failed, nor one made for a teammate. */
static bool is_poll(const happening *choice)
{
    step *goal = choice->step;
    return !choice->behavior && pass_of(goal) && !failures_of(goal) && !goal->def->goal->is_joint;
}

/* It takes over the step, which has just been charged to the behavior. */
static void count_poll(ledger *counts, const agent *runner, const step *goal)
{
    imp_behavior_account(counts, runner, imp_named_behavior_of(goal)->def)->steps--;
    impel_cost *poll = imp_poll_account(counts, runner, goal);
    poll->runs++;
    poll->steps++;
    poll->wakes++;
    poll->in_vain++;
}

static void count_news(ledger *counts, const happening *what)
{
    chart_news_kind kind = what->news->kind;
    if (kind != NEWS_TRANSITION && kind != NEWS_STATE_ENTERED) {
        return;
    }
    imp_chart_account(counts, what->agent, what->step, what->news)->runs++;
    /* The guards that it tests from here on are those of another state of affairs. */
    check *driver = as_chart(what->step->child)->driver;
    if (driver) {
        driver->is_stirred = false;
    }
}

static void count_happening(observer *base, const happening *what)
{
    ledger *counts = &CONTAINER_OF(base, meter, observer)->ledger;
    switch (what->kind) {
    case STEP_CHOSEN:
    case CHECK_FIRING:
        count_step(counts, what->agent, what->step);
        break;
    case CHOICE_MADE:
        if (is_poll(what)) {
            count_poll(counts, what->agent, what->step);
        }
        break;
    case BEHAVIOR_STARTING:
        if (what->behavior->name) {
            imp_behavior_account(counts, what->agent, what->behavior)->runs++;
        }
        break;
    case CHART_SPENT:
        imp_behavior_account(counts, what->agent, what->step->child->def)->steps += what->count;
        break;
    case CHART_NEWS:
        count_news(counts, what);
        break;
    default:
        break;
    }
}

void imp_meter_attach(meter *self, planner *observed, const impel_allocator *allocator)
{
    for (size_t i = 0; i < COUNT_OF(self->probes); i++) {
        self->probes[i].op = OP_PROBE;
    }
    imp_ledger_init(&self->ledger, allocator);
    self->observed = observed;
    self->observer =
        (observer){.notice = count_happening, .next = observed->observers, .run = count_run};
    observed->observers = &self->observer;
}

void imp_meter_detach(meter *self)
{
    observer **link = &self->observed->observers;
    while (*link != &self->observer) {
        link = &(*link)->next;
    }
    *link = self->observer.next;
    imp_ledger_free(&self->ledger);
}
