#include "api/restoring.h"

#include "api/acts.h"
#include "api/arrivals.h"
#include "api/bindings.h"
#include "api/copy.h"
#include "api/goals.h"
#include "api/memories.h"
#include "api/merge.h"
#include "api/patches.h"
#include "api/reasons.h"
#include "api/recording.h"
#include "api/restarts.h"
#include "api/values.h"
#include "api/wiring.h"
#include "base/system.h"

#include <errno.h>
#include <stdio.h>

static bool announce_memories(frame *changes, const slots *opened)
{
    for (size_t slot = 0; slot < opened->all.count; slot++) {
        const opened_memory *each = opened->all.items[slot].item;
        if (each && !imp_announce_memory(changes, each)) {
            return false;
        }
    }
    return true;
}

static bool link_again(impel_world *world, const loaded_program *loaded, frame *changes)
{
    for (uint32_t i = 0; i < loaded->program->entity_count; i++) {
        if (loaded->entities[i].users > 0 && !imp_announce_acts(changes, &loaded->entities[i])) {
            return false;
        }
    }
    return imp_core_link(&world->core, loaded->id, loaded->program, loaded->types);
}

bool imp_renew_core(impel_world *world)
{
    frame changes = {.allocator = &world->options.allocator};
    imp_core_clear(&world->core);
    bool had_memory = announce_memories(&changes, &world->memories) &&
                      announce_memories(&changes, &world->groups);
    for (size_t slot = 0; had_memory && slot < world->programs.all.count; slot++) {
        const loaded_program *loaded = world->programs.all.items[slot].item;
        had_memory = !loaded || link_again(world, loaded, &changes);
    }
    if (had_memory) {
        imp_core_apply(&world->core, &changes, &world->output);
    }
    imp_frame_free(&changes);
    return had_memory && !world->core.broken;
}

/* Leaves the game's side as a whole save needs it, and tells nobody. */
static void empty_world(impel_world *world)
{
    imp_forget_agents(world);
    for (uint32_t row = 0; row < world->entities.capacity; row++) {
        loaded_entity *entity = world->entities.rows[row].item;
        if (entity) {
            imp_forget_patches(world, &entity->patches);
        }
    }
    for (size_t slot = 0; slot < world->groups.all.count; slot++) {
        if (world->groups.all.items[slot].item) {
            imp_forget_memory(world, world->groups.all.items[slot].item);
        }
    }
    VEC_FREE(&world->pool.allocator, &world->groups.all);
    lock_take(&world->mailbox.lock);
    VEC_FREE(&world->pool.allocator, &world->agents.all);
    lock_release(&world->mailbox.lock);
    world->groups.first_vacant = world->agents.first_vacant = 0;
    world->unblocked.count = 0;
    world->owes_frame = false;
    frame_clear(&world->pending.changes);
    frame_clear(&world->output);
    imp_reset_merging(world);
}

/* Has no slots if there are no agents. False if memory ran out. */
static bool list_addressees(const impel_world *world, slots *into)
{
    for (size_t slot = 0; slot < world->agents.all.count; slot++) {
        const agent_proxy *each = world->agents.all.items[slot].item;
        if (each && !slots_mirror(into, &world->options.allocator, each->id, each->entity->owner)) {
            return false;
        }
    }
    return true;
}

/* The old agents end in the old world, since their ids, and those of their acts, may mean others in
 * the new. False, with nothing done, if memory ran out. */
static bool end_old_agents(impel_world *world, const world_copy *old)
{
    world_copy restored = {0};
    bool is_copied = imp_copy_world(world, &restored);
    if (is_copied) {
        imp_revert_world(world, old);
        world->closing = world->is_replacing = true;
        imp_destroy_agents(world);
        world->closing = world->is_replacing = false;
        imp_revert_world(world, &restored);
    }
    imp_drop_world_copy(world, &restored);
    return is_copied;
}

