#include "plan/functions.h"

#include "plan/values.h"

static const function_def *function_asked(const agent *self, const vm *machine)
{
    return &self->mind.image->program->functions[machine->arguments[0].i];
}

static out_call *describe_call(agent *self, const vm *machine)
{
    frame *call = &self->planner->call;
    const function_def *def = function_asked(self, machine);
    location at = imp_vm_location(machine);
    out_call head = {{OUT_CALL, 0}, id_of(self), def->index, 0, at.file, at.line, at.column, false};
    frame_clear(call);
    frame_begin(call, &head, sizeof head);
    imp_put_values(call, &def->parameters, machine->arguments + 1);
    (void)frame_end(call);
    out_call *written = (out_call *)frame_record_at(call, 0);
    written->argument_bytes = written->head.size - (uint32_t)sizeof head;
    return written;
}

/* The game's own frames are on the stack meanwhile, so the pool must not jump. */
static bool ask_host(agent *self, const out_call *call, bool only_recall)
{
    planner *shared = self->planner;
    const function_host *host = &shared->functions;
    jmp_buf *on_failure = shared->store.pool.on_failure;
    frame_clear(&shared->result);
    shared->result.failed = false;
    shared->store.pool.on_failure = NULL;
    bool succeeded = (only_recall ? host->recall : host->call)(
        host->user, self->mind.image->program, call, &shared->result);
    shared->store.pool.on_failure = on_failure;
    if (shared->result.failed) {
        longjmp(*on_failure, 1);
    }
    return succeeded;
}

static payload result_of(const planner *shared)
{
    const char *bytes = shared->result.bytes.items;
    return (payload){bytes, bytes ? bytes + shared->result.bytes.count : NULL};
}

static vm_stop take_result(agent *self, vm *machine)
{
    imp_take_result(&self->mind, store_of(self), function_asked(self, machine),
                    result_of(self->planner), machine->arguments);
    return VM_RUNNING;
}

vm_stop imp_call_function(agent *self, vm *machine)
{
    planner *shared = self->planner;
    depend_on_time(machine); /* there is no telling when the game's answer changes */
    out_call *call = describe_call(self, machine);
    call->has_failed = !ask_host(self, call, false);
    payload result = result_of(shared);
    frame_begin(shared->output, call, call->head.size);
    if (result.at != result.end) {
        frame_put_bytes(shared->output, result.at, shared->result.bytes.count);
    }
    end_output(shared);
    /* By the byte, so that the limit on instructions bounds the output too. */
    machine->fuel -= (int64_t)(call->head.size + shared->result.bytes.count) * 4;
    if (!call->has_failed) {
        return take_result(self, machine);
    }
    const char *reason = imp_payload_text(&result).bytes;
    return imp_vm_fail(machine, VM_FAULT, "function '%s' failed%s%s",
                       function_asked(self, machine)->name, reason ? ": " : "",
                       reason ? reason : "");
}

vm_stop imp_recall_function(agent *self, vm *machine)
{
    depend_on_time(machine);
    if (self->planner->functions.recall && ask_host(self, describe_call(self, machine), true)) {
        return take_result(self, machine);
    }
    return imp_vm_fail(machine, VM_REQUEST, "it asks the game's function '%s'",
                       function_asked(self, machine)->name);
}
