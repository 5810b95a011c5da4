/* The recorder that writes each line to a file as it comes. */
#include "api/recorders.h"

#include "base/system.h"
#include "loop/spool.h"
#include "trace/recorder.h"

#include <errno.h>

/* Inline, lines stay in the buffer for this long, by the clock or in game time. */
#define LONGEST_BUFFERED IMPEL_MS(250)

struct trace_file {
    recorder recorder;
    FILE *file;
    spool *spool;                      /* NULL in inline mode */
    impel_time flushed_at, flushed_by; /* in game time, and by the clock */
    char problem[256];                 /* why it has stopped; else empty */
    bool has_told;
    char path[];
};

static size_t size_with_path(const char *path)
{
    return sizeof(trace_file) + strlen(path) + 1;
}

bool imp_file_has_stopped(const trace_file *self)
{
    return self->problem[0] != '\0';
}

void imp_file_stop(trace_file *self, const char *problem)
{
    if (problem && !imp_file_has_stopped(self)) {
        (void)snprintf(self->problem, sizeof self->problem, "%s", problem);
    }
}

static bool is_recent(impel_time then, impel_time now)
{
    return now >= then && now - then < LONGEST_BUFFERED;
}

/* Any line but a tick is rare, and may be the last for a while. */
static bool flush_if_due(trace_file *self, const trace_entry *what)
{
    impel_time clock = imp_wall_time();
    if (what->kind == LINE_TICK) {
        if (is_recent(self->flushed_by, clock) && is_recent(self->flushed_at, what->now)) {
            return true;
        }
        self->flushed_at = what->now;
    }
    self->flushed_by = clock;
    return fflush(self->file) == 0;
}

static void send_line(trace_file *self, const trace_entry *what)
{
    const text *line = &self->recorder.line;
    if (self->spool) {
        imp_spool_write(self->spool, line->bytes.items, line->bytes.count);
    } else if (fwrite(line->bytes.items, line->bytes.count, 1, self->file) != 1 ||
               !flush_if_due(self, what)) {
        imp_file_stop(self, strerror(errno));
    }
}

void imp_file_take(trace_file *self, const trace_entry *what)
{
    if (imp_file_has_stopped(self)) {
        return;
    }
    if (imp_record(&self->recorder, what)) {
        send_line(self, what);
    } else {
        imp_file_stop(self, impel_status_text(IMPEL_NO_MEMORY));
    }
}

static void close_file(trace_file *self)
{
    if (self->spool) {
        imp_spool_drain(self->spool);
        imp_file_stop(self, imp_spool_problem(self->spool));
        imp_spool_destroy(self->spool);
        self->spool = NULL;
    }
    if (self->file && fclose(self->file) != 0) {
        imp_file_stop(self, strerror(errno));
    }
    self->file = NULL;
}

static void free_file(impel_world *world)
{
    trace_file *self = world->recording->file;
    if (self) {
        close_file(self);
        imp_recorder_free(&self->recorder);
        imp_free(&world->options.allocator, self, size_with_path(self->path));
    }
    world->recording->file = NULL;
    imp_close_recording(world);
}

/* The file is created last, so that no other failure costs the one that was there. */
static impel_status open_file(impel_world *world, trace_file *self, const checkpoint *start)
{
    if (start->status == IMPEL_INVALID) {
        return imp_fail(world, IMPEL_INVALID, "a recording cannot start now: %s",
                        imp_checkpoint_problem(start));
    }
    if (start->status != IMPEL_OK || !imp_record(&self->recorder, &start->entry)) {
        return imp_out_of_memory(world);
    }
    self->file = imp_open_file(self->path, FILE_WRITE);
    if (!self->file) {
        return imp_fail(world, IMPEL_IO_ERROR, "cannot create the trace '%s': %s", self->path,
                        strerror(errno));
    }
    if (world->loop) {
        self->spool = imp_spool_create(world->loop, &world->options.allocator, self->file);
        if (!self->spool) {
            return imp_out_of_memory(world);
        }
    }
    send_line(self, &start->entry);
    return IMPEL_OK;
}

static impel_status start_file(impel_world *world, const char *path)
{
    trace_file *self = imp_alloc(&world->options.allocator, size_with_path(path));
    if (!self) {
        return imp_out_of_memory(world);
    }
    world->recording->file = self;
    memcpy(self->path, path, strlen(path) + 1);
    imp_recorder_init(&self->recorder, &world->options, &world->catalog);
    checkpoint start;
    imp_take_checkpoint(world, &start, CAUSE_START, &world->pending.changes);
    impel_status status = open_file(world, self, &start);
    imp_free_checkpoint(world, &start);
    return status;
}

impel_status impel_record_start(impel_world *world, const char *path)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    if (!path) {
        return imp_fail(world, IMPEL_INVALID, "the path of the trace is NULL");
    }
    if (world->recording && world->recording->file) {
        return imp_fail(world, IMPEL_IN_USE, "the world is recording already");
    }
    impel_status status = imp_open_recording(world);
    if (status == IMPEL_OK && (status = start_file(world, path)) != IMPEL_OK) {
        free_file(world);
    }
    return status;
}

void imp_check_file(impel_world *world)
{
    trace_file *self = world->recording->file;
    if (self->spool) {
        imp_file_stop(self, imp_spool_problem(self->spool));
    }
    if (imp_file_has_stopped(self) && !self->has_told) {
        self->has_told = true;
        imp_tell_of_recording(world, "%s: note: the recording has stopped: %s", self->path,
                              self->problem);
    }
}

static void finish_file(impel_world *world)
{
    trace_file *self = world->recording->file;
    wait_for_loop(world);
    if (world->core.broken) {
        imp_file_stop(self, impel_status_text(IMPEL_NO_MEMORY));
    }
    if (self->file) {
        imp_file_take(self, &(trace_entry){.kind = LINE_END});
        close_file(self);
    }
}

impel_status impel_record_stop(impel_world *world)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    const trace_file *self = world->recording ? world->recording->file : NULL;
    if (!self) {
        return imp_fail(world, IMPEL_INVALID, "the world is not recording");
    }
    finish_file(world);
    impel_status status = IMPEL_OK;
    if (imp_file_has_stopped(self)) {
        status = imp_fail(world, IMPEL_IO_ERROR, "the trace '%s' is not whole: %s", self->path,
                          self->problem);
    }
    free_file(world);
    return status;
}

/* The callback that hears of a problem may stop the recording itself. */
void imp_end_file(impel_world *world)
{
    finish_file(world);
    imp_check_file(world);
    if (world->recording && world->recording->file) {
        free_file(world);
    }
}
