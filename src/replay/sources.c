#include "replay/sources.h"

#include "api/recorders.h"
#include "api/values.h"
#include "base/files.h"
#include "replay/calls.h"
#include "replay/compare.h"
#include "replay/feed.h"
#include "replay/matching.h"
#include "replay/reading.h"

#include <inttypes.h>

/* It lies in the replay's pool, and so do its files. */
typedef struct replayed_program {
    impel_program_id id;
    const program *loaded;
    source_file *files; /* as recorded */
    uint32_t file_count;
} replayed_program;

/* Edits. */

static impel_source read_edit(impel_replay *self, const impel_source *given)
{
    if (!given->path) {
        imp_replay_stop(self, imp_fail(self->world, IMPEL_INVALID, "an edited source has no path"));
    }
    impel_file_hook disk = imp_system_files(&self->desc.allocator);
    const char *bytes = given->text;
    size_t length = bytes && !given->length ? strlen(bytes) : given->length;
    impel_status status = bytes ? IMPEL_OK : imp_open_through(&disk, given->path, &bytes, &length);
    if (status == IMPEL_NO_MEMORY) {
        imp_replay_stop(self, imp_out_of_memory(self->world));
    }
    if (status != IMPEL_OK) {
        imp_replay_stop(self, imp_fail(self->world, IMPEL_NOT_FOUND,
                                       "%s: error: cannot read this file: %s", given->path,
                                       imp_why_unread()));
    }
    impel_source kept = {imp_arena_string(&self->storage, given->path),
                         imp_copy_text(&self->storage.allocator, bytes, length), length};
    if (!given->text) {
        disk.close(bytes, length, disk.user);
    }
    if (self->storage.failed) {
        imp_replay_stop(self, imp_out_of_memory(self->world));
    }
    return kept;
}

void imp_read_edits(impel_replay *self)
{
    self->edits = ARENA_ARRAY(&self->storage, edit, self->desc.edit_count);
    if (!self->edits) {
        imp_replay_stop(self, imp_out_of_memory(self->world));
    }
    for (size_t i = 0; i < self->desc.edit_count; i++) {
        self->edits[i].source = read_edit(self, &self->desc.edits[i]);
    }
}

void imp_check_edits_were_used(impel_replay *self)
{
    for (size_t i = 0; i < self->desc.edit_count; i++) {
        if (!self->edits[i].is_used) {
            imp_replay_stop(self,
                            imp_fail(self->world, IMPEL_BAD_TRACE,
                                     "%s: error: this replaces nothing: no file in '%s' has both "
                                     "its name and its entities, or else one of its entities",
                                     self->edits[i].source.path, self->desc.path));
        }
    }
}

/* Includes. An edited file lies elsewhere than the one that it replaces, and so its includes do.
 * They are found by the likeness of their paths. ABL is given out once, lest it be declared twice
 * under two paths; a chart or a script may be read any number of times. */

typedef struct offer {
    impel_source source;
    edit *edited; /* NULL for a recorded file */
    bool is_abl, is_taken;
} offer;

typedef struct library {
    impel_world *world;
    offer *offers; /* the edits, then the recorded files */
    size_t count, edit_count;
    bool has_edits;
    impel_file_hook disk; /* for a file that only an edit includes */
    bool is_from_disk;
} library;

static impel_source take(offer *taken)
{
    taken->is_taken = true;
    if (taken->edited) {
        taken->edited->is_used = true;
    }
    return taken->source;
}

static offer *best_offer(const library *shelf, const char *path)
{
    offer *found = NULL;
    size_t best = 0;
    for (offer *each = shelf->offers; each < shelf->offers + shelf->count; each++) {
        if (!shelf->has_edits && !each->edited && strcmp(each->source.path, path) == 0) {
            return each;
        }
        size_t score = shelf->has_edits ? imp_path_likeness(each->source.path, path) : 0;
        if (score > best) {
            best = score;
            found = each;
        }
    }
    return found;
}

