#include "api/recording.h"

#include "api/patches.h"
#include "api/recorders.h"
#include "api/saving.h"

static void take_census(impel_world *world)
{
    frame patches = {.allocator = &world->options.allocator};
    bool fits = true;
    for (uint32_t row = 0; fits && row < world->patches.capacity; row++) {
        const applied_patch *each = world->patches.rows[row].item;
        fits = !each || imp_write_patch(&patches, IN_PATCH, each);
    }
    census *taken = &world->recording->census;
    imp_census_take(taken, part_from(&patches, 0), part_from(&world->pending.changes, 0));
    taken->failed = taken->failed || !fits;
    imp_frame_free(&patches);
}

impel_status imp_open_recording(impel_world *world)
{
    if (world->closing) {
        return imp_fail(world, IMPEL_IN_USE,
                        "a recording cannot start while the world's agents are being destroyed");
    }
    wait_for_loop(world);
    if (!world->recording) {
        world->recording = imp_alloc(&world->options.allocator, sizeof(recording));
        if (!world->recording) {
            return imp_out_of_memory(world);
        }
        imp_census_init(&world->recording->census, &world->core, &world->options.allocator);
    }
    take_census(world);
    return IMPEL_OK;
}

void imp_close_recording(impel_world *world)
{
    recording *self = world->recording;
    if (self && !self->file && !self->flight && !self->on_reload) {
        imp_census_free(&self->census);
        imp_free(&world->options.allocator, self, sizeof *self);
        world->recording = NULL;
    }
}

/* Checkpoints. */

static traced_program traced(const loaded_program *loaded)
{
    return (traced_program){loaded->id, loaded->program, loaded->file_count, loaded->listed_count};
}

static bool list_programs(impel_world *world, checkpoint *out)
{
    bool fits = true;
    for (size_t slot = 0; fits && slot < world->programs.all.count; slot++) {
        const loaded_program *loaded = world->programs.all.items[slot].item;
        fits = !loaded || VEC_PUSH(&world->options.allocator, &out->programs, traced(loaded));
    }
    return fits;
}

static impel_status save_agents(impel_world *world, checkpoint *out, const frame *pending)
{
    const census *counted = &world->recording->census;
    frame patches = {.allocator = &world->options.allocator};
    bool fits = imp_roll_bindings(&out->roll, &world->core,
                                  pending ? part_from(pending, 0) : (payload){0}) &&
                imp_roll_memories(&out->roll, &world->core) &&
                imp_census_roll(counted, &out->roll) &&
                imp_roll_errands(&out->roll, &world->core) && imp_census_patches(counted, &patches);
    impel_status status =
        fits ? imp_save_as_heard(world, &patches, &out->save, &out->problem) : IMPEL_NO_MEMORY;
    imp_frame_free(&patches);
    const text *saved = &out->save.bytes;
    if (status == IMPEL_OK) {
        out->entry.parts[PART_ROLL] = part_from(&out->roll, 0);
        out->entry.parts[PART_SAVE] =
            (payload){saved->bytes.items, saved->bytes.items + saved->bytes.count};
    }
    return status;
}

void imp_take_checkpoint(impel_world *world, checkpoint *out, restore_cause cause,
                         const frame *pending)
{
    const impel_allocator *allocator = &world->options.allocator;
    *out = (checkpoint){.entry = {.kind = LINE_RESTORE, .cause = cause},
                        .problem.allocator = allocator,
                        .roll.allocator = allocator};
    imp_document_begin(&out->save, allocator);
    if (world->core.broken || !list_programs(world, out)) {
        out->status = IMPEL_NO_MEMORY;
    } else if (world->core.has_begun || world->has_flushed) {
        out->status = save_agents(world, out, pending);
    }
    out->entry.programs = out->programs.items;
    out->entry.program_count = out->programs.count;
}

void imp_free_checkpoint(impel_world *world, checkpoint *freed)
{
    VEC_FREE(&world->options.allocator, &freed->programs);
    imp_text_free(&freed->problem);
    imp_frame_free(&freed->roll);
    imp_document_free(&freed->save);
}

const char *imp_checkpoint_problem(const checkpoint *failed)
{
    return failed->status == IMPEL_INVALID ? imp_text_string(&failed->problem)
                                           : impel_status_text(failed->status);
}

/* Entries. */

/* `what` is NULL if memory ran out. */
static void pass_on(impel_world *world, const trace_entry *what)
{
    const recording *self = world->recording;
    bool is_sound = what && !world->core.broken;
    if (self->file && is_sound) {
        imp_file_take(self->file, what);
    } else if (self->file) {
        imp_file_stop(self->file, impel_status_text(IMPEL_NO_MEMORY));
    }
    if (self->flight && is_sound) {
        imp_flight_take(self->flight, what);
    } else if (self->flight && !world->core.broken) {
        imp_flight_lose_track(self->flight);
    }
}

