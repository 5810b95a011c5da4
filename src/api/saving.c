#include "api/saving.h"

#include "api/held_acts.h"
#include "api/memories.h"
#include "api/patches.h"
#include "api/replacement.h"
#include "api/values.h"
#include "api/wiring.h"
#include "archive/slot_tables.h"
#include "save/save.h"

#include <errno.h>
#include <stdlib.h>

static void write_patches(document_writer *out, const frame *patches)
{
    imp_begin_list(out, "patches");
    for (const record *each = NULL; (each = frame_next(patches, each));) {
        const in_patch *patch = (const in_patch *)each;
        payload texts = PAYLOAD_OF(patch);
        imp_begin_map(out, NULL);
        imp_write_integer(out, "serial", (int64_t)patch->serial);
        if (patch->agent) {
            imp_write_bits(out, "agent", patch->agent);
        }
        imp_write_word(out, "entity", imp_payload_text(&texts).bytes);
        imp_write_word(out, "path", imp_payload_text(&texts).bytes);
        imp_write_word(out, "text", imp_payload_text(&texts).bytes);
        imp_end_datum(out);
    }
    imp_end_datum(out);
}

static void write_open_memories(document_writer *out, const core *agents)
{
    imp_begin_list(out, "open_memories");
    for (uint32_t slot = 0; slot < agents->memories.all.count; slot++) {
        const named_memory *each = agents->memories.all.items[slot].item;
        if (each && !is_group_id(slot)) {
            imp_write_word(out, NULL, each->name);
        }
    }
    imp_end_datum(out);
}

/* Leaves the map open. */
static void begin_game(const impel_world *world, const frame *patches, document_writer *out)
{
    imp_begin_map(out, "game");
    imp_write_word(out, "name", world->options.game);
    write_patches(out, patches);
}

static impel_status end_save(impel_world *world, const uint64_t *agents, size_t count,
                             document_writer *out, text *problem)
{
    imp_end_datum(out);
    impel_status status = imp_core_save(&world->core, agents, count, out, problem);
    return status == IMPEL_OK && !imp_document_end(out) ? IMPEL_NO_MEMORY : status;
}

impel_status imp_save_as_heard(impel_world *world, const frame *patches, document_writer *out,
                               text *problem)
{
    begin_game(world, patches, out);
    write_open_memories(out, &world->core);
    imp_save_slots(out, "agent_slots", &world->core.planner.store.owned);
    return end_save(world, NULL, 0, out, problem);
}

/* The game's own saves. */

typedef struct save_order {
    impel_world *world;
    bool is_whole;
    VEC(uint64_t) agents;
    VEC(const applied_patch *) patches;
    arena scratch;
    document_writer out;
} save_order;

static void add_patches(save_order *self, const list *patches)
{
    LIST_FOR_EACH (const applied_patch, each, patches, link) {
        (void)VEC_PUSH(&self->scratch.allocator, &self->patches, each);
    }
}

static void add_agent(save_order *self, const agent_proxy *proxy)
{
    (void)VEC_PUSH(&self->scratch.allocator, &self->agents, proxy->id);
    add_patches(self, &proxy->patches);
}

static void choose_all(save_order *self)
{
    const impel_world *world = self->world;
    for (size_t slot = 0; slot < world->agents.all.count; slot++) {
        if (world->agents.all.items[slot].item) {
            add_agent(self, world->agents.all.items[slot].item);
        }
    }
    for (uint32_t row = 0; row < world->entities.capacity; row++) {
        const loaded_entity *entity = world->entities.rows[row].item;
        if (entity) {
            add_patches(self, &entity->patches);
        }
    }
}

static impel_status choose_listed(save_order *self, const impel_save_desc *desc)
{
    table chosen = {0};
    for (size_t i = 0; i < desc->agent_count; i++) {
        agent_proxy *proxy = find_proxy(self->world, PACKED(desc->agents[i]));
        if (!proxy) {
            return imp_fail(self->world, IMPEL_STALE_ID,
                            "agent %zu of those to save does not exist; was it destroyed?", i + 1);
        }
        uint64_t hash = imp_hash_number(proxy->id);
        if (imp_table_find(&chosen, hash, NULL, NULL)) {
            return imp_fail(self->world, IMPEL_INVALID,
                            "agent %zu of those to save is listed twice", i + 1);
        }
        (void)imp_table_add(&chosen, &self->scratch.allocator, hash, proxy);
        add_agent(self, proxy);
    }
    return IMPEL_OK;
}

static int by_serial(const void *a, const void *b)
{
    uint64_t left = (*(const applied_patch *const *)a)->serial;
    uint64_t right = (*(const applied_patch *const *)b)->serial;
    return (left > right) - (left < right);
}

static frame list_patches(save_order *self)
{
    frame listed = {.allocator = &self->scratch.allocator};
    if (self->patches.count > 0) {
        qsort((void *)self->patches.items, self->patches.count, sizeof(void *), by_serial);
    }
    for (size_t i = 0; i < self->patches.count; i++) {
        (void)imp_write_patch(&listed, IN_PATCH, self->patches.items[i]);
    }
    return listed;
}

/* Most agents have nothing that the core's keys do not tell. */
static void write_agent(save_order *self, const agent_proxy *proxy)
{
    document_writer *out = &self->out;
    bool lags = self->is_whole && proxy->entity->own_feeds && proxy->sensed_at != self->world->now;
    bool lists_acts = proxy->obstacles > 0 || list_last(&proxy->acts) != proxy->acts.first;
    if (!lags && !lists_acts) {
        return;
    }
    imp_begin_map(out, NULL);
    imp_write_bits(out, "id", proxy->id);
    if (lags) {
        imp_write_integer(out, "sensed_at", proxy->sensed_at);
    }
    imp_begin_list(out, "acts");
    LIST_FOR_EACH (const game_act, act, &proxy->acts, link) {
        if (act->phase == PHASE_HELD) {
            imp_save_held_act(self->world, out, act);
        } else if (act->phase == PHASE_RUNNING) {
            imp_write_bits(out, NULL, act->id);
        }
    }
    imp_end_datum(out);
    imp_end_datum(out);
}

