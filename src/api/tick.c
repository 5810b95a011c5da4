/* Carries frames between the game and the core. The modes differ only in when. */
#include "api/acts.h"
#include "api/goals.h"
#include "api/merge.h"
#include "api/pacing.h"
#include "api/recording.h"
#include "api/sensing.h"
#include "api/states.h"
#include "api/values.h"
#include "api/watching.h"

static void deliver_message(impel_world *world, const out_message *said)
{
    const agent_proxy *proxy = find_proxy(world, said->agent);
    if (!proxy) {
        return;
    }
    payload words = PAYLOAD_OF(said);
    impel_message message = {.kind = (impel_message_kind)said->kind,
                             .text = imp_payload_text(&words).bytes,
                             .file = acting_entity(proxy)->owner->program->files[said->file].path,
                             .line = said->line,
                             .column = said->column,
                             .agent = UNPACKED(impel_agent_id, said->agent),
                             .agent_user = proxy->user};
    imp_show_message(world, &message);
}

/* Has the processor wait for the agents of the next few acts together. Gives the end of those. */
static const char *fetch_actors(const impel_world *world, payload coming)
{
    enum { BATCH = 32 };
    const record *each;
    for (int i = 0; i < BATCH && (each = take_record(&coming)); i++) {
        if (each->kind == OUT_START) {
            prefetch_bytes(find_proxy(world, ((const out_start *)each)->agent),
                           offsetof(agent_proxy, acts));
        }
    }
    return coming.at;
}

/* Where many of the agents act, the processor sees for itself which comes next. */
static bool are_actors_scattered(const impel_world *world, const frame *output)
{
    return outgrows_cache(&world->pool) &&
           output->bytes.count / sizeof(out_start) < world->agents.all.count / 2;
}

void imp_deliver_frame(impel_world *world, const frame *output)
{
    const out_event *latest = NULL;
    payload rest = records_of(output);
    const char *fetched = are_actors_scattered(world, output) ? rest.at : rest.end;
    while (rest.at != rest.end && !world->broken) {
        const record *decided = first_record(rest);
        switch ((output_kind)decided->kind) {
        case OUT_START:
            fetched = fetched > rest.at ? fetched : fetch_actors(world, rest);
            rest.at = imp_deliver_starts(world, (payload){rest.at, fetched});
            continue;
        case OUT_ABORT:
            imp_deliver_abort(world, (const out_abort *)decided);
            break;
        case OUT_GOAL_END:
            imp_deliver_goal_end(world, (const out_goal_end *)decided);
            break;
        case OUT_MESSAGE:
            deliver_message(world, (const out_message *)decided);
            break;
        case OUT_EVENT:
        case OUT_STATE:
            decided = imp_deliver_states(world, output, decided, &latest);
            break;
        case OUT_CALL:
            break;
        }
        rest.at = (const char *)decided + decided->size;
    }
}

/* The loop is at rest in all of these. */

static bool is_broken(impel_world *world)
{
    world->broken = world->broken || world->core.broken;
    return world->broken;
}

static void deliver_output(impel_world *world)
{
    imp_deliver_frame(world, &world->output);
    frame_clear(&world->output);
    catch_up_on_mail(world);
}

void imp_deliver(impel_world *world)
{
    world->owes_output = false;
    imp_check_recording(world);
    if (is_broken(world)) {
        return;
    }
    imp_note_backlog(world);
    deliver_output(world);
    imp_start_unblocked_acts(world);
    if (world->on_rest && !world->broken) {
        world->callback_depth++;
        world->on_rest(world, world->on_rest_user);
        world->callback_depth--;
    }
}

void imp_think(void *context)
{
    impel_world *world = context;
    size_t output_start = world->output.bytes.count;
    imp_core_tick(&world->core, &world->submitted, &world->output);
    imp_trace_tick(world, output_start);
    frame_clear(&world->submitted.changes);
    frame_clear(&world->submitted.reports);
    if (world->is_setting_up) {
        imp_frame_free(&world->submitted.changes);
    }
}

static void exchange_inputs(impel_world *world)
{
    input submitted = world->submitted;
    world->submitted = world->pending;
    world->pending = submitted;
}

/* A large frame that doubles the number of agents is no steady tick's, so its room is given back.
 */
static void note_setup(impel_world *world)
{
    enum { LARGE = 16 * 1024 };
    bool has_doubled = world->agents.all.count > 2 * world->cast_size;
    world->cast_size = has_doubled ? world->agents.all.count : world->cast_size;
    world->is_setting_up = has_doubled && world->pending.changes.bytes.count > LARGE;
}

