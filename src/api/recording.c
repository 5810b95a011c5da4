#include "api/recording.h"

#include "loop/spool.h"
#include "trace/recorder.h"

#include <errno.h>
#include <time.h>

/* Inline, lines stay in the buffer for this long, by the clock or in game time. */
#define LONGEST_BUFFERED IMPEL_MS(250)

typedef struct recording {
    recorder recorder;
    FILE *file;
    spool *spool;                      /* NULL in inline mode */
    impel_time flushed_at, flushed_by; /* in game time, and by the clock */
    char problem[96];                  /* why it has stopped; else empty */
    bool has_told;
    char path[];
} recording;

static size_t recording_size(const char *path)
{
    return sizeof(recording) + strlen(path) + 1;
}

static void note_problem(recording *self, const char *problem)
{
    if (problem && !self->problem[0]) {
        (void)snprintf(self->problem, sizeof self->problem, "%s", problem);
    }
}

static impel_time read_clock(void)
{
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    return IMPEL_MS(1000) * now.tv_sec + now.tv_nsec / 1000;
}

/* `tick` is NULL for any other line, which is rare and may be the last for a while. */
static bool flush_if_due(recording *self, const input *tick)
{
    impel_time clock = read_clock();
    if (tick) {
        bool is_fresh = clock >= self->flushed_by && clock - self->flushed_by < LONGEST_BUFFERED;
        if (is_fresh && tick->now - self->flushed_at < LONGEST_BUFFERED) {
            return true;
        }
        self->flushed_at = tick->now;
    }
    self->flushed_by = clock;
    return fflush(self->file) == 0;
}

static void send_line(recording *self, const input *tick)
{
    const text *line = &self->recorder.line;
    if (self->spool) {
        imp_spool_write(self->spool, line->bytes.items, line->bytes.count);
    } else if (fwrite(line->bytes.items, line->bytes.count, 1, self->file) != 1 ||
               !flush_if_due(self, tick)) {
        note_problem(self, strerror(errno));
    }
}

static void write_line(impel_world *world, const trace_entry *what)
{
    recording *self = world->recording;
    if (!self || self->problem[0]) {
        return;
    }
    if (world->core.broken || !imp_record(&self->recorder, what)) {
        note_problem(self, impel_status_text(IMPEL_NO_MEMORY));
    } else {
        send_line(self, what->kind == LINE_TICK ? what->given : NULL);
    }
}

static void write_frame(impel_world *world, line_kind kind, const input *given, size_t output_start)
{
    write_line(world, &(trace_entry){.kind = kind,
                                     .given = given,
                                     .output = &world->output,
                                     .output_start = output_start});
}

void imp_trace_tick(impel_world *world, size_t output_start)
{
    write_frame(world, LINE_TICK, &world->submitted, output_start);
}

void imp_trace_flush(impel_world *world, size_t output_start)
{
    if (!frame_is_empty(&world->pending.changes)) {
        input given = {.now = world->now, .changes = world->pending.changes};
        write_frame(world, LINE_FLUSH, &given, output_start);
    }
}

static traced_program traced(const loaded_program *loaded)
{
    return (traced_program){loaded->id, loaded->program, loaded->file_count, loaded->listed_count};
}

static void write_program(impel_world *world, line_kind kind, const loaded_program *loaded)
{
    traced_program subject = traced(loaded);
    write_line(world, &(trace_entry){.kind = kind, .programs = &subject, .program_count = 1});
}

void imp_trace_load(impel_world *world, const loaded_program *loaded)
{
    write_program(world, LINE_LOAD, loaded);
}

void imp_trace_unload(impel_world *world, const loaded_program *unloaded)
{
    write_program(world, LINE_UNLOAD, unloaded);
}

void imp_trace_restore(impel_world *world, bool is_rollback)
{
    if (world->recording) {
        note_problem(world->recording, is_rollback ? "the game rolled back" : "the game restored");
    }
}

void imp_trace_reload(impel_world *world, const loaded_program *former,
                      const loaded_program *loaded, const frame *farewell)
{
    (void)former;
    (void)loaded;
    (void)farewell;
    if (world->recording) {
        note_problem(world->recording, "the game reloaded a program");
    }
}

void imp_retire_program(impel_world *world, program *retired)
{
    (void)world;
    imp_program_destroy(retired);
}

