#include "loop/uv_loop.h"

struct loop {
    const impel_allocator *allocator;
    void (*job)(void *context);
    void *context;

    uv_loop_t events;
    uv_async_t wake;
    uv_thread_t thread;

    /* uv_async_send promises no memory ordering, so the state that it announces has a mutex. */
    uv_mutex_t mutex;
    uv_cond_t rested;
    bool busy, stopping;
};

static void on_wake(uv_async_t *wake)
{
    loop *self = wake->data;
    uv_mutex_lock(&self->mutex);
    bool busy = self->busy;
    bool stopping = self->stopping;
    uv_mutex_unlock(&self->mutex);

    if (busy) {
        self->job(self->context);
        uv_mutex_lock(&self->mutex);
        self->busy = false;
        uv_cond_signal(&self->rested);
        uv_mutex_unlock(&self->mutex);
    } else if (stopping) {
        uv_stop(&self->events);
    }
}

static void run_thread(void *argument)
{
    loop *self = argument;
    uv_run(&self->events, UV_RUN_DEFAULT);
}

/* A handle is closed only once the loop has run again. */
static void close_wake(loop *self)
{
    uv_close((uv_handle_t *)&self->wake, NULL);
    uv_run(&self->events, UV_RUN_DEFAULT);
}

static bool start_thread(loop *self)
{
    if (uv_loop_init(&self->events) != 0) {
        return false;
    }
    if (uv_async_init(&self->events, &self->wake, on_wake) == 0) {
        self->wake.data = self;
        if (uv_thread_create(&self->thread, run_thread, self) == 0) {
            return true;
        }
        close_wake(self);
    }
    uv_loop_close(&self->events);
    return false;
}

static bool start(loop *self)
{
    if (uv_mutex_init(&self->mutex) != 0) {
        return false;
    }
    if (uv_cond_init(&self->rested) == 0) {
        if (start_thread(self)) {
            return true;
        }
        uv_cond_destroy(&self->rested);
    }
    uv_mutex_destroy(&self->mutex);
    return false;
}

bool imp_loop_is_available(void)
{
    return true;
}

impel_status imp_loop_create(const impel_allocator *allocator, void (*job)(void *context),
                             void *context, loop **out)
{
    loop *self = imp_alloc(allocator, sizeof *self);
    if (!self) {
        return IMPEL_NO_MEMORY;
    }
    *self = (loop){.allocator = allocator, .job = job, .context = context};
    if (!start(self)) {
        imp_free(allocator, self, sizeof *self);
        return IMPEL_UNSUPPORTED;
    }
    *out = self;
    return IMPEL_OK;
}

static void announce(loop *self, bool *flag)
{
    uv_mutex_lock(&self->mutex);
    *flag = true;
    uv_mutex_unlock(&self->mutex);
    uv_async_send(&self->wake);
}

void imp_loop_destroy(loop *self)
{
    imp_loop_wait(self);
    announce(self, &self->stopping);
    uv_thread_join(&self->thread);
    close_wake(self);
    uv_loop_close(&self->events);
    uv_cond_destroy(&self->rested);
    uv_mutex_destroy(&self->mutex);
    imp_free(self->allocator, self, sizeof *self);
}

void imp_loop_start(loop *self)
{
    announce(self, &self->busy);
}

bool imp_loop_is_current(const loop *self)
{
    uv_thread_t caller = uv_thread_self();
    return uv_thread_equal(&caller, &self->thread);
}

bool imp_loop_is_busy(loop *self)
{
    uv_mutex_lock(&self->mutex);
    bool busy = self->busy;
    uv_mutex_unlock(&self->mutex);
    return busy;
}

void imp_loop_wait(loop *self)
{
    uv_mutex_lock(&self->mutex);
    while (self->busy) {
        uv_cond_wait(&self->rested, &self->mutex);
    }
    uv_mutex_unlock(&self->mutex);
}

uv_loop_t *imp_loop_events(loop *self)
{
    return &self->events;
}

void imp_loop_call(loop *self, void (*job)(void *context), void *context)
{
    imp_loop_wait(self);
    void (*usual_job)(void *context) = self->job;
    void *usual_context = self->context;
    self->job = job;
    self->context = context;
    imp_loop_start(self);
    imp_loop_wait(self);
    self->job = usual_job;
    self->context = usual_context;
}