/* Someone who edits an included file may forget to name it. */
static void warn_if_changed(const library *shelf, const char *path, impel_source recorded)
{
    const char *bytes;
    size_t size;
    if (!shelf->disk.open(path, &bytes, &size, shelf->disk.user)) {
        return;
    }
    bool differs = size != recorded.length || memcmp(bytes, recorded.text, size) != 0;
    shelf->disk.close(bytes, size, shelf->disk.user);
    if (differs) {
        text words = {.allocator = &shelf->world->options.allocator};
        imp_text_printf(&words,
                        "%s: warning: this file has changed, but the recorded one is used; name it "
                        "among the edits",
                        path);
        imp_show_message(shelf->world, &(impel_message){.kind = IMPEL_MESSAGE_WARNING,
                                                        .text = imp_text_string(&words),
                                                        .file = path});
        imp_text_free(&words);
    }
}

static bool open_include(const char *path, const char **bytes, size_t *size, void *user)
{
    library *shelf = user;
    offer *found = best_offer(shelf, path);
    shelf->is_from_disk = !found;
    if (!found) {
        return shelf->has_edits && shelf->disk.open(path, bytes, size, shelf->disk.user);
    }
    if (shelf->has_edits && !found->edited && !found->is_taken) {
        warn_if_changed(shelf, path, found->source);
    }
    impel_source given = found->is_abl && found->is_taken && shelf->has_edits
                             ? (impel_source){.text = ""}
                             : take(found);
    *bytes = given.text;
    *size = given.length;
    return true;
}

static void close_include(const char *bytes, size_t size, void *user)
{
    const library *shelf = user;
    if (shelf->is_from_disk) {
        shelf->disk.close(bytes, size, shelf->disk.user);
    }
}

/* Programs. */

static replayed_program *keep_files(impel_replay *self, const json *files)
{
    replayed_program *kept = imp_alloc(lasting(self), sizeof *kept);
    kept->files = imp_alloc(lasting(self), json_length(files) * sizeof *kept->files);
    JSON_FOR_EACH(file, files)
    {
        impel_source read = imp_read_recorded_file(self, file);
        kept->files[kept->file_count++] =
            (source_file){imp_copy_text(lasting(self), read.path, strlen(read.path)),
                          imp_copy_text(lasting(self), read.text, read.length), read.length};
    }
    return kept;
}

static library stock_library(impel_replay *self, const replayed_program *recorded,
                             size_t edit_count)
{
    library shelf = {.world = self->world,
                     .edit_count = edit_count,
                     .count = edit_count + recorded->file_count,
                     .disk = imp_system_files(&self->desc.allocator)};
    shelf.offers = ARENA_ARRAY(page_of(self), offer, shelf.count);
    for (size_t i = 0; i < edit_count; i++) {
        shelf.offers[i] = (offer){.source = self->edits[i].source, .edited = &self->edits[i]};
    }
    for (uint32_t i = 0; i < recorded->file_count; i++) {
        const source_file *file = &recorded->files[i];
        shelf.offers[edit_count + i].source = (impel_source){file->path, file->text, file->length};
    }
    return shelf;
}

static bool has_abl_suffix(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, ".abl") == 0;
}

/* Offers an edit in place of a recorded file, under that one's path too. */
static void replace(library *shelf, offer *original, offer *edited)
{
    shelf->has_edits = true;
    edited->is_abl = original->is_abl = original->is_abl && !imp_is_markup(&edited->source);
    original->edited = edited->edited;
    original->source.text = edited->source.text;
    original->source.length = edited->source.length;
}

/* An edit of ABL is listed even if it replaces an included file, so that messages have its own
 * path. One that replaces nothing and has no entity is taken for new declarations that the others
 * need. */