/* Makes the recorder's line the header. False if memory ran out. */
static bool record_header(impel_world *world, recording *self)
{
    VEC(traced_program) programs = {0};
    bool fits = true;
    for (size_t slot = 0; fits && slot < world->programs.all.count; slot++) {
        const loaded_program *loaded = world->programs.all.items[slot].item;
        fits = !loaded || VEC_PUSH(&world->pool.allocator, &programs, traced(loaded));
    }
    fits = fits && imp_record(&self->recorder, &(trace_entry){.kind = LINE_HEADER,
                                                              .options = &world->options,
                                                              .programs = programs.items,
                                                              .program_count = programs.count});
    VEC_FREE(&world->pool.allocator, &programs);
    return fits;
}

static void close_file(recording *self)
{
    if (self->spool) {
        imp_spool_drain(self->spool);
        note_problem(self, imp_spool_problem(self->spool));
        imp_spool_destroy(self->spool);
        self->spool = NULL;
    }
    if (self->file && fclose(self->file) != 0) {
        note_problem(self, strerror(errno));
    }
    self->file = NULL;
}

static void free_recording(impel_world *world, recording *self)
{
    close_file(self);
    imp_recorder_free(&self->recorder);
    pool_give(&world->pool, self, recording_size(self->path));
}

static impel_status open_file(impel_world *world, recording *self)
{
    if (!record_header(world, self)) {
        return imp_out_of_memory(world);
    }
    self->file = fopen(self->path, "wb");
    if (!self->file) {
        return imp_fail(world, IMPEL_IO_ERROR, "cannot create the trace '%s': %s", self->path,
                        strerror(errno));
    }
    if (world->loop) {
        self->spool = imp_spool_create(world->loop, &world->options.allocator, self->file);
    }
    return !world->loop || self->spool ? IMPEL_OK : imp_out_of_memory(world);
}

impel_status impel_record(impel_world *world, const char *path)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    if (!path) {
        return imp_fail(world, IMPEL_INVALID, "the path of the trace is NULL");
    }
    if (world->recording) {
        return imp_fail(world, IMPEL_IN_USE, "the world is recording already");
    }
    if (world->tick_count > 0 || world->has_flushed || world->closing) {
        return imp_fail(world, IMPEL_IN_USE, "a recording must start before %s",
                        world->tick_count > 0 || world->closing ? "the world's first tick"
                                                                : "a program is unloaded");
    }
    recording *self = imp_alloc(&world->pool.allocator, recording_size(path));
    if (!self) {
        return imp_out_of_memory(world);
    }
    memcpy(self->path, path, strlen(path) + 1);
    imp_recorder_init(&self->recorder, &world->options.allocator, &world->catalog);
    impel_status status = open_file(world, self);
    if (status != IMPEL_OK) {
        free_recording(world, self);
        return status;
    }
    world->recording = self;
    send_line(self, NULL);
    return IMPEL_OK;
}

/* The callback may stop the recording, so nothing of that is used once it is called. */
void imp_check_recording(impel_world *world)
{
    recording *self = world->recording;
    if (self && self->spool) {
        note_problem(self, imp_spool_problem(self->spool));
    }
    if (!self || !self->problem[0] || self->has_told) {
        return;
    }
    self->has_told = true;
    text words = {.allocator = &world->pool.allocator};
    imp_text_printf(&words, "%s: note: the recording has stopped: %s", self->path, self->problem);
    const char *shown = words.failed ? "note: the recording has stopped" : imp_text_string(&words);
    imp_show_message(world, &(impel_message){.kind = IMPEL_NOTICE, .text = shown, .file = ""});
    imp_text_free(&words);
}

static void finish_file(impel_world *world)
{
    wait_for_loop(world);
    if (world->recording->file) {
        write_line(world, &(trace_entry){.kind = LINE_END});
        close_file(world->recording);
    }
}

impel_status impel_record_stop(impel_world *world)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    recording *self = world->recording;
    if (!self) {
        return imp_fail(world, IMPEL_INVALID, "the world is not recording");
    }
    finish_file(world);
    impel_status status = IMPEL_OK;
    if (self->problem[0]) {
        status = imp_fail(world, IMPEL_IO_ERROR, "the trace '%s' is not whole: %s", self->path,
                          self->problem);
    }
    world->recording = NULL;
    free_recording(world, self);
    return status;
}

void imp_end_recording(impel_world *world)
{
    if (world->recording) {
        finish_file(world);
        imp_check_recording(world);
    }
    if (world->recording) {
        (void)impel_record_stop(world);
    }
}
