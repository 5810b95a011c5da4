/* libuv may reorder the writes that it has queued, so only one is ever in flight. It starts as soon
 * as there are bytes, and takes all that came during the one before. */
#include "loop/spool.h"

#include "base/text.h"
#include "loop/uv_loop.h"

enum { BACKLOG_LIMIT = 64 * 1024 * 1024, LARGEST_WRITE = 1024 * 1024 * 1024 };

struct spool {
    loop *host;
    uv_file file;

    /* The loop's thread's. */
    uv_async_t wake;
    uv_fs_t request;
    text leaving;
    size_t written; /* of `leaving` */

    uv_mutex_t mutex; /* guards the rest */
    uv_cond_t changed;
    text waiting;
    bool is_open, is_writing;
    char problem[96];
};

static void note_problem(spool *self, const char *problem)
{
    if (!self->problem[0]) {
        (void)snprintf(self->problem, sizeof self->problem, "%s", problem);
    }
}

static void give_up(spool *self, int error)
{
    char problem[sizeof self->problem];
    uv_strerror_r(error, problem, sizeof problem);
    uv_mutex_lock(&self->mutex);
    note_problem(self, problem);
    imp_text_clear(&self->waiting);
    self->is_writing = false;
    uv_cond_signal(&self->changed);
    uv_mutex_unlock(&self->mutex);
}

/* False if nothing is waiting. */
static bool take_waiting(spool *self)
{
    text emptied = self->leaving;
    imp_text_clear(&emptied);
    self->written = 0;
    uv_mutex_lock(&self->mutex);
    self->leaving = self->waiting;
    self->waiting = emptied;
    self->is_writing = self->leaving.bytes.count > 0;
    uv_cond_signal(&self->changed);
    uv_mutex_unlock(&self->mutex);
    return self->leaving.bytes.count > 0;
}

static void on_written(uv_fs_t *request);

static void write_more(spool *self)
{
    if (self->written == self->leaving.bytes.count && !take_waiting(self)) {
        return;
    }
    size_t left = self->leaving.bytes.count - self->written;
    uv_buf_t part = uv_buf_init(self->leaving.bytes.items + self->written,
                                left < LARGEST_WRITE ? (unsigned)left : LARGEST_WRITE);
    self->request.data = self;
    int error = uv_fs_write(self->wake.loop, &self->request, self->file, &part, 1, -1, on_written);
    if (error) {
        give_up(self, error);
    }
}

static void on_written(uv_fs_t *request)
{
    spool *self = request->data;
    ssize_t result = request->result;
    uv_fs_req_cleanup(request);
    if (result > 0) {
        self->written += (size_t)result;
        write_more(self);
    } else {
        give_up(self, result < 0 ? (int)result : UV_EIO);
    }
}

/* What is left of a write that failed also keeps another from starting. */
static void on_wake(uv_async_t *wake)
{
    spool *self = wake->data;
    if (self->written == self->leaving.bytes.count) {
        write_more(self);
    }
}

static void open_wake(void *context)
{
    spool *self = context;
    self->is_open = uv_async_init(imp_loop_events(self->host), &self->wake, on_wake) == 0;
    self->wake.data = self;
}

static void on_closed(uv_handle_t *wake)
{
    spool *self = wake->data;
    uv_mutex_lock(&self->mutex);
    self->is_open = false;
    uv_cond_signal(&self->changed);
    uv_mutex_unlock(&self->mutex);
}

static void close_wake(void *context)
{
    spool *self = context;
    uv_close((uv_handle_t *)&self->wake, on_closed);
}

spool *imp_spool_create(loop *host, const impel_allocator *allocator, FILE *file)
{
    spool *self = imp_alloc(allocator, sizeof *self);
    if (self && uv_mutex_init(&self->mutex) == 0) {
        if (uv_cond_init(&self->changed) == 0) {
            self->host = host;
            self->file = fileno(file);
            self->leaving.allocator = self->waiting.allocator = allocator;
            imp_loop_call(host, open_wake, self);
            if (self->is_open) {
                return self;
            }
            uv_cond_destroy(&self->changed);
        }
        uv_mutex_destroy(&self->mutex);
    }
    imp_free(allocator, self, sizeof *self);
    return NULL;
}

void imp_spool_destroy(spool *self)
{
    imp_loop_call(self->host, close_wake, self);
    uv_mutex_lock(&self->mutex);
    while (self->is_open) {
        uv_cond_wait(&self->changed, &self->mutex);
    }
    uv_mutex_unlock(&self->mutex);
    uv_cond_destroy(&self->changed);
    uv_mutex_destroy(&self->mutex);
    imp_text_free(&self->leaving);
    imp_text_free(&self->waiting);
    imp_free(self->waiting.allocator, self, sizeof *self);
}

void imp_spool_write(spool *self, const char *bytes, size_t length)
{
    uv_mutex_lock(&self->mutex);
    if (self->waiting.bytes.count > BACKLOG_LIMIT) {
        note_problem(self, "the disk has fallen more than 64 MB behind");
    }
    if (!self->problem[0]) {
        imp_text_append(&self->waiting, bytes, length);
    }
    if (self->waiting.failed) {
        note_problem(self, "out of memory");
    }
    bool is_idle = !self->is_writing;
    uv_mutex_unlock(&self->mutex);
    if (is_idle) {
        uv_async_send(&self->wake);
    }
}

void imp_spool_drain(spool *self)
{
    uv_mutex_lock(&self->mutex);
    while (self->is_writing || self->waiting.bytes.count > 0) {
        uv_cond_wait(&self->changed, &self->mutex);
    }
    uv_mutex_unlock(&self->mutex);
}

const char *imp_spool_problem(spool *self)
{
    uv_mutex_lock(&self->mutex);
    const char *problem = self->problem[0] ? self->problem : NULL;
    uv_mutex_unlock(&self->mutex);
    return problem;
}
