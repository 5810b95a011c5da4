#include "plan/acts.h"

#include "plan/messages.h"
#include "plan/observer.h"
#include "plan/outcome.h"
#include "plan/run.h"
#include "plan/values.h"

void imp_start_act(agent *self, step *started)
{
    OBSERVE(ACT_STARTING, self, .step = started);
    planner *shared = self->planner;
    const act_def *def = started->def->act;
    bool instant = self->entity->instant[def->index];
    uint64_t id = instant ? 0 : slots_add(&shared->acts, &pool_of(self)->allocator, started);

    location at = started->def->where;
    out_start *start = frame_begin_in_place(shared->output, sizeof *start);
    if (start) {
        *start =
            (out_start){{OUT_START, 0}, id_of(self), id, def->index, at.file, at.line, at.column};
    }
    imp_put_values(shared->output, &def->parameters, registers_of(self));
    end_output(shared);
    /* So that the budget bounds the memory that a tick's output takes. */
    enum { BYTES_PER_STEP = 4096 };
    self->steps_left -=
        (int64_t)((shared->output->bytes.count - shared->output->open) / BYTES_PER_STEP);

    if (instant) {
        for (step *pass = pass_of(started); pass; pass = pass->parent->pass) {
            pass->pass_tick = shared->tick;
        }
        imp_end_step(self, started, IMPEL_SUCCESS);
    } else {
        started->act = id;
        enter_state(self, started, STATE_ACTING);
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

/* False after a fault. */
static bool store_result(agent *self, step *succeeded, payload values)
{
    const act_def *def = succeeded->def->act;
    cell *registers = registers_of(self);
    if (def->result.kind == KIND_WME) {
        const wme_type *type = self->mind.image->types[def->result.index];
        registers[0] = ref_cell(imp_take_wme(store_of(self), &values, type));
    } else {
        for (uint32_t i = 0; i < def->result_count; i++) {
            registers[i] = take_value(store_of(self), &values, (value_kind)def->result_types[i]);
        }
    }
    return run_code(self, succeeded, succeeded->def->store_result, scope_of(succeeded));
}

void imp_complete_act(planner *shared, const in_outcome *outcome)
{
    step *completed = slots_find(&shared->acts, outcome->act);
    if (!completed) {
        return;
    }
    agent *self = find_agent(shared, outcome->agent);
    slots_remove(&shared->acts, outcome->act);
    leave_state(self, completed);
    enter_state(self, completed, STATE_COMPLETED);
    completed->succeeded = outcome->ending == ACT_SUCCEEDED;
    payload values = PAYLOAD_OF(outcome);
    if (!completed->succeeded) {
        frame_text reason = imp_payload_text(&values);
        if (outcome->ending == ACT_FAULTED) {
            imp_report(self, IMPEL_FAULT, completed, completed->def->where, "%s", reason.bytes);
        }
        imp_store_reason(self, completed, reason);
    } else if (completed->def->store_result) {
        completed->succeeded = store_result(self, completed, values);
    }
    wake_agent(self);
}