static impel_status replace_world(arrivals *self, const world_copy *old, bool had_agents)
{
    impel_world *world = self->world;
    empty_world(world);
    world->epoch++;
    impel_status status = imp_admit_arrivals(self);
    if (status != IMPEL_OK) {
        return status;
    }
    if (had_agents && !end_old_agents(world, old)) {
        return imp_out_of_memory(world);
    }
    imp_discard_mail(&world->mailbox);
    return IMPEL_OK;
}

static impel_status admit_all_or_none(arrivals *self)
{
    impel_world *world = self->world;
    world_copy old = {0};
    slots addressees = {0};
    impel_status status = IMPEL_OK;
    if (world->broken || world->core.broken || !imp_copy_world(world, &old) ||
        !list_addressees(world, &addressees)) {
        status = imp_out_of_memory(world);
    } else {
        imp_set_addressees(&world->mailbox, &addressees);
        status = self->loader.replaces_world ? replace_world(self, &old, addressees.all.count > 0)
                                             : imp_admit_arrivals(self);
        if (status != IMPEL_OK) {
            imp_revert_world(world, &old);
        }
        imp_set_addressees(&world->mailbox, NULL);
    }
    VEC_FREE(&world->options.allocator, &addressees.all);
    imp_drop_world_copy(world, &old);
    return status;
}

static void offer_agent(impel_world *world, const arrival *restored, const impel_restore_desc *desc)
{
    if (!desc->on_agent || !find_proxy(world, restored->id)) {
        return;
    }
    impel_restored_agent shown = {world, UNPACKED(impel_agent_id, restored->id),
                                  UNPACKED(impel_agent_id, restored->saved_id), restored->name,
                                  UNPACKED(impel_group_id, restored->group)};
    world->callback_depth++;
    void *user = desc->on_agent(&shown, desc->user);
    world->callback_depth--;
    agent_proxy *proxy = find_proxy(world, restored->id);
    if (proxy) {
        proxy->user = user;
    }
}

static void tell_game(const arrivals *self)
{
    impel_world *world = self->world;
    for (size_t i = 0; i < self->agents.all.count; i++) {
        offer_agent(world, self->agents.all.items[i], self->desc);
    }
    imp_tell_restarts(world, &self->restarts, self->desc->on_restart, self->desc->user);
    for (size_t i = 0; i < self->goals.all.count; i++) {
        const arrival *goal = self->goals.all.items[i];
        imp_offer_goal(world, goal->id, goal->saved_id, goal->name, self->desc);
    }
    for (size_t i = 0; i < self->acts.all.count; i++) {
        const arrival *act = self->acts.all.items[i];
        imp_offer_act(world, act->id, act->saved_id, self->desc);
    }
}

static impel_status restore(arrivals *self)
{
    impel_world *world = self->world;
    bool is_whole = self->loader.replaces_world;
    wait_for_loop(world);
    impel_status status = is_whole ? IMPEL_OK : imp_settle_world(world);
    if (status == IMPEL_OK) {
        status = admit_all_or_none(self);
    }
    if (status != IMPEL_OK) {
        return status;
    }
    world->owes_output = !frame_is_empty(&world->output);
    imp_trace_restore(world, false);
    if (is_whole) {
        imp_forget_reasons(world);
    }
    tell_game(self);
    return world->broken ? imp_out_of_memory(world) : IMPEL_OK;
}

impel_status imp_restore_document(impel_world *world, const datum *whole,
                                  const impel_restore_desc *desc)
{
    arena scratch;
    imp_arena_init(&scratch, &world->options.allocator);
    text problem = {.allocator = &world->options.allocator};
    const datum *is_whole = imp_datum_at(whole, "whole");
    arrivals self = {.world = world,
                     .desc = desc,
                     .loader = {.whole = whole,
                                .store = &world->core.planner.store,
                                .catalog = &world->catalog,
                                .scratch = &scratch,
                                .problem = &problem,
                                .replaces_world = is_whole && is_whole->kind == DATUM_TRUE},
                     .game = imp_datum_at(whole, "game"),
                     .restarts.allocator = &world->options.allocator};
    impel_status status = restore(&self);
    imp_frame_free(&self.restarts);
    imp_text_free(&problem);
    imp_arena_free(&scratch);
    return status;
}

