#include "plan/requests.h"

#include "plan/acts.h"
#include "plan/charts.h"
#include "plan/checks.h"
#include "plan/command.h"
#include "plan/events.h"
#include "plan/functions.h"
#include "plan/mirrors.h"

static cell event_field_of(agent *self, const queued_event *current, request_kind asked)
{
    if (!current || asked == REQUEST_EVENT) {
        return ref_cell(current ? current->declared : NULL);
    }
    const char *name = event_name(current);
    return ref_cell(imp_string_create(store_of(self), id_of(self), name, strlen(name)));
}

static vm_stop serve_chart(agent *self, step *at, vm *machine)
{
    cell *arguments = machine->arguments;
    chart_behavior *running = at ? as_chart(child_of(at)) : NULL;
    if (!running || !running->engine) {
        return imp_vm_fail(machine, VM_FAULT, "only a chart's actions and guards can do this");
    }
    if (machine->request == REQUEST_IN_STATE) {
        const string *name = arguments[0].ref;
        arguments[0] = int_cell(name && imp_chart_is_in(running->engine, name->bytes));
    } else if (machine->request < FIRST_EFFECT) {
        arguments[0] = event_field_of(self, imp_chart_event(running->engine), machine->request);
    } else if (machine->request == REQUEST_ACT) {
        if (self->step_count >= LIMIT_TREE_STEPS) {
            return imp_vm_fail(machine, VM_LIMIT, "the agent's tree has %d steps, the limit",
                               LIMIT_TREE_STEPS);
        }
        machine->fuel -= LIMIT_STEP_INSTRUCTIONS / 16;
        take_woken_checks(self->planner);
        imp_call_act(self, at, &self->entity->def->acts[arguments[0].i], arguments + 1,
                     imp_vm_location(machine));
    } else if (arguments[0].ref) {
        imp_chart_raise(running->engine, imp_copy_event(self, arguments[0].ref));
    } else {
        return imp_vm_fail(machine, VM_FAULT, "cannot raise null");
    }
    return VM_RUNNING;
}

static bool is_above(const planner *shared, vm *machine, const wme *inner, const wme *outer)
{
    for (const wme *at = inner; machine->fuel-- > 0 && (at = imp_mirror_parent(shared, at));) {
        if (at == outer) {
            return true;
        }
    }
    return false;
}

/* The mirror of the behavior's step numbered `wanted`, or NULL; and how many come before that. */
static wme *count_children(const planner *shared, vm *machine, int64_t wanted, int64_t *count)
{
    wme *mirror = machine->arguments[0].ref;
    note_read(machine, &mirror->watches, WATCH_ALL);
    const annex *holder = imp_find_mirrored(shared, mirror);
    const step *at = holder ? first_step(behavior_of_annex(holder)) : NULL;
    for (*count = 0; at && *count != wanted; at = next_sibling(at)) {
        ++*count;
    }
    machine->fuel -= *count;
    return at && at->annex ? at->annex->mirror : NULL;
}

static vm_stop serve_reflection(agent *self, const step *at, vm *machine)
{
    const planner *shared = self->planner;
    cell *arguments = machine->arguments;
    int64_t count;
    if (machine->request == REQUEST_OWN_STEP) {
        wme *own = at && at->annex ? at->annex->mirror : NULL;
        arguments[0] = ref_cell(shared->meta_mirror ? shared->meta_mirror : own);
    } else if (!arguments[0].ref) {
        return imp_vm_fail(machine, VM_FAULT, "cannot call a method on null");
    } else if (machine->request == REQUEST_IS_PARENT) {
        arguments[0] = int_cell(is_above(shared, machine, arguments[0].ref, arguments[1].ref));
    } else if (machine->request == REQUEST_CHILD) {
        arguments[0] = ref_cell(count_children(shared, machine, arguments[1].i, &count));
    } else {
        count_children(shared, machine, -1, &count);
        arguments[0] = int_cell(count);
    }
    return VM_RUNNING;
}

vm_stop imp_serve_request(agent *self, step *at, vm *machine)
{
    if (machine->is_test && machine->request >= FIRST_EFFECT) {
        return imp_vm_fail(machine, VM_FAULT, "a test cannot send or act; use a mental act");
    }
    switch (machine->request) {
    case REQUEST_FUNCTION:
        return imp_call_function(self, machine);
    case REQUEST_IN_STATE:
    case REQUEST_EVENT_NAME:
    case REQUEST_EVENT:
    case REQUEST_RAISE:
    case REQUEST_ACT:
        return serve_chart(self, at, machine);
    case REQUEST_OWN_STEP:
    case REQUEST_IS_PARENT:
    case REQUEST_CHILD_COUNT:
    case REQUEST_CHILD:
        return serve_reflection(self, at, machine);
    default:
        return imp_serve_group(self, machine);
    }
}

vm_stop imp_serve_queries(agent *self, step *at, vm *machine, vm_stop stop)
{
    size_t printed = machine->line.bytes.count;
    while (stop > VM_RUNNING) {
        if (stop == VM_REQUEST) {
            stop = machine->request == REQUEST_FUNCTION ? imp_recall_function(self, machine)
                                                        : imp_serve_request(self, at, machine);
            if (stop != VM_RUNNING) {
                imp_vm_abandon(machine);
                break;
            }
        }
        stop = imp_vm_run(machine);
    }
    machine->line.bytes.count = printed;
    return stop;
}

vm_stop imp_peek(agent *self, step *at, vm *machine)
{
    store *shared = machine->store;
    uint64_t random = self->mind.random;
    uint64_t wme_serial = shared->wme_serial;
    machine->is_test = true;
    machine->keeping = KEEPS_NEVER;
    vm_stop stop = imp_serve_queries(self, at, machine, imp_vm_run(machine));
    self->mind.random = random;
    shared->wme_serial = wme_serial;
    return stop;
}
