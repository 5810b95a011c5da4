#include "plan/acts.h"

#include "plan/conflicts.h"
#include "plan/messages.h"
#include "plan/observer.h"
#include "plan/outcome.h"
#include "plan/run.h"
#include "plan/values.h"

/* The usual arguments, which go into a frame as they are. */
static inline bool has_few_integers(const shape *parameters)
{
    enum { FEW = 16 };
    for (uint32_t i = 0; i < parameters->slot_count; i++) {
        if (parameters->slots[i].kind > KIND_LONG || i == FEW) {
            return false;
        }
    }
    return true;
}

OUT_OF_LINE static void write_any_start(agent *self, out_start start, const shape *parameters,
                                        const cell *arguments)
{
    frame_begin(self->planner->output, &start, sizeof start);
    imp_put_values(self->planner->output, parameters, arguments);
    end_costly_output(self);
}

/* Tells the game, and returns whether the act is instant, and so leaves the step idle. */
static inline bool issue(agent *self, step *issued, const cell *arguments, location at)
{
    OBSERVE(ACT_STARTING, self, .step = issued, .arguments = arguments, .where = at);
    planner *shared = self->planner;
    const act_def *def = issued->def->act;
    bool instant = self->entity->instant[def->index];
    uint64_t id = instant ? 0 : slots_add(&shared->acts, &pool_of(self)->allocator, issued);

    out_start start = {{OUT_START, 0}, id_of(self), id, def->index, at.file, at.line, at.column};
    uint32_t count = def->parameters.slot_count;
    start.head.size = (uint32_t)(sizeof start + count * sizeof(cell));
    out_start *whole = has_few_integers(&def->parameters)
                           ? frame_add_in_place(shared->output, start.head.size)
                           : NULL;
    if (whole) {
        *whole = start;
        copy_cells((cell *)(whole + 1), arguments, count);
    } else {
        write_any_start(self, start, &def->parameters, arguments);
    }
    if (!instant) {
        issued->act = id;
        enter_state(self, issued, STATE_ACTING);
    }
    return instant;
}

static void note_instant_act(const agent *self, step *at)
{
    for (step *pass = pass_of(at); pass; pass = pass->parent->pass) {
        pass->pass_tick = self->planner->tick;
    }
}

void imp_start_act(agent *self, step *started)
{
    if (issue(self, started, registers_of(self), started->def->where)) {
        note_instant_act(self, started);
        imp_end_step(self, started, IMPEL_SUCCESS);
    }
}

/* Nothing may end here, as a chart is in the middle of a move. An act that loses a conflict is left
 * for the decision cycle. */
void imp_call_act(agent *self, step *caller, const act_def *def, const cell *arguments, location at)
{
    const shape *parameters = &def->parameters;
    spawning origin = {.arguments = variables_create(store_of(self), parameters, arguments,
                                                     parameters->slot_count)};
    step *called = imp_spawn_step(self, self->root, &self->entity->def->act_calls[def->index],
                                  caller->priority, origin);
    self->steps_left--;
    if (def->conflict && !imp_contend_for(self, called, caller)) {
        return;
    }
    leave_state(self, called);
    if (issue(self, called, arguments, at)) {
        note_instant_act(self, caller);
        imp_discard_step(self, called);
    }
}

void imp_abort_act(agent *self, step *aborted)
{
    OBSERVE(ACT_ABORTED, self, .step = aborted);
    slots_remove(&self->planner->acts, aborted->act);
    out_abort order = {{OUT_ABORT, 0}, aborted->act};
    frame_begin(self->planner->output, &order, sizeof order);
    end_output(self->planner);
}

void imp_store_reason(agent *self, step *failed, frame_text reason)
{
    if (failed->def->store_reason) {
        registers_of(self)[0] = string_from_frame(store_of(self), reason);
        run_code(self, failed, failed->def->store_reason, scope_of(failed));
    }
}

OUT_OF_LINE static void take_details(agent *self, step *completed, const in_outcome *outcome)
{
    payload values = PAYLOAD_OF(outcome);
    if (!completed->succeeded) {
        frame_text reason = imp_payload_text(&values);
        if (outcome->ending == ACT_FAULTED) {
            imp_report(self, IMPEL_MESSAGE_FAULT, completed, completed->def->where, "%s",
                       reason.bytes);
        }
        imp_store_reason(self, completed, reason);
    } else {
        imp_take_result(&self->mind, store_of(self), completed->def->act, values,
                        registers_of(self));
        completed->succeeded =
            run_code(self, completed, completed->def->store_result, scope_of(completed));
    }
}

void imp_complete_act(planner *shared, const in_outcome *outcome)
{
    step *completed = slots_find(&shared->acts, outcome->act);
    if (!completed) {
        return;
    }
    agent *self = find_agent(shared, outcome->agent);
    slots_remove(&shared->acts, outcome->act);
    wake_agent(self);
    leave_state(self, completed);
    completed->succeeded = outcome->ending == ACT_SUCCEEDED;
    enter_state(self, completed, STATE_COMPLETED);
    if (!completed->succeeded || completed->def->store_result) {
        take_details(self, completed, outcome);
    }
}

void imp_restart_act(planner *shared, const in_outcome *order)
{
    step *restarted = slots_find(&shared->acts, order->act);
    if (restarted) {
        agent *self = find_agent(shared, order->agent);
        slots_remove(&shared->acts, order->act);
        leave_state(self, restarted);
        enter_state(self, restarted, STATE_READY);
        wake_agent(self);
    }
}
