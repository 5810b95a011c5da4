#include "api/programs.h"

#include "api/compiling.h"
#include "api/layouts.h"
#include "api/patches.h"
#include "api/profile.h"
#include "api/recording.h"
#include "api/values.h"
#include "api/watching.h"

void imp_locate_error(text *error, const loaded_program *source, location where)
{
    imp_text_printf(error, "%s%s:%u:%u: error: ", error->bytes.count ? "\n" : "",
                    source->program->files[where.file].path, (unsigned)where.line,
                    (unsigned)where.column);
}

static bool open_logged(const char *path, const char **bytes, size_t *size, void *user)
{
    file_log *log = user;
    imp_text_append(&log->paths, path, strlen(path) + 1);
    bool exists = log->files->open(path, bytes, size, log->files->user);
    log->digest = imp_hash_number(log->digest + imp_hash_name(path)) +
                  (exists ? imp_hash_bytes(*bytes, *size) : 0);
    return exists;
}

static void close_logged(const char *bytes, size_t size, void *user)
{
    const file_log *log = user;
    if (log->files->close) {
        log->files->close(bytes, size, log->files->user);
    }
}

static bool has_same_files(const loaded_program *former, const program *compiled)
{
    bool is_same = former->file_count == compiled->file_count &&
                   former->listed_count == compiled->listed_file_count;
    for (uint32_t i = 0; is_same && i < compiled->file_count; i++) {
        const source_file *before = &former->program->files[i];
        const source_file *after = &compiled->files[i];
        is_same = strcmp(before->path, after->path) == 0 && before->length == after->length &&
                  memcmp(before->text, after->text, after->length) == 0;
    }
    return is_same;
}

static impel_status compile(impel_world *world, const impel_source *sources, size_t count,
                            const loaded_program *former, file_log *log, program **out)
{
    compilation compiler;
    imp_begin_compiling(&compiler, world, sources, count);
    compiler.request.files = &(impel_file_hook){open_logged, close_logged, log};
    world->callback_depth++; /* the file hook is one */
    impel_status status = imp_compile(&compiler.request, out);
    world->callback_depth--;
    if (status == IMPEL_OK && former && has_same_files(former, *out)) {
        imp_program_destroy(*out);
        *out = NULL;
        frame_clear(&compiler.warnings);
    }
    return imp_end_compiling(&compiler, status);
}

/* What the world keeps about a program lies in the program's own arena. */
static loaded_program *describe(program *compiled)
{
    arena *storage = &compiled->arena;
    loaded_program *loaded = ARENA_NEW(storage, loaded_program);
    wme_type **types = ARENA_ARRAY(storage, wme_type *, compiled->type_count);
    const wme_type **first_types = ARENA_ARRAY(storage, const wme_type *, compiled->type_count);
    loaded_entity *entities = ARENA_ARRAY(storage, loaded_entity, compiled->entity_count);
    if (!loaded || !types || !entities) {
        return NULL;
    }
    *loaded = (loaded_program){.program = compiled,
                               .file_count = compiled->file_count,
                               .listed_count = compiled->listed_file_count,
                               .types = types,
                               .first_types = first_types,
                               .entities = entities,
                               .takes_signals = compiled->takes_signals};
    for (uint32_t i = 0; i < compiled->type_count; i++) {
        loaded->declares_events |= compiled->types[i].is_event;
    }
    for (uint32_t i = 0; i < compiled->entity_count; i++) {
        const entity_def *def = &compiled->entities[i];
        entities[i] = (loaded_entity){.name = def->name, .def = def, .owner = loaded};
        entities[i].actuators = ARENA_ARRAY(storage, struct actuator *, def->act_count);
        entities[i].feeds = ARENA_ARRAY(storage, struct feed *, def->sensor_count);
        entities[i].functions =
            ARENA_ARRAY(storage, struct host_function *, compiled->function_count);
    }
    return storage->failed ? NULL : loaded;
}

bool imp_keep_paths(loaded_program *loaded, const file_log *log)
{
    path_list read = paths_in(log);
    if (log->paths.failed || same_paths(read, loaded->paths)) {
        return !log->paths.failed;
    }
    read.bytes =
        imp_copy_text(&loaded->program->arena.allocator, imp_text_string(&log->paths), read.size);
    if (read.bytes) {
        loaded->paths = read;
    }
    return read.bytes != NULL;
}

impel_status imp_check_entity_names(impel_world *world, const loaded_program *loaded,
                                    const loaded_program *former)
{
    for (uint32_t i = 0; i < loaded->program->entity_count; i++) {
        const entity_def *def = loaded->entities[i].def;
        const loaded_entity *namesake = imp_names_find(&world->entities, def->name);
        if (namesake && namesake->owner != former) {
            text *error = imp_begin_error(world);
            imp_locate_error(error, loaded, def->where);
            imp_text_printf(error, "an entity named '%s' is already loaded", def->name);
            return IMPEL_IN_USE;
        }
    }
    return IMPEL_OK;
}