static impel_status check_game(impel_world *world, const datum *whole)
{
    const datum *name = imp_datum_at(imp_datum_at(whole, "game"), "name");
    if (!name || name->kind != DATUM_TEXT) {
        return imp_fail(world, IMPEL_BAD_SAVE, "the save is damaged: it names no game");
    }
    return strcmp(name->bytes, world->options.game) == 0
               ? IMPEL_OK
               : imp_fail(world, IMPEL_BAD_SAVE,
                          "the save is from another game: '%.100s', not '%.100s'", name->bytes,
                          world->options.game);
}

static impel_status restore_bytes(impel_world *world, const char *bytes, size_t length,
                                  const impel_restore_desc *desc)
{
    arena storage;
    imp_arena_init(&storage, &world->options.allocator);
    text problem = {.allocator = &storage.allocator};
    const datum *whole = imp_parse_document(&storage, bytes, length, &problem);
    impel_status status = IMPEL_OK;
    if (storage.failed) {
        status = imp_out_of_memory(world);
    } else if (!whole) {
        status = imp_fail(world, IMPEL_BAD_SAVE, "%s", imp_text_string(&problem));
    } else {
        status = check_game(world, whole);
    }
    if (status == IMPEL_OK) {
        status = imp_restore_document(world, whole, desc);
    }
    imp_arena_free(&storage);
    return status;
}

static impel_status restore_file(impel_world *world, const impel_restore_desc *desc)
{
    text read = {.allocator = &world->options.allocator};
    impel_status status = IMPEL_OK;
    if (!imp_read_save(desc->path, &read)) {
        status = read.failed ? imp_out_of_memory(world)
                             : imp_fail(world, IMPEL_IO_ERROR, "cannot read the save '%s': %s",
                                        desc->path, strerror(errno));
    } else {
        status = restore_bytes(world, read.bytes.items, read.bytes.count, desc);
    }
    imp_text_free(&read);
    return status == IMPEL_BAD_SAVE
               ? imp_fail(world, status, "%s: %s", desc->path, impel_last_error(world))
               : status;
}

impel_status impel_restore(impel_world *world, const impel_restore_desc *given)
{
    impel_restore_desc desc;
    impel_status status = imp_check_not_in_callback(world, "impel_restore");
    if (status == IMPEL_OK) {
        status = READ_OPTIONS(world, impel_restore_desc, on_act, given, &desc);
    }
    if (status != IMPEL_OK) {
        return status;
    }
    if (!desc.bytes == !desc.path) {
        return imp_fail(world, IMPEL_INVALID, "give either the bytes of a save or its path");
    }
    return desc.path ? restore_file(world, &desc)
                     : restore_bytes(world, desc.bytes, desc.length, &desc);
}

/* What does not begin as a save is read no further, as it may never end. */
bool imp_read_save(const char *path, text *into)
{
    FILE *file = imp_open_file(path, FILE_READ);
    if (!file) {
        return false;
    }
    char block[4096];
    size_t count = sizeof block;
    for (bool is_save = true; is_save && count == sizeof block && !into->failed;) {
        count = fread(block, 1, sizeof block, file);
        is_save =
            into->bytes.count > 0 ||
            (count == sizeof block && memcmp(block, DOCUMENT_MAGIC, strlen(DOCUMENT_MAGIC)) == 0);
        imp_text_append(into, block, count);
    }
    int reason = errno;
    bool is_read = !ferror(file) && !into->failed;
    (void)fclose(file);
    errno = reason;
    return is_read;
}