static void write_feeds(document_writer *out, const list *feeds)
{
    imp_begin_list(out, "shared_sensors");
    LIST_FOR_EACH (const feed, each, feeds, link) {
        imp_begin_map(out, NULL);
        imp_write_word(out, "sensor", each->sensor->binding.name);
        imp_write_word(out, "type", each->layout->type->name);
        imp_write_word(out, "memory", each->memory_name);
        imp_write_integer(out, "sensed_at", each->sensed_at);
        imp_end_datum(out);
    }
    imp_end_datum(out);
}

static void write_whole(document_writer *out, const impel_world *world)
{
    imp_write_bits(out, "seed", world->seed);
    imp_write_integer(out, "spawn_count", (int64_t)world->spawn_count);
    imp_write_integer(out, "goal_count", (int64_t)world->goal_count);
    imp_write_integer(out, "patch_count", (int64_t)world->patch_count);
    imp_write_integer(out, "unnamed_group_count", (int64_t)world->unnamed_group_count);
    imp_save_slots(out, "agent_slots", &world->agents);
    imp_save_slots(out, "group_slots", &world->groups);
    write_open_memories(out, &world->core);
    write_feeds(out, &world->shared_feeds);
}

static impel_status write_save(save_order *self)
{
    impel_world *world = self->world;
    frame patches = list_patches(self);
    if (self->scratch.failed) {
        return imp_out_of_memory(world);
    }
    begin_game(world, &patches, &self->out);
    if (self->is_whole) {
        write_whole(&self->out, world);
    }
    imp_begin_list(&self->out, "agents");
    for (size_t i = 0; i < self->agents.count; i++) {
        write_agent(self, find_proxy(world, self->agents.items[i]));
    }
    imp_end_datum(&self->out);

    text problem = {.allocator = &self->scratch.allocator};
    const uint64_t *chosen = self->agents.count > 0 ? self->agents.items : &(uint64_t){0};
    impel_status status =
        end_save(world, self->is_whole ? NULL : chosen, self->agents.count, &self->out, &problem);
    if (status == IMPEL_NO_MEMORY || problem.failed) {
        return imp_out_of_memory(world);
    }
    return status == IMPEL_OK ? status : imp_fail(world, status, "%s", imp_text_string(&problem));
}

static impel_status save(impel_world *world, bool is_whole, const impel_save_desc *desc,
                         impel_bytes *out)
{
    save_order self = {.world = world, .is_whole = is_whole};
    imp_arena_init(&self.scratch, &world->options.allocator);
    imp_document_begin(&self.out, &world->options.allocator);
    if (self.is_whole) {
        choose_all(&self);
    }
    impel_status status = choose_listed(&self, desc);
    if (status == IMPEL_OK) {
        status = write_save(&self);
    }
    if (status == IMPEL_OK) {
        text *written = &self.out.bytes;
        *out = (impel_bytes){written->bytes.items, written->bytes.count, written->bytes.capacity,
                             world->options.allocator};
        *written = (text){.allocator = written->allocator};
    }
    imp_document_free(&self.out);
    imp_arena_free(&self.scratch);
    return status;
}

impel_status impel_save(impel_world *world, const impel_save_desc *given, impel_bytes *out)
{
    impel_save_desc desc = {.size = sizeof desc};
    if (out) {
        *out = (impel_bytes){0};
    }
    impel_status status = imp_check_not_in_callback(world, "impel_save");
    if (status == IMPEL_OK && given) {
        status = READ_OPTIONS(world, impel_save_desc, agent_count, given, &desc);
    }
    if (status != IMPEL_OK) {
        return status;
    }
    if (!out) {
        return imp_fail(world, IMPEL_INVALID, "there is nowhere to put the save");
    }
    if (!desc.agents && desc.agent_count > 0) {
        return imp_fail(world, IMPEL_INVALID, "the list of agents to save is NULL");
    }
    status = imp_settle_world(world);
    return status == IMPEL_OK ? save(world, !given, &desc, out) : status;
}

void impel_bytes_free(impel_bytes *bytes)
{
    if (bytes && bytes->data) {
        imp_free(&bytes->allocator, bytes->data, bytes->capacity);
        *bytes = (impel_bytes){0};
    }
}

static bool write_file(impel_world *world, const char *path, const impel_bytes *saved)
{
    replacement next;
    if (!imp_replacement_open(&next, &world->options.allocator, path)) {
        return false;
    }
    if (fwrite(saved->data, saved->length, 1, next.file) != 1) {
        imp_replacement_discard(&next);
        return false;
    }
    return imp_replacement_publish(&next);
}

impel_status impel_save_file(impel_world *world, const impel_save_desc *desc, const char *path)
{
    impel_status status = imp_check_not_in_callback(world, "impel_save_file");
    if (status != IMPEL_OK) {
        return status;
    }
    if (!path) {
        return imp_fail(world, IMPEL_INVALID, "the path of the save is NULL");
    }
    impel_bytes saved;
    status = impel_save(world, desc, &saved);
    if (status == IMPEL_OK && !write_file(world, path, &saved)) {
        status = errno == ENOMEM ? imp_out_of_memory(world)
                                 : imp_fail(world, IMPEL_IO_ERROR, "cannot write the save '%s': %s",
                                            path, strerror(errno));
    }
    impel_bytes_free(&saved);
    return status;
}