impel_status imp_enter_types(impel_world *world, loaded_program *loaded, loaded_program *former)
{
    text clash = {.allocator = &world->options.allocator};
    lock_take(&world->mailbox.lock);
    if (former) {
        imp_catalog_leave(former->types, former->program->type_count);
    }
    impel_status status =
        imp_catalog_enter(&world->catalog, loaded->program, loaded->types, &clash);
    if (former && status != IMPEL_OK) {
        (void)imp_catalog_enter(&world->catalog, former->program, former->types, &clash);
    }
    lock_release(&world->mailbox.lock);
    if (status == IMPEL_NO_MEMORY) {
        imp_out_of_memory(world);
    } else if (status != IMPEL_OK) {
        imp_fail(world, status, "%s", imp_text_string(&clash));
    }
    imp_text_free(&clash);
    return status;
}

/* Takes back what `install` has done, however far it got after the types. */
static void uninstall(impel_world *world, loaded_program *loaded)
{
    for (uint32_t i = 0; i < loaded->program->entity_count; i++) {
        imp_names_remove(&world->entities, &loaded->entities[i]);
        imp_forget_patches(world, &loaded->entities[i].patches);
    }
    if (loaded->id) {
        slots_remove(&world->programs, loaded->id);
    }
    lock_take(&world->mailbox.lock);
    imp_catalog_leave(loaded->types, loaded->program->type_count);
    lock_release(&world->mailbox.lock);
}

static impel_status install(impel_world *world, loaded_program *loaded)
{
    if (world->closing) {
        return imp_fail(world, IMPEL_IN_CALLBACK, "the world is being destroyed or restored");
    }
    wait_for_loop(world);
    impel_status status = imp_check_entity_names(world, loaded, NULL);
    if (status == IMPEL_OK) {
        status = imp_enter_types(world, loaded, NULL);
    }
    if (status != IMPEL_OK) {
        return status;
    }
    for (uint32_t i = 0; i < loaded->program->type_count; i++) {
        loaded->first_types[i] = loaded->types[i];
    }
    loaded->id = slots_add(&world->programs, &world->pool.allocator, loaded);
    bool fits = loaded->id != 0;
    for (uint32_t i = 0; fits && i < loaded->program->entity_count; i++) {
        fits = imp_names_add(&world->entities, &world->pool.allocator, &loaded->entities[i]);
    }
    if (!fits || !imp_core_link(&world->core, loaded->id, loaded->program, loaded->types)) {
        uninstall(world, loaded);
        return imp_out_of_memory(world);
    }
    return IMPEL_OK;
}

loaded_program *imp_prepare_edition(impel_world *world, const impel_source *sources, size_t count,
                                    const loaded_program *former, file_log *log,
                                    impel_status *status)
{
    program *compiled = NULL;
    *status = compile(world, sources, count, former, log, &compiled);
    if (*status != IMPEL_OK || !compiled) {
        return NULL;
    }
    loaded_program *loaded = describe(compiled);
    if (!loaded || !imp_keep_paths(loaded, log)) {
        imp_program_destroy(compiled);
        *status = imp_out_of_memory(world);
        return NULL;
    }
    return loaded;
}

loaded_program *imp_prepare_program(impel_world *world, const impel_source *sources, size_t count,
                                    impel_status *status)
{
    file_log log = begin_file_log(world);
    loaded_program *loaded = imp_prepare_edition(world, sources, count, NULL, &log, status);
    imp_text_free(&log.paths);
    return loaded;
}

impel_status imp_install_program(impel_world *world, loaded_program *loaded, impel_program_id *out)
{
    impel_status status = install(world, loaded);
    if (status != IMPEL_OK) {
        imp_program_destroy(loaded->program);
        return status;
    }
    world->setup_count++;
    imp_trace_load(world, loaded);
    if (out) {
        *out = UNPACKED(impel_program_id, loaded->id);
    }
    return IMPEL_OK;
}

impel_status imp_check_sources(impel_world *world, const impel_source *sources, size_t count)
{
    if (!sources || count == 0) {
        return imp_fail(world, IMPEL_INVALID, "there are no sources to load");
    }
    for (size_t i = 0; i < count; i++) {
        if (!sources[i].path) {
            return imp_fail(world, IMPEL_INVALID, "source %zu has no path", i + 1);
        }
    }
    return IMPEL_OK;
}

impel_status impel_load(impel_world *world, const impel_source *sources, size_t count,
                        impel_program_id *out)
{
    impel_status status =
        is_usable(world) ? imp_check_sources(world, sources, count) : why_unusable(world);
    loaded_program *loaded =
        status == IMPEL_OK ? imp_prepare_program(world, sources, count, &status) : NULL;
    return loaded ? imp_install_program(world, loaded, out) : status;
}