static size_t list_sources(impel_replay *self, library *shelf, const replayed_program *recorded,
                           const json *files, impel_source *listed)
{
    size_t edit_count = shelf->edit_count;
    uint32_t *replaced = ARENA_ARRAY(page_of(self), uint32_t, edit_count);
    for (size_t i = 0; i < edit_count; i++) {
        replaced[i] =
            imp_find_replaced(recorded->files, recorded->file_count, &self->edits[i].source);
    }
    size_t count = 0;
    uint32_t index = 0;
    JSON_FOR_EACH(file, files)
    {
        offer *original = &shelf->offers[edit_count + index];
        bool was_listed = !cJSON_IsTrue(json_get(file, "included"));
        original->is_abl = (was_listed || has_abl_suffix(original->source.path)) &&
                           !imp_is_markup(&original->source);
        for (size_t i = 0; i < edit_count; i++) {
            if (replaced[i] == index) {
                replace(shelf, original, &shelf->offers[i]);
            }
            if (replaced[i] == index && (was_listed || original->is_abl)) {
                listed[count++] = take(&shelf->offers[i]);
                original->is_taken = true;
            }
        }
        if (was_listed && !original->is_taken) {
            listed[count++] = take(original);
        }
        index++;
    }
    for (size_t i = 0; shelf->has_edits && i < edit_count; i++) {
        offer *added = &shelf->offers[i];
        if (replaced[i] != NO_INDEX || imp_is_markup(&added->source) ||
            imp_is_patch(&added->source)) {
            continue;
        }
        added->is_abl = true;
        if (!imp_defines_an_entity(added->source.text)) {
            listed[count++] = take(added);
        }
    }
    return count;
}

void imp_require_compiled(impel_replay *self, impel_status status, const char *what)
{
    impel_world *world = self->world;
    if (status == IMPEL_BAD_PROGRAM) {
        imp_replay_stop(self, imp_fail(world, status, "%s\n%s:%" PRIu64 ": note: in the %s here",
                                       impel_last_error(world), self->desc.path, self->lines.number,
                                       what));
    }
    imp_replay_require(self, status);
}

impel_source imp_edited_patch(impel_replay *self, impel_source recorded)
{
    for (edit *each = self->edits; each < self->edits + self->desc.edit_count; each++) {
        if (imp_is_patch(&each->source) &&
            imp_path_likeness(each->source.path, recorded.path) > 0) {
            each->is_used = true;
            return each->source;
        }
    }
    return recorded;
}

/* What a line that loads or reloads is to compile. */
typedef struct edition {
    replayed_program *recorded;
    library shelf;
    impel_source *listed;
    size_t count;
} edition;

/* Someone who has reloaded a file is editing its last version. */
static edition read_edition(impel_replay *self, const json *order, uint64_t number)
{
    const json *files = imp_read_array(self, order, "files");
    if (!files || !files->child) {
        imp_replay_refuse(self, "program %" PRIu64 " has no 'files'", number);
    }
    const uint64_t *last_reload = find_by_number(&self->last_reloads, number);
    bool is_last = !last_reload || *last_reload <= self->lines.number;
    edition made = {.recorded = keep_files(self, files)};
    made.shelf = stock_library(self, made.recorded, is_last ? self->desc.edit_count : 0);
    made.listed = ARENA_ARRAY(page_of(self), impel_source, made.shelf.count);
    made.count = list_sources(self, &made.shelf, made.recorded, files, made.listed);
    return made;
}

/* Loads it, or reloads the program whose id it has. */
static impel_status compile_edition(impel_world *world, edition *made)
{
    impel_program_id *id = &made->recorded->id;
    impel_file_hook usual = world->options.files;
    world->options.files = (impel_file_hook){open_include, close_include, &made->shelf};
    impel_status status = PACKED(*id) ? impel_reload(world, *id, made->listed, made->count)
                                      : impel_load(world, made->listed, made->count, id);
    world->options.files = usual;
    return status;
}

static void remember_program(impel_replay *self, replayed_program *recorded, uint64_t number)
{
    const loaded_program *loaded = slots_find(&self->world->programs, PACKED(recorded->id));
    recorded->loaded = loaded->program;
    (void)imp_table_add(&self->programs, lasting(self), imp_hash_number(number), recorded);
}

static void forget_program(impel_replay *self, replayed_program *recorded, uint64_t number)
{
    frame_clear(&self->earlier_reports);
    imp_table_remove(&self->programs, imp_hash_number(number), recorded);
    for (uint32_t i = 0; i < recorded->file_count; i++) {
        const source_file *file = &recorded->files[i];
        imp_free(lasting(self), (char *)file->path, strlen(file->path) + 1);
        imp_free(lasting(self), (char *)file->text, file->length + 1);
    }
    imp_free(lasting(self), recorded->files, recorded->file_count * sizeof *recorded->files);
    imp_free(lasting(self), recorded, sizeof *recorded);
}

