#include "api/functions.h"

#include "api/agents.h"
#include "api/bindings.h"
#include "api/values.h"

/* An answer is written apart from the core's frames, so that a later one can replace it. */
static frame *begin_answer(impel_world *world, bool has_failed)
{
    world->call->is_answered = true;
    world->call->has_failed = has_failed;
    frame_clear(&world->answer);
    world->answer.failed = false;
    return &world->answer;
}

static void fail_call(impel_world *world, const char *format, ...) PRINTF_LIKE(2, 3);

static void fail_call(impel_world *world, const char *format, ...)
{
    text reason = {.allocator = &world->options.allocator};
    va_list arguments;
    va_start(arguments, format);
    imp_text_vprintf(&reason, format, arguments);
    va_end(arguments);
    imp_frame_put_string(begin_answer(world, true), imp_text_string(&reason));
    world->answer.failed = world->answer.failed || reason.failed;
    imp_text_free(&reason);
}

static bool is_open(const impel_call *call)
{
    return call && call->world && is_in_function(call->world) && &call->world->call->shown == call;
}

static bool result_fits(impel_world *world, const impel_value *values, size_t count)
{
    const function_def *def = world->call->def;
    if (count != def->result_count || (count > 0 && !values)) {
        fail_call(world, "the game returned %zu values, but its result has %u", values ? count : 0,
                  (unsigned)def->result_count);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        char problem[PROBLEM_SIZE];
        if (!imp_value_fits(&values[i], (value_kind)def->result_types[i], problem)) {
            fail_call(world, "value %zu of the game's result %s", i + 1, problem);
            return false;
        }
    }
    return true;
}

impel_status impel_call_return(const impel_call *call, const impel_value *values, size_t count)
{
    if (!is_open(call) || !result_fits(call->world, values, count)) {
        return IMPEL_INVALID;
    }
    frame *answer = begin_answer(call->world, false);
    for (size_t i = 0; i < count; i++) {
        imp_put_value(answer, &values[i]);
    }
    return answer->failed ? IMPEL_NO_MEMORY : IMPEL_OK;
}

impel_status impel_call_fail(const impel_call *call, const char *reason)
{
    if (!is_open(call)) {
        return IMPEL_INVALID;
    }
    const char *problem = imp_string_problem(reason);
    if (problem) {
        fail_call(call->world, "the game's reason %s", problem);
        return IMPEL_INVALID;
    }
    fail_call(call->world, "%s", reason ? reason : "the game gave no reason");
    return call->world->answer.failed ? IMPEL_NO_MEMORY : IMPEL_OK;
}

/* The proxy stays, as destroying an agent that can call functions waits for the loop. */
static const agent_proxy *find_caller(impel_world *world, uint64_t id)
{
    lock_take(&world->mailbox.lock);
    const agent_proxy *proxy = find_proxy(world, id);
    lock_release(&world->mailbox.lock);
    return proxy;
}

static void ask_the_game(impel_world *world, const agent_proxy *proxy, open_call *call)
{
    const function_def *def = call->def;
    if (!unpack_numbers(&world->call_arguments, &def->parameters, call->record + 1) &&
        !imp_unpack_arguments(&world->call_arguments, &def->parameters, PAYLOAD_OF(call->record))) {
        begin_answer(world, true)->failed = true;
        return;
    }
    call->shown = (impel_call){.world = world,
                               .agent = UNPACKED(impel_agent_id, proxy->id),
                               .agent_user = proxy->user,
                               .name = def->name,
                               .args = world->call_arguments.values.items,
                               .arg_count = def->parameters.slot_count,
                               .result_types = def->result_types,
                               .result_count = def->result_count,
                               .now = world->core.planner.store.now};
    const impel_function *desc = &proxy->entity->functions[def->index]->desc;
    atomic_store(&world->calling_thread, current_thread(world));
    desc->call(&call->shown, desc->user);
    atomic_store(&world->calling_thread, NO_THREAD);
    if (!call->is_answered && def->result.kind == KIND_VOID) {
        begin_answer(world, false);
    } else if (!call->is_answered) {
        fail_call(world, "the game returned nothing");
    }
}

static bool make_call(impel_world *world, open_call call, frame *result)
{
    call.def = &call.caller->functions[call.record->function];
    world->call = &call;
    const agent_proxy *proxy = find_caller(world, call.record->agent);
    if (proxy) {
        ask_the_game(world, proxy, &call);
    } else {
        fail_call(world, "the agent has been destroyed");
    }
    world->call = NULL;
    if (!frame_is_empty(&world->answer)) {
        frame_put_bytes(result, world->answer.bytes.items, world->answer.bytes.count);
    }
    result->failed = result->failed || world->answer.failed;
    return !call.has_failed;
}

static bool call_function(void *user, const program *caller, const out_call *made, frame *result)
{
    return make_call(user, (open_call){.caller = caller, .record = made}, result);
}

static bool rehearse_function(void *user, const program *caller, const out_call *made,
                              frame *result)
{
    return make_call(user, (open_call){.caller = caller, .record = made, .is_rehearsal = true},
                     result);
}

bool imp_allow_rehearsed_calls(impel_world *world, bool allowed)
{
    function_host *host = &world->core.planner.functions;
    bool was_allowed = host->recall != NULL;
    host->recall = allowed ? rehearse_function : NULL;
    return was_allowed;
}

void imp_host_functions(impel_world *world)
{
    atomic_init(&world->calling_thread, NO_THREAD);
    world->answer.allocator = &world->options.allocator;
    world->call_arguments =
        (argument_list){.allocator = &world->options.allocator, .catalog = &world->catalog};
    world->core.planner.functions = (function_host){.call = call_function, .user = world};
}
