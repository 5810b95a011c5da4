#include "api/watching.h"

#include "api/reload.h"
#include "api/values.h"
#include "loop/sentry.h"

#include <stdio.h>

typedef struct program_watch {
    sentry *sentry;
    uint64_t paths_hash; /* of those that it watches */
    /* The game has heard of these, and need not again. */
    impel_status last_status;
    uint64_t last_digest;
} program_watch;

static void do_nothing(void *context)
{
    (void)context;
}

/* An inline world gets a loop for the purpose. */
static impel_status find_loop(impel_world *world, loop **out)
{
    impel_status status = IMPEL_OK;
    if (!world->loop && !world->watch_loop) {
        status = imp_loop_create(&world->options.allocator, do_nothing, NULL, &world->watch_loop);
    }
    *out = world->loop ? world->loop : world->watch_loop;
    return status;
}

/* If this fails, it watches what it did before. */
static impel_status aim(impel_world *world, program_watch *self, path_list paths)
{
    uint64_t hash = imp_hash_bytes(paths.bytes, paths.size);
    if (self->sentry && self->paths_hash == hash) {
        return IMPEL_OK;
    }
    loop *host;
    sentry *made = NULL;
    text problem = {.allocator = &world->options.allocator};
    impel_status status = find_loop(world, &host);
    if (status == IMPEL_OK) {
        status = imp_sentry_create(host, &world->options.allocator, paths.bytes, paths.size,
                                   &problem, &made);
    }
    if (status == IMPEL_OK) {
        if (self->sentry) {
            imp_sentry_destroy(self->sentry);
        }
        self->sentry = made;
        self->paths_hash = hash;
    } else if (status == IMPEL_NO_MEMORY) {
        imp_out_of_memory(world);
    } else {
        imp_fail(world, status, "%s",
                 status == IMPEL_IO_ERROR ? imp_text_string(&problem)
                                          : "cannot start a thread to watch files");
    }
    imp_text_free(&problem);
    return status;
}

void imp_stop_watching(impel_world *world, loaded_program *loaded)
{
    if (loaded->watch) {
        imp_sentry_destroy(loaded->watch->sentry);
        imp_free(&world->options.allocator, loaded->watch, sizeof *loaded->watch);
        loaded->watch = NULL;
        world->watch_count--;
    }
}

impel_status impel_watch(impel_world *world, impel_program_id program_id, bool watch)
{
    impel_status status;
    loaded_program *loaded = imp_require_program(world, program_id, &status);
    if (loaded && !watch) {
        imp_stop_watching(world, loaded);
    }
    if (!loaded || !watch || loaded->watch) {
        return status;
    }
    if (!imp_loop_is_available()) {
        return imp_fail(world, IMPEL_UNSUPPORTED,
                        "this build has no libuv, so it cannot watch files; call impel_reload");
    }
    if (loaded->paths.size == 0) {
        return imp_fail(world, IMPEL_INVALID,
                        "the program was given as text, so it has no files to watch");
    }
    program_watch *self = imp_alloc(&world->options.allocator, sizeof *self);
    status = self ? aim(world, self, loaded->paths) : imp_out_of_memory(world);
    if (status != IMPEL_OK) {
        imp_free(&world->options.allocator, self, sizeof *self);
        return status;
    }
    loaded->watch = self;
    world->watch_count++;
    return IMPEL_OK;
}

static void show_notice(impel_world *world, const char *words)
{
    imp_show_message(world,
                     &(impel_message){.kind = IMPEL_MESSAGE_NOTICE, .text = words, .file = ""});
}

static void follow(impel_world *world, program_watch *self, path_list paths)
{
    if (aim(world, self, paths) != IMPEL_OK) {
        char words[512];
        (void)snprintf(words, sizeof words, "note: an edit may go unnoticed: %s",
                       impel_last_error(world));
        show_notice(world, words);
    }
}

