#include "plan/meta.h"

#include "plan/checks.h"
#include "plan/conflicts.h"
#include "plan/goals.h"
#include "plan/mirrors.h"
#include "plan/observer.h"
#include "plan/outcome.h"
#include "plan/teams.h"

void imp_execute_meta_act(agent *self, step *chosen)
{
    planner *shared = self->planner;
    variables *scope = variables_hold(scope_of(chosen));
    shared->meta_act = chosen;
    shared->meta_mirror = chosen->annex->mirror;
    bool succeeded = prepare_step(self, chosen);
    shared->meta_mirror = NULL;
    variables_release(&shared->store, scope);
    if (shared->meta_act) {
        shared->meta_act = NULL;
        imp_end_step(self, chosen, outcome_of(succeeded));
    }
}

static void reset(agent *owner, step *changed)
{
    if (!imp_reset_part(changed->annex->member)) {
        imp_stop_step(owner, changed);
        imp_enter_step(owner, changed);
    }
}

static void set_priority(agent *owner, step *changed, int32_t priority)
{
    bool is_queued_by_priority = changed->state == STATE_READY;
    if (is_queued_by_priority) {
        leave_state(owner, changed);
    }
    changed->priority = priority;
    if (is_queued_by_priority) {
        enter_state(owner, changed, STATE_READY);
    }
    announce_step(owner, changed);
}

/* Each behavior keeps a shortcut to the persistent step above it. */
static void relink_passes(step *top)
{
    for (step *at = top; at; at = imp_next_step(top, at, true)) {
        if (child_of(at)) {
            at->child->pass = pass_of(at);
        }
    }
}

static int64_t count_counting_steps(const behavior *parent)
{
    int64_t count = 0;
    FOR_EACH_STEP (each, parent) {
        count += !(each->modifiers & EFFECT_ONLY);
    }
    return count;
}

static void set_modifiers(agent *owner, step *changed, unsigned which, bool on)
{
    behavior *parent = changed->parent;
    if (parent->def->kind == SEQUENTIAL) {
        which &= ~(unsigned)EFFECT_ONLY;
    }
    unsigned before = changed->modifiers;
    changed->modifiers = (uint8_t)(on ? before | which : before & ~which);
    relink_passes(changed);
    announce_step(owner, changed);
    /* Only a behavior that needed all its counting steps still needs all. */
    if (!((before ^ changed->modifiers) & EFFECT_ONLY) ||
        successes_needed(parent) != count_counting_steps(parent) + on - !on) {
        return;
    }
    recount_steps(owner, parent, on ? -1 : 1, 0);
    if (successes_needed(parent) == 0 && parent->goal && parent->def->needed > 0) {
        imp_complete_behavior(owner, parent->goal);
    }
}

static void change(annex *target, request_kind asked, const cell *arguments)
{
    agent *owner = target->owner;
    step *changed = target->step;
    switch (asked) {
    case REQUEST_SUCCEED:
    case REQUEST_FAIL:
        imp_end_step(owner, changed, outcome_of(asked == REQUEST_SUCCEED));
        break;
    case REQUEST_RESET:
        reset(owner, changed);
        break;
    case REQUEST_SUSPEND:
        target->pauses++;
        imp_suspend_step(owner, changed);
        break;
    case REQUEST_UNSUSPEND:
        if (target->pauses > 0) {
            target->pauses--;
            imp_release_step(owner, changed);
        }
        break;
    case REQUEST_SET_PRIORITY:
        set_priority(owner, changed, (int32_t)arguments[1].i);
        break;
    default:
        set_modifiers(owner, changed, (unsigned)arguments[1].i, arguments[2].i != 0);
    }
    flush_line(owner);
    wake_agent(owner);
}

/* A change runs other code, such as an `on_exit`, which must not change trees in its turn: it would
 * find them half taken apart. */
vm_stop imp_change_tree(agent *self, vm *machine)
{
    enum { INSTRUCTIONS_PER_CHANGE = 1024 };
    planner *shared = self->planner;
    wme *own_mirror = shared->meta_mirror;
    if (!own_mirror) {
        return imp_vm_fail(machine, VM_FAULT, "only a mental act can change a step");
    }
    if (!machine->arguments[0].ref) {
        return imp_vm_fail(machine, VM_FAULT, "cannot change a step that is null");
    }
    annex *target = imp_find_mirrored(shared, machine->arguments[0].ref);
    if (!target) {
        return VM_RUNNING;
    }
    machine->fuel -= INSTRUCTIONS_PER_CHANGE + target->owner->step_count;
    take_woken_checks(shared);
    location where = imp_vm_location(machine);
    vm aside;
    imp_vm_set_aside(machine, &aside);
    shared->meta_mirror = NULL;
    OBSERVE(STEP_CHANGED, target->owner, .step = target->step, .other = self,
            .count = aside.request, .where = where);
    change(target, aside.request, aside.arguments);
    imp_settle_teams(shared);
    shared->meta_mirror = own_mirror;
    imp_vm_take_back(machine, &aside);
    machine->has_written = true;
    return VM_RUNNING;
}
