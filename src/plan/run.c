#include "plan/run.h"

#include "plan/checks.h"
#include "plan/events.h"
#include "plan/messages.h"
#include "plan/meta.h"
#include "plan/observer.h"
#include "plan/requests.h"

void imp_forfeit_turn(agent *self)
{
    self->steps_left = -STEP_OVERDRAFT;
    self->overran = true;
}

static void emit_line(agent *self, location where)
{
    text *line = &self->planner->vm.line;
    imp_emit(self, IMPEL_MESSAGE_PRINT, where, line);
    imp_text_clear(line);
}

void imp_emit_unfinished_line(agent *self)
{
    emit_line(self, self->entity->def->where);
}

void imp_mark_passes_changed(step *at)
{
    for (step *pass = pass_of(at); pass; pass = pass->parent->pass) {
        pass->pass_changed = true;
    }
}

/* A behavior's variable is a change only to the passes that it is declared outside of. */
static void note_changes(const vm *machine, step *at)
{
    if (!at) {
        return;
    }
    if (machine->changed_shared) {
        imp_mark_passes_changed(at);
        return;
    }
    for (step *pass = pass_of(at); pass && scope_of(pass) == machine->locals;
         pass = pass->parent->pass) {
        if (machine->first_changed_local < pass->def->first_inner_slot) {
            pass->pass_changed = true;
        }
    }
}

/* A change to a tree may end the very step that asks for it. */
static vm_stop serve_request(agent *self, step **at, vm *machine)
{
    if (machine->request < FIRST_TREE_CHANGE) {
        return imp_serve_request(self, *at, machine);
    }
    note_changes(machine, *at);
    vm_stop stop = imp_change_tree(self, machine);
    if (stop == VM_RUNNING) {
        *at = self->planner->meta_act;
    }
    return stop;
}

/* Serves requests until the run is over. */
static vm_stop serve(agent *self, step **at, vm *machine, vm_stop stop)
{
    while (stop > VM_RUNNING) {
        if (stop == VM_PRINT) {
            emit_line(self, imp_vm_location(machine));
            stop = VM_RUNNING;
        } else if (stop == VM_REQUEST) {
            stop = serve_request(self, at, machine);
        } else {
            bool is_sent = imp_send_event(self, machine->receiver, machine->event);
            stop = is_sent ? VM_RUNNING : imp_fail_to_send(machine);
        }
        if (stop != VM_RUNNING) {
            imp_vm_abandon(machine);
            break;
        }
        stop = imp_vm_run(machine);
    }
    return stop;
}

verdict imp_finish_run(agent *self, step *at, vm_stop stop)
{
    vm *machine = &self->planner->vm;
    stop = serve(self, &at, machine, stop);
    if (machine->changed_shared || machine->first_changed_local != NO_INDEX) {
        note_changes(machine, at);
    }
    /* Conditions that keep waking each other through their variables are a loop like any other. */
    self->steps_left -= machine->reader && machine->store->woken.first;
    take_woken_checks(self->planner);
    self->steps_left -= (LIMIT_INSTRUCTIONS - machine->fuel) / LIMIT_STEP_INSTRUCTIONS;
    if (stop == VM_TRUE || stop == VM_FALSE) {
        return stop == VM_TRUE ? VERDICT_TRUE : VERDICT_FALSE;
    }
    if (stop == VM_LIMIT) {
        imp_forfeit_turn(self);
    }
    imp_report(self, stop == VM_LIMIT ? IMPEL_MESSAGE_LIMIT : IMPEL_MESSAGE_FAULT, at,
               imp_vm_location(machine), "%s", imp_text_string(&machine->message));
    return VERDICT_FAULT;
}

verdict imp_run_observed(agent *self, step *at, vm *machine)
{
    for (observer *each = self->planner->observers; each; each = each->next) {
        if (each->run) {
            return each->run(each, self, at, machine);
        }
    }
    return run_unobserved(self, at, machine);
}

bool imp_run_impure(agent *self, step *at, const routine *code, variables *locals)
{
    vm *machine = &self->planner->vm;
    vm_begin(machine, &self->mind, code, locals);
    return run_prepared(self, at, machine) != VERDICT_FAULT;
}
