#include "plan/acts.h"

#include "plan/aftermath.h"
#include "plan/conflicts.h"
#include "plan/messages.h"
#include "plan/observer.h"
#include "plan/outcome.h"
#include "plan/run.h"
#include "plan/values.h"

/* False unless they are all numbers. */
static inline bool copy_numbers(cell *to, const shape *parameters, const cell *from)
{
    const slot_def *declared = parameters->slots;
    for (const cell *end = to + parameters->slot_count; to < end; to++, from++) {
        value_kind kind = declared++->kind;
        *to = *from;
        if (kind <= KIND_LONG) {
            continue;
        }
        if (kind_is_reference(kind)) {
            return false;
        }
        *to = kind <= KIND_DOUBLE ? canonical_real(from->d) : *from;
    }
    return true;
}

/* These two give the record, for the caller to fill in. */

OUT_OF_LINE static out_start *add_any_start(agent *self, const shape *parameters,
                                            const cell *arguments)
{
    frame *output = self->planner->output;
    frame_begin(output, &(out_start){.head.kind = OUT_START}, sizeof(out_start));
    imp_put_values(output, parameters, arguments);
    end_costly_output(self);
    return (out_start *)frame_record_at(output, output->open);
}

static inline out_start *add_start(agent *self, const shape *parameters, const cell *arguments)
{
    enum { MOST_BYTES = 256 }; /* too few to cost a step */
    frame *output = self->planner->output;
    size_t size = sizeof(out_start) + parameters->slot_count * sizeof(cell);
    if (size <= MOST_BYTES && frame_has_room(output, size)) {
        out_start *start = frame_take_room(output, size);
        start->head = (record){OUT_START, (uint32_t)size};
        if (copy_numbers((cell *)(start + 1), parameters, arguments)) {
            return start;
        }
        output->bytes.count -= start->head.size;
    }
    return add_any_start(self, parameters, arguments);
}

/* Tells the game, and returns whether the act is instant, and so leaves the step idle. */
static inline bool issue(agent *self, step *issued, const cell *arguments, const location *at)
{
    OBSERVE(ACT_STARTING, self, .step = issued, .arguments = arguments, .where = *at);
    const act_def *def = issued->def->act;
    out_start *start = add_start(self, &def->parameters, arguments);
    start->agent = id_of(self);
    start->index = def->index;
    start->file = at->file;
    start->line = at->line;
    if (self->entity->instant[def->index]) {
        start->act = 0;
        return true;
    }
    start->act = issued->act = slots_add(&self->planner->acts, &pool_of(self)->allocator, issued);
    enter_state(self, issued, STATE_ACTING);
    return false;
}

static void note_instant_act(const agent *self, step *at)
{
    for (step *pass = pass_of(at); pass; pass = pass->parent->pass) {
        pass->pass_tick = self->planner->tick;
    }
}

bool imp_start_act(agent *self, step *started)
{
    bool is_instant = issue(self, started, registers_of(self), &started->def->where);
    if (is_instant) {
        note_instant_act(self, started);
    }
    return is_instant;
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
    if (issue(self, called, arguments, &at)) {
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

static inline agent *actor_of(const planner *shared, const in_outcome *outcome)
{
    return CONTAINER_OF(shared->store.owned.all.items[outcome->agent_slot].item, agent,
                        mind.memory);
}

static inline void complete_act(planner *shared, const in_outcome *outcome)
{
    step *completed = slots_find(&shared->acts, outcome->act);
    if (!completed) {
        return;
    }
    agent *self = actor_of(shared, outcome);
    slots_remove(&shared->acts, outcome->act);
    wake_agent(self);
    if (completed->def->conflict) { /* no other is queued while it acts */
        leave_state(self, completed);
    }
    bool succeeded = outcome->ending == ACT_SUCCEEDED;
    completed->succeeded = succeeded;
    enter_state(self, completed, STATE_COMPLETED);
    if (!succeeded || completed->def->store_result) {
        take_details(self, completed, outcome);
    }
}

/* Has the processor fetch what the first of those outcomes will change, and passes over it. */
static inline void fetch_act(const planner *shared, payload *unseen)
{
    const in_outcome *outcome = (const in_outcome *)take_record_of(unseen, IN_OUTCOME);
    const step *act = outcome ? slots_find(&shared->acts, outcome->act) : NULL;
    if (act) {
        prefetch_bytes(&act->annex, sizeof *act - offsetof(step, annex));
        PREFETCH(&actor_of(shared, outcome)->completed);
    }
}

const char *imp_complete_acts(planner *shared, payload records)
{
    enum { AHEAD = 24 };
    payload unseen = skip_records(records, IN_OUTCOME, AHEAD);
    bool fetches = dwarfs_cache(&shared->store.pool);
    do {
        if (fetches) {
            fetch_act(shared, &unseen);
        }
        complete_act(shared, (const in_outcome *)first_record(records));
        settle_change(shared);
        records.at += first_record(records)->size;
    } while (next_is(records, IN_OUTCOME));
    return records.at;
}

void imp_restart_act(planner *shared, const in_outcome *order)
{
    step *restarted = slots_find(&shared->acts, order->act);
    if (restarted) {
        agent *self = actor_of(shared, order);
        slots_remove(&shared->acts, order->act);
        leave_state(self, restarted);
        enter_state(self, restarted, STATE_READY);
        wake_agent(self);
    }
}