void imp_follow_program(impel_world *world, const loaded_program *loaded)
{
    if (loaded->watch) {
        loaded->watch->last_status = IMPEL_OK;
        follow(world, loaded->watch, loaded->paths);
    }
}

/* An empty file may well compile, but is more likely to be about to be written. */
static void refuse_emptied(reload *attempt)
{
    const program *edited = attempt->loaded->program;
    const program *running = attempt->former->program;
    for (uint32_t i = 0; i < edited->file_count; i++) {
        for (uint32_t j = 0; edited->files[i].length == 0 && j < attempt->former->file_count; j++) {
            if (running->files[j].length > 0 &&
                strcmp(running->files[j].path, edited->files[i].path) == 0) {
                attempt->status =
                    imp_fail(attempt->world, IMPEL_BAD_PROGRAM,
                             "%s:1:1: error: this file has become empty", edited->files[i].path);
            }
        }
    }
}

static bool is_news(const program_watch *self, const reload *attempt)
{
    if (attempt->status == IMPEL_OK) {
        return attempt->changed || self->last_status != IMPEL_OK;
    }
    return attempt->status != self->last_status || attempt->log.digest != self->last_digest;
}

/* Any callback may stop the watching, so after each the watch is looked up again. */
static program_watch *watch_of(const reload *attempt)
{
    return ((const loaded_program *)slots_find(&attempt->world->programs, attempt->id))->watch;
}

static void conclude(reload *attempt)
{
    program_watch *self = watch_of(attempt);
    bool is_heard = !self || is_news(self, attempt);
    if (self) {
        self->last_status = attempt->status;
        self->last_digest = attempt->log.digest;
    }
    /* Even if they have errors, it is in the files just read that those will be mended. */
    if (self && attempt->status != IMPEL_NO_MEMORY) {
        follow(attempt->world, self, paths_in(&attempt->log));
    }
    if (is_heard && attempt->world->on_reload) {
        imp_report_reload(attempt);
    } else if (is_heard && attempt->status != IMPEL_OK) {
        show_notice(attempt->world, attempt->errors);
    }
}

static void reload_edited(impel_world *world, loaded_program *edited)
{
    reload attempt;
    imp_begin_reload(&attempt, world, edited, NULL, 0);
    /* What was read during another write may be half of it, and there is more news to come. */
    if (edited->watch && imp_sentry_is_quiet(edited->watch->sentry)) {
        if (attempt.loaded) {
            refuse_emptied(&attempt);
        }
        imp_carry_out_reload(&attempt);
        conclude(&attempt);
    }
    imp_end_reload(&attempt);
}

static loaded_program *watched_in(const impel_world *world, size_t slot)
{
    loaded_program *loaded = world->programs.all.items[slot].item;
    return loaded && loaded->watch ? loaded : NULL;
}

bool imp_has_edits(const impel_world *world)
{
    for (size_t slot = 0; world->watch_count > 0 && slot < world->programs.all.count; slot++) {
        const loaded_program *loaded = watched_in(world, slot);
        if (loaded && imp_sentry_has_news(loaded->watch->sentry)) {
            return true;
        }
    }
    return false;
}

void imp_reload_edited(impel_world *world)
{
    for (size_t slot = 0; world->watch_count > 0 && slot < world->programs.all.count; slot++) {
        loaded_program *loaded = watched_in(world, slot);
        if (loaded && imp_sentry_take_news(loaded->watch->sentry)) {
            reload_edited(world, loaded);
        }
    }
}

impel_status impel_reload_watched(impel_world *world)
{
    impel_status status = imp_check_not_in_callback(world, "impel_reload_watched");
    if (status == IMPEL_OK) {
        imp_reload_edited(world);
    }
    return status;
}

void imp_end_watching(impel_world *world)
{
    for (size_t slot = 0; slot < world->programs.all.count; slot++) {
        if (watched_in(world, slot)) {
            imp_stop_watching(world, watched_in(world, slot));
        }
    }
    if (world->watch_loop) {
        imp_loop_destroy(world->watch_loop);
    }
}