impel_status impel_load_file(impel_world *world, const char *path)
{
    return impel_load(world, &(impel_source){.path = path}, 1, NULL);
}

loaded_program *imp_require_program(impel_world *world, impel_program_id id, impel_status *status)
{
    if (!is_usable(world)) {
        *status = why_unusable(world);
        return NULL;
    }
    loaded_program *loaded = slots_find(&world->programs, PACKED(id));
    *status = loaded ? IMPEL_OK : imp_fail(world, IMPEL_STALE_ID, "there is no such program");
    return loaded;
}

impel_status impel_unload(impel_world *world, impel_program_id program_id)
{
    impel_status status;
    loaded_program *loaded = imp_require_program(world, program_id, &status);
    if (!loaded) {
        return status;
    }
    if (world->callback_depth > 0) {
        return imp_fail(world, IMPEL_IN_CALLBACK, "a program cannot be unloaded from a callback");
    }
    for (uint32_t i = 0; i < loaded->program->entity_count; i++) {
        if (loaded->entities[i].users > 0) {
            return imp_fail(world, IMPEL_IN_USE, "entity '%s' still has living agents",
                            loaded->entities[i].name);
        }
    }
    /* The core has yet to hear that the agents are gone. */
    status = imp_flush_changes(world);
    if (status != IMPEL_OK) {
        return status;
    }
    world->setup_count++;
    imp_stop_watching(world, loaded);
    imp_trace_unload(world, loaded);
    uninstall(world, loaded);
    imp_core_unlink(&world->core, loaded->id);
    imp_retire_profiled_code(world);
    imp_drop_unused_layouts(world);
    imp_retire_program(world, loaded->program);
    return IMPEL_OK;
}

const char *impel_program_entity(const impel_world *world, impel_program_id program_id,
                                 size_t index)
{
    const loaded_program *loaded =
        is_usable(world) ? slots_find(&world->programs, PACKED(program_id)) : NULL;
    return loaded && index < loaded->program->entity_count ? loaded->entities[index].name : NULL;
}

bool impel_event_field(const impel_world *world, const char *event, size_t index, const char **name,
                       impel_type *type)
{
    const wme_type *found =
        is_usable(world) && event ? imp_catalog_find(&world->catalog, event) : NULL;
    if (!found || !found->is_event || index >= found->fields.slot_count) {
        return false;
    }
    if (name) {
        *name = found->fields.slots[index].name;
    }
    if (type) {
        *type = (impel_type)found->fields.slots[index].kind;
    }
    return true;
}

static void list_entities(impel_world *world, text *error)
{
    const char *separator = ": ";
    for (size_t slot = 0; slot < world->programs.all.count; slot++) {
        const loaded_program *loaded = world->programs.all.items[slot].item;
        for (uint32_t i = 0; loaded && i < loaded->program->entity_count; i++) {
            imp_text_printf(error, "%s%s", separator, loaded->entities[i].name);
            separator = ", ";
        }
    }
}

impel_status imp_find_entity(impel_world *world, const char *name, loaded_entity **out)
{
    *out = name ? imp_names_find(&world->entities, name) : NULL;
    for (uint32_t row = 0; !name && world->entities.count == 1 && !*out; row++) {
        *out = world->entities.rows[row].item;
    }
    if (*out) {
        return IMPEL_OK;
    }
    if (world->entities.count == 0) {
        return imp_fail(world, IMPEL_NOT_FOUND, "no entity is loaded");
    }
    impel_status status =
        name ? imp_fail(world, IMPEL_NOT_FOUND, "no entity is named '%s'; those loaded are", name)
             : imp_fail(world, IMPEL_INVALID, "name the entity to spawn; those loaded are");
    list_entities(world, &world->error);
    return status;
}

static bool declares(const loaded_program *loaded, const wme_type *type)
{
    for (uint32_t i = 0; i < loaded->program->type_count; i++) {
        if (loaded->types[i] == type) {
            return true;
        }
    }
    return false;
}

/* Loading another program must not turn a chart's signal into an event that it cannot hear. */
const wme_type *imp_find_event(const impel_world *world, const loaded_program *receiver,
                               const char *name)
{
    const wme_type *type = imp_catalog_find(&world->catalog, name);
    return type && type->is_event && (!receiver->takes_signals || declares(receiver, type)) ? type
                                                                                            : NULL;
}

void imp_free_programs(impel_world *world)
{
    for (size_t slot = 0; slot < world->programs.all.count; slot++) {
        const loaded_program *loaded = world->programs.all.items[slot].item;
        if (loaded) {
            imp_program_destroy(loaded->program);
        }
    }
}
