#include "api/reload.h"

#include "api/acts.h"
#include "api/profile.h"
#include "api/reasons.h"
#include "api/recording.h"
#include "api/values.h"
#include "api/watching.h"
#include "api/wiring.h"

static bool was_read(const loaded_program *loaded, const char *path)
{
    const path_list *read = &loaded->paths;
    for (size_t at = 0; at < read->size; at += strlen(read->bytes + at) + 1) {
        if (strcmp(read->bytes + at, path) == 0) {
            return true;
        }
    }
    return false;
}

/* What the game gave as text stays as it is. NULL if memory ran out. */
static const impel_source *same_sources(reload *self)
{
    const loaded_program *former = self->former;
    impel_source *sources = ARENA_ARRAY(&self->scratch, impel_source, former->listed_count);
    for (uint32_t i = 0; sources && i < former->listed_count; i++) {
        const source_file *file = &former->program->files[i];
        sources[i] = was_read(former, file->path)
                         ? (impel_source){.path = file->path}
                         : (impel_source){file->path, file->text, file->length};
    }
    return sources;
}

void imp_begin_reload(reload *self, impel_world *world, loaded_program *former,
                      const impel_source *sources, size_t count)
{
    *self = (reload){.world = world,
                     .id = former->id,
                     .former = former,
                     .log = begin_file_log(world),
                     .errors = "",
                     .farewell.allocator = &world->options.allocator};
    imp_arena_init(&self->scratch, &world->options.allocator);
    if (count == 0) {
        sources = same_sources(self);
        count = former->listed_count;
    }
    if (!sources) {
        self->status = imp_out_of_memory(world);
        return;
    }
    self->loaded = imp_prepare_edition(world, sources, count, former, &self->log, &self->status);
    if (self->loaded) {
        self->loaded->id = self->id;
    } else if (self->status == IMPEL_OK && !imp_keep_paths(former, &self->log)) {
        self->status = imp_out_of_memory(world);
    }
}

/* Until the farewell has been delivered, the agents' acts are those of the former program. */
static void take_leave(reload *self)
{
    impel_world *world = self->world;
    imp_deliver_frame(world, &self->farewell);
    for (size_t slot = 0; slot < world->agents.all.count; slot++) {
        const agent_proxy *proxy = agent_of_program(world, slot, self->loaded);
        if (proxy) {
            imp_restart_altered_acts(world, proxy->id);
        }
    }
    for (size_t slot = 0; slot < world->agents.all.count; slot++) {
        agent_proxy *proxy = agent_of_program(world, slot, self->loaded);
        if (proxy) {
            imp_refit_acts(proxy);
        }
    }
    for (uint32_t i = 0; i < self->loaded->program->entity_count; i++) {
        self->loaded->entities[i].former = NULL;
    }
    imp_release_entities(world, self->former);
    imp_retire_program(world, self->former->program);
    self->former = self->loaded = NULL;
}

static impel_status install(reload *self)
{
    impel_world *world = self->world;
    impel_status status = imp_settle_world(world);
    if (status == IMPEL_OK) {
        status = imp_fit_edition(self);
    }
    if (status != IMPEL_OK) {
        return status;
    }
    status = imp_transplant_agents(self);
    if (status != IMPEL_OK) {
        imp_unfit_edition(self);
        return status;
    }
    self->changed = true;
    world->setup_count++;
    imp_adopt_edition(self);
    imp_trace_reload(world, self->loaded, &self->farewell);
    imp_forget_reasons(world);
    imp_retire_profiled_code(world);
    take_leave(self);
    if (!frame_is_empty(&world->output)) {
        imp_deliver(world);
    }
    return world->broken ? imp_out_of_memory(world) : IMPEL_OK;
}

/* The message is kept, since the game's callback may replace the world's. */
void imp_carry_out_reload(reload *self)
{
    if (self->status == IMPEL_OK && self->loaded) {
        self->status = install(self);
    }
    if (self->status != IMPEL_OK) {
        const char *kept = imp_arena_string(&self->scratch, impel_last_error(self->world));
        self->errors = kept ? kept : impel_status_text(self->status);
        self->restarts.count = 0;
    }
}

void imp_note_in_report(reload *self, impel_restart noted)
{
    noted.name = imp_arena_string(&self->scratch, noted.name);
    noted.errors = noted.errors ? imp_arena_string(&self->scratch, noted.errors) : NULL;
    impel_restart *kept = ARENA_NEW(&self->scratch, impel_restart);
    if (kept) {
        *kept = noted;
        (void)VEC_PUSH(&self->scratch.allocator, &self->restarts, kept);
    }
}

void imp_report_reload(const reload *self)
{
    impel_world *world = self->world;
    impel_reload_report report = {.world = world,
                                  .program = UNPACKED(impel_program_id, self->id),
                                  .status = self->status,
                                  .errors = self->errors,
                                  .changed = self->changed,
                                  .restarts = self->restarts.items,
                                  .restart_count = self->restarts.count};
    if (world->on_reload) {
        world->callback_depth++;
        world->on_reload(&report, world->on_reload_user);
        world->callback_depth--;
    }
}

void imp_end_reload(reload *self)
{
    if (self->loaded) {
        imp_program_destroy(self->loaded->program);
    }
    imp_frame_free(&self->farewell);
    imp_text_free(&self->log.paths);
    imp_arena_free(&self->scratch);
}

static impel_status check_request(impel_world *world, const loaded_program *former,
                                  const impel_source *sources, size_t count)
{
    if (world->callback_depth > 0) {
        return imp_fail(world, IMPEL_IN_CALLBACK, "a program cannot be reloaded from a callback");
    }
    if (former->table_states.count > 0) {
        return imp_fail(world, IMPEL_INVALID, "a table that has callbacks cannot be reloaded");
    }
    return sources || count > 0 ? imp_check_sources(world, sources, count) : IMPEL_OK;
}

impel_status impel_reload(impel_world *world, impel_program_id program_id,
                          const impel_source *sources, size_t count)
{
    impel_status status;
    loaded_program *former = imp_require_program(world, program_id, &status);
    if (former) {
        status = check_request(world, former, sources, count);
    }
    if (!former || status != IMPEL_OK) {
        return status;
    }
    reload self;
    imp_begin_reload(&self, world, former, sources, count);
    imp_carry_out_reload(&self);
    if (self.status == IMPEL_OK) {
        imp_follow_program(world, slots_find(&world->programs, self.id));
    }
    imp_report_reload(&self);
    status = self.status == IMPEL_OK ? IMPEL_OK : imp_fail(world, self.status, "%s", self.errors);
    imp_end_reload(&self);
    return status;
}

impel_status impel_on_reload(impel_world *world, impel_reload_callback *callback, void *user)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    world->on_reload = callback;
    world->on_reload_user = user;
    return IMPEL_OK;
}