static void trace_frame(impel_world *world, line_kind kind, const input *given, size_t output_start)
{
    trace_entry what = {.kind = kind,
                        .tick = given->tick,
                        .now = given->now,
                        .parts = {[PART_CHANGES] = part_from(&given->changes, 0),
                                  [PART_REPORTS] = part_from(&given->reports, 0),
                                  [PART_OUTPUT] = part_from(&world->output, output_start)}};
    imp_census_follow(&world->recording->census, what.parts[PART_CHANGES]);
    pass_on(world, &what);
}

void imp_trace_tick(impel_world *world, size_t output_start)
{
    if (world->recording) {
        trace_frame(world, LINE_TICK, &world->submitted, output_start);
    }
}

void imp_trace_flush(impel_world *world, size_t output_start)
{
    if (world->recording && !frame_is_empty(&world->pending.changes)) {
        input given = {.now = world->now, .changes = world->pending.changes};
        trace_frame(world, LINE_FLUSH, &given, output_start);
    }
}

static void trace_program(impel_world *world, line_kind kind, const loaded_program *loaded)
{
    traced_program subject = traced(loaded);
    if (world->recording) {
        pass_on(world, &(trace_entry){.kind = kind, .programs = &subject, .program_count = 1});
    }
}

void imp_trace_load(impel_world *world, const loaded_program *loaded)
{
    trace_program(world, LINE_LOAD, loaded);
}

void imp_trace_unload(impel_world *world, const loaded_program *unloaded)
{
    trace_program(world, LINE_UNLOAD, unloaded);
}

void imp_trace_restore(impel_world *world, bool is_rollback)
{
    world->has_flushed = true;
    if (!world->recording) {
        return;
    }
    take_census(world);
    const recording *self = world->recording;
    bool file_wants = self->file && !imp_file_has_stopped(self->file);
    if (!file_wants && !(self->flight && imp_flight_wants_checkpoint(self->flight))) {
        if (self->flight) {
            imp_flight_jump(self->flight, NULL);
        }
        return;
    }
    checkpoint taken;
    imp_take_checkpoint(world, &taken, is_rollback ? CAUSE_ROLLBACK : CAUSE_SAVE,
                        &world->pending.changes);
    if (file_wants && taken.status == IMPEL_OK) {
        imp_file_take(self->file, &taken.entry);
    } else if (file_wants) {
        imp_file_stop(self->file, imp_checkpoint_problem(&taken));
    }
    if (self->flight) {
        imp_flight_jump(self->flight, &taken);
    }
    imp_free_checkpoint(world, &taken);
}

void imp_trace_reload(impel_world *world, const loaded_program *loaded, const frame *farewell)
{
    const recording *self = world->recording;
    if (!self) {
        return;
    }
    if (self->on_reload) {
        self->on_reload(self->on_reload_user, farewell);
    }
    take_census(world); /* a patch may have been left off */
    frame roll = {.allocator = &world->options.allocator};
    bool fits = imp_roll_bindings(&roll, &world->core, part_from(&world->pending.changes, 0)) &&
                imp_roll_errands(&roll, &world->core);
    traced_program subject = traced(loaded);
    trace_entry what = {.kind = LINE_RELOAD,
                        .programs = &subject,
                        .program_count = 1,
                        .parts = {[PART_FAREWELL] = part_from(farewell, 0),
                                  [PART_OUTPUT] = part_from(&world->output, 0),
                                  [PART_ROLL] = part_from(&roll, 0)}};
    pass_on(world, fits ? &what : NULL);
    imp_frame_free(&roll);
}

void imp_retire_program(impel_world *world, program *retired)
{
    if (world->recording) {
        take_census(world); /* its entities' patches have gone with it */
    }
    if (world->recording && world->recording->flight) {
        imp_flight_retire(world->recording->flight, retired);
    } else {
        imp_program_destroy(retired);
    }
}

/* Telling the game. */

void imp_tell_of_recording(impel_world *world, const char *format, ...)
{
    text words = {.allocator = &world->options.allocator};
    va_list arguments;
    va_start(arguments, format);
    imp_text_vprintf(&words, format, arguments);
    va_end(arguments);
    const char *shown =
        words.failed ? "note: the recording has stopped or is not whole" : imp_text_string(&words);
    imp_show_message(world,
                     &(impel_message){.kind = IMPEL_MESSAGE_NOTICE, .text = shown, .file = ""});
    imp_text_free(&words);
}

void imp_check_recording(impel_world *world)
{
    if (world->recording && world->recording->census.failed) {
        take_census(world);
    }
    if (world->recording && world->recording->file) {
        imp_check_file(world);
    }
    if (world->recording && world->recording->flight) {
        imp_check_flight(world);
    }
}

void imp_end_recording(impel_world *world)
{
    if (world->recording && world->recording->file) {
        imp_end_file(world);
    }
    if (world->recording && world->recording->flight) {
        imp_end_flight(world);
    }
}
