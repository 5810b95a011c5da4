/* A watch on a file goes silent once an editor has renamed another over it, so it is folders that
 * are watched. Folders get replaced too, so after each change they are looked up afresh. */
#include "loop/sentry.h"

#include "base/arena.h"
#include "base/table.h"
#include "loop/uv_loop.h"

#include <stdatomic.h>
#include <string.h>

/* In milliseconds. One save is several events, and the file is not whole until the last. */
enum { SETTLING_TIME = 100, RETRY_TIME = 1000 };

typedef enum activity { QUIET, STIRRING, SETTLED } activity;

/* Watches the nearest folder that exists on the way to a file. */
typedef struct lookout {
    uv_fs_event_t events;
    uint64_t entry, folder; /* the hashes of the names that it heeds */
} lookout;

typedef struct watched_file {
    char *path;
    lookout named, linked; /* the second follows symbolic links */
} watched_file;

struct sentry {
    arena storage;
    loop *host;
    _Atomic(activity) activity;

    /* The loop's thread's. */
    uv_timer_t timer;
    watched_file *files;
    size_t file_count, open_handles;
    int error;
    const char *unwatched; /* the path that `error` is about */
};

static void on_settled(uv_timer_t *timer);

static void stir(sentry *self)
{
    atomic_store(&self->activity, STIRRING);
    (void)uv_timer_start(&self->timer, on_settled, SETTLING_TIME, 0);
}

/* An event about the folder itself comes under the folder's name. */
static void on_event(uv_fs_event_t *events, const char *name, int kinds, int status)
{
    (void)kinds;
    const lookout *post = CONTAINER_OF(events, lookout, events);
    uint64_t hash = status == 0 && name ? imp_hash_name(name) : post->entry;
    if (hash == post->entry || hash == post->folder) {
        stir(events->data);
    }
}

/* Where the part of a path that ends at `end` begins. */
static size_t start_of_part(const char *path, size_t end)
{
    while (end > 0 && path[end - 1] != '/' && path[end - 1] != '\\') {
        end--;
    }
    return end;
}

/* `end` is the index of the separator after the folder. */
static int watch_folder(lookout *post, char *path, size_t end)
{
    size_t start = start_of_part(path, end);
    post->folder = imp_hash_bytes(path + start, end - start);
    size_t cut = end > 0 ? end : 1;
    char hidden = path[cut];
    path[cut] = '\0';
    int error = uv_fs_event_start(&post->events, on_event, path, 0);
    path[cut] = hidden;
    return error;
}

static int look_out_for(lookout *post, char *path)
{
    for (size_t end = strlen(path);;) {
        size_t start = start_of_part(path, end);
        post->entry = imp_hash_bytes(path + start, end - start);
        if (start == 0) {
            return uv_fs_event_start(&post->events, on_event, ".", 0);
        }
        end = start - 1;
        int error = watch_folder(post, path, end);
        if (error != UV_ENOENT && error != UV_ENOTDIR) {
            return error;
        }
    }
}

static int watch_file(watched_file *file)
{
    (void)uv_fs_event_stop(&file->named.events);
    (void)uv_fs_event_stop(&file->linked.events);
    int error = look_out_for(&file->named, file->path);
    uv_fs_t request;
    if (uv_fs_realpath(file->named.events.loop, &request, file->path, NULL) == 0 && !error) {
        error = look_out_for(&file->linked, request.ptr);
    }
    uv_fs_req_cleanup(&request);
    return error;
}

static void watch_files(sentry *self)
{
    self->error = 0;
    for (size_t i = 0; i < self->file_count; i++) {
        int error = watch_file(&self->files[i]);
        if (error) {
            self->error = error;
            self->unwatched = self->files[i].path;
        }
    }
}

/* For as long as the system refuses a watch, the files are taken to change now and then. */
static void on_settled(uv_timer_t *timer)
{
    sentry *self = timer->data;
    watch_files(self);
    atomic_store(&self->activity, SETTLED);
    if (self->error) {
        (void)uv_timer_start(timer, on_settled, RETRY_TIME, 0);
    }
}

static void on_closed(uv_handle_t *handle)
{
    sentry *self = handle->data;
    if (--self->open_handles == 0) {
        imp_arena_free(&self->storage);
    }
}

static void close_handles(void *context)
{
    sentry *self = context;
    uv_close((uv_handle_t *)&self->timer, on_closed);
    for (size_t i = 0; i < self->file_count; i++) {
        uv_close((uv_handle_t *)&self->files[i].named.events, on_closed);
        uv_close((uv_handle_t *)&self->files[i].linked.events, on_closed);
    }
}

static void open_lookout(sentry *self, lookout *post)
{
    (void)uv_fs_event_init(self->timer.loop, &post->events);
    post->events.data = self;
    self->open_handles++;
}

typedef struct opening {
    sentry *sentry;
    text *problem;
} opening;

static void start_watching(void *context)
{
    const opening *order = context;
    sentry *self = order->sentry;
    (void)uv_timer_init(imp_loop_events(self->host), &self->timer);
    self->timer.data = self;
    self->open_handles++;
    for (size_t i = 0; i < self->file_count; i++) {
        open_lookout(self, &self->files[i].named);
        open_lookout(self, &self->files[i].linked);
    }
    watch_files(self);
    stir(self);
    if (self->error) {
        char reason[96];
        imp_text_printf(order->problem, "cannot watch '%s': %s", self->unwatched,
                        uv_strerror_r(self->error, reason, sizeof reason));
        close_handles(self);
    }
}

static bool keep_paths(sentry *self, const char *paths, size_t size)
{
    for (size_t at = 0; at < size; at += strlen(paths + at) + 1) {
        self->file_count++;
    }
    self->files = ARENA_ARRAY(&self->storage, watched_file, self->file_count);
    for (size_t i = 0; self->files && i < self->file_count; i++, paths += strlen(paths) + 1) {
        self->files[i].path = imp_arena_string(&self->storage, paths);
    }
    return !self->storage.failed;
}

impel_status imp_sentry_create(loop *host, const impel_allocator *allocator, const char *paths,
                               size_t size, text *problem, sentry **out)
{
    sentry *self = imp_arena_create(allocator, sizeof *self, offsetof(sentry, storage));
    if (!self) {
        return IMPEL_NO_MEMORY;
    }
    if (!keep_paths(self, paths, size)) {
        imp_arena_free(&self->storage);
        return IMPEL_NO_MEMORY;
    }
    self->host = host;
    atomic_init(&self->activity, QUIET);
    imp_loop_call(host, start_watching, &(opening){self, problem});
    if (problem->failed || problem->bytes.count > 0) {
        return problem->failed ? IMPEL_NO_MEMORY : IMPEL_IO_ERROR;
    }
    *out = self;
    return IMPEL_OK;
}

/* The loop frees it, once it has closed the last handle. */
void imp_sentry_destroy(sentry *self)
{
    imp_loop_call(self->host, close_handles, self);
}

bool imp_sentry_has_news(sentry *self)
{
    return atomic_load(&self->activity) == SETTLED;
}

bool imp_sentry_take_news(sentry *self)
{
    activity expected = SETTLED;
    return atomic_compare_exchange_strong(&self->activity, &expected, QUIET);
}

bool imp_sentry_is_quiet(sentry *self)
{
    return atomic_load(&self->activity) == QUIET;
}