impel_status imp_submit(impel_world *world)
{
    world->owes_frame = false;
    impel_status status = world->broken ? IMPEL_OK : imp_sense(world);
    imp_read_mail(world, true);
    if (world->broken) {
        return status;
    }
    imp_reset_merging(world);
    note_setup(world);
    exchange_inputs(world);
    world->submitted.now = world->now;
    world->submitted.tick = world->tick_count - 1;
    world->owes_output = true;
    if (world->loop) {
        imp_loop_start(world->loop);
    } else {
        imp_think(world);
        exchange_inputs(world); /* both are empty, and so only one ever grows */
    }
    return status;
}

impel_status imp_flush_changes(impel_world *world)
{
    wait_for_loop(world);
    imp_read_mail(world, true);
    if (!is_broken(world)) {
        size_t output_start = world->output.bytes.count;
        imp_core_apply(&world->core, &world->pending.changes, &world->output);
        imp_trace_flush(world, output_start);
        world->has_flushed = world->has_flushed || !frame_is_empty(&world->pending.changes);
        frame_clear(&world->pending.changes);
        imp_reset_merging(world);
    }
    return is_broken(world) ? imp_out_of_memory(world) : IMPEL_OK;
}

impel_status imp_check_not_in_callback(impel_world *world, const char *function)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    return world->callback_depth == 0 ? IMPEL_OK
                                      : imp_fail(world, IMPEL_IN_CALLBACK,
                                                 "%s cannot be called from a callback", function);
}

impel_status impel_tick(impel_world *world, impel_time elapsed)
{
    impel_status status = imp_check_not_in_callback(world, "impel_tick");
    if (status != IMPEL_OK) {
        return status;
    }
    if (elapsed < 0 || elapsed >= IMPEL_NEVER - world->now) {
        return imp_fail(world, IMPEL_INVALID, "a tick of %lld microseconds is out of range",
                        (long long)elapsed);
    }
    imp_reload_edited(world);
    world->now += elapsed;
    world->tick_count++;
    if (world->options.mode == IMPEL_MODE_INLINE) {
        status = imp_submit(world);
        imp_deliver(world);
    } else if (world->options.mode == IMPEL_MODE_ASYNC && imp_loop_is_busy(world->loop)) {
        world->owes_frame = true;
    } else {
        wait_for_loop(world);
        world->owes_frame = false;
        if (world->owes_output) {
            imp_deliver(world);
        }
        status = imp_submit(world);
    }
    return world->broken ? imp_out_of_memory(world) : status;
}

impel_status impel_sync(impel_world *world)
{
    impel_status status = imp_check_not_in_callback(world, "impel_sync");
    if (status != IMPEL_OK) {
        return status;
    }
    bool owed = world->owes_frame;
    world->owes_frame = false;
    wait_for_loop(world);
    if (world->owes_output) {
        imp_deliver(world);
    }
    if (owed) {
        status = imp_submit(world);
        wait_for_loop(world);
        imp_deliver(world);
    }
    return is_broken(world) ? imp_out_of_memory(world) : status;
}

/* Acts that were held back wait for their tick, or their outcomes would come early. */
impel_status imp_settle_world(impel_world *world)
{
    enum { MOST_ROUNDS = 10000 };
    impel_status status = impel_sync(world);
    for (int round = 0; status == IMPEL_OK && round < MOST_ROUNDS; round++) {
        status = imp_flush_changes(world);
        if (status != IMPEL_OK || frame_is_empty(&world->output)) {
            return status;
        }
        deliver_output(world);
    }
    return status != IMPEL_OK
               ? status
               : imp_fail(world, IMPEL_IN_USE, "the game's callbacks never stop causing more");
}

impel_time impel_now(const impel_world *world)
{
    return is_usable(world) ? world->now : 0;
}

impel_time impel_idle_time(impel_world *world)
{
    if (!is_usable(world)) {
        return world ? 0 : IMPEL_NEVER;
    }
    wait_for_loop(world);
    if (!frame_is_empty(&world->pending.changes) || !frame_is_empty(&world->output) ||
        has_mail(&world->mailbox) || world->unblocked.count > 0 || world->owes_frame ||
        imp_has_edits(world)) {
        return 0;
    }
    impel_time wake = imp_core_next_wake(&world->core);
    if (wake == IMPEL_NEVER) {
        return wake;
    }
    return wake > world->now ? wake - world->now : 0;
}

impel_status impel_on_rest(impel_world *world, void (*callback)(impel_world *world, void *user),
                           void *user)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    world->on_rest = callback;
    world->on_rest_user = user;
    return IMPEL_OK;
}