static replayed_program *require_program(impel_replay *self, uint64_t number)
{
    replayed_program *recorded = find_by_number(&self->programs, number);
    if (!recorded) {
        imp_replay_refuse(self, "program %" PRIu64 " is not loaded", number);
    }
    return recorded;
}

void imp_replay_load(impel_replay *self, const json *order)
{
    uint64_t number = imp_read_unsigned(self, order, "load");
    if (find_by_number(&self->programs, number)) {
        imp_replay_refuse(self, "program %" PRIu64 " is loaded already", number);
    }
    edition made = read_edition(self, order, number);
    imp_require_compiled(self, compile_edition(self->world, &made), "program that is loaded");
    remember_program(self, made.recorded, number);
}

void imp_replay_unload(impel_replay *self, const json *order)
{
    uint64_t number = imp_read_unsigned(self, order, "unload");
    replayed_program *recorded = require_program(self, number);
    imp_replay_require(self, impel_unload(self->world, recorded->id));
    forget_program(self, recorded, number);
}

/* Reloads. What they decide is compared from within, while the former program lasts. */

typedef struct reloading {
    impel_replay *replay;
    const json *order;
    uint64_t number;
    replayed_program *recorded;
    const program *former;
    const frame *farewell;
    bool is_compared;
    const char *difference;
} reloading;

static void compare_reload(impel_replay *self, void *context)
{
    reloading *state = context;
    impel_world *world = self->world;
    state->is_compared = true;
    const char *ended =
        imp_compare_decisions(self, state->farewell, imp_read_array(self, state->order, "ended"));
    forget_program(self, require_program(self, state->number), state->number);
    remember_program(self, state->recorded, state->number);
    frame roll = {.allocator = &page_of(self)->allocator};
    (void)imp_roll_errands(&roll, &world->core);
    imp_recast(&self->scribe.troupe, state->former, state->recorded->loaded, part_from(&roll, 0));
    const char *rest =
        imp_compare_decisions(self, &world->output, imp_read_array(self, state->order, "out"));
    state->difference = ended ? ended : rest;
}

static void hear_of_reload(void *user, const frame *farewell)
{
    reloading *state = user;
    state->farewell = farewell;
    imp_replay_shield(state->replay, compare_reload, state);
}

const char *imp_replay_reload(impel_replay *self, const json *order)
{
    impel_world *world = self->world;
    reloading state = {self, order, imp_read_unsigned(self, order, "reload"),
                       .farewell = &(frame){0}};
    const replayed_program *former = require_program(self, state.number);
    edition made = read_edition(self, order, state.number);
    made.recorded->id = former->id;
    state.recorded = made.recorded;
    state.former = former->loaded;
    imp_read_calls(self, imp_read_array(self, order, "calls"));

    imp_replay_require(self, imp_open_recording(world));
    world->recording->on_reload = hear_of_reload;
    world->recording->on_reload_user = &state;
    impel_status status = compile_edition(world, &made);
    world->recording->on_reload = NULL;
    imp_close_recording(world);
    const char *missing = imp_check_calls(self);
    imp_require_compiled(self, status, "program that is reloaded");
    if (!state.is_compared) { /* an edit has made the two versions the same */
        compare_reload(self, &state);
    }
    imp_troupe_settle(&self->scribe.troupe);
    imp_feed_instant(self, order);
    return missing ? missing : state.difference;
}

const source_file *imp_recorded_file(const impel_replay *self, const program *loaded,
                                     const char *name)
{
    const source_file *found = NULL;
    for (uint32_t row = 0; row < self->programs.capacity; row++) {
        const replayed_program *each = self->programs.rows[row].item;
        for (uint32_t i = 0; each && each->loaded == loaded && i < each->file_count; i++) {
            const source_file *file = &each->files[i];
            if (strcmp(file->path, name) == 0) {
                return file;
            }
            found = strcmp(imp_base_name(file->path), name) == 0 ? file : found;
        }
    }
    return found;
}
