#include "api/memories.h"

#include "api/agents.h"
#include "api/layouts.h"
#include "api/merge.h"
#include "api/values.h"

impel_memory_id impel_agent_memory(impel_agent_id agent_id)
{
    return (impel_memory_id){agent_id.slot, agent_id.generation};
}

static inline bool memory_exists(const impel_world *world, uint64_t id)
{
    return is_alive(world, id) || find_opened_memory(world, id);
}

impel_status imp_check_memory(impel_world *world, uint64_t id)
{
    if (memory_exists(world, id)) {
        return IMPEL_OK;
    }
    return imp_fail(world, IMPEL_STALE_ID, "there is no such memory, or its agent is gone");
}

/* The name lies after the struct. */
static size_t opened_size(const char *name)
{
    return sizeof(opened_memory) + strlen(name) + 1;
}

void imp_forget_memory(impel_world *world, opened_memory *forgotten)
{
    imp_names_remove(&world->memory_names, forgotten);
    if (forgotten->id) {
        slots_remove(forgotten->is_group ? &world->groups : &world->memories,
                     id_within_table(forgotten->id));
    }
    pool_give(&world->pool, forgotten, opened_size(forgotten->name));
}

bool imp_announce_memory(frame *changes, const opened_memory *opened)
{
    if (opened->is_group) {
        frame_begin(changes, &(in_group){{IN_OPEN_GROUP, 0}, opened->id, 0}, sizeof(in_group));
    } else {
        frame_begin(changes, &(in_memory){{IN_OPEN_MEMORY, 0}, opened->id}, sizeof(in_memory));
    }
    imp_frame_put_string(changes, opened->name);
    return frame_end(changes);
}

opened_memory *imp_open_memory(impel_world *world, const char *name, bool is_group)
{
    const impel_allocator *allocator = &world->pool.allocator;
    opened_memory *opened = imp_alloc(allocator, opened_size(name));
    if (!opened) {
        return NULL;
    }
    opened->name = memcpy(opened + 1, name, strlen(name) + 1);
    uint64_t id = slots_add(is_group ? &world->groups : &world->memories, allocator, opened);
    opened->id = id ? pack_id(2 * id_slot(id) + is_group, id_generation(id)) | NAMED_MEMORY_BIT : 0;
    opened->is_group = is_group;
    if (id && imp_names_add(&world->memory_names, allocator, opened) &&
        imp_announce_memory(&world->pending.changes, opened)) {
        return opened;
    }
    imp_forget_memory(world, opened);
    return NULL;
}

impel_status impel_memory_open(impel_world *world, const char *name, impel_memory_id *out)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    if (!is_name(name) || !out) {
        return imp_fail(world, IMPEL_INVALID,
                        "a memory needs a name in UTF-8, and a place for its id");
    }
    opened_memory *opened = imp_names_find(&world->memory_names, name);
    opened = opened ? opened : imp_open_memory(world, name, false);
    if (!opened) {
        return imp_out_of_memory(world);
    }
    *out = UNPACKED(impel_memory_id, opened->id);
    return IMPEL_OK;
}

impel_status impel_memory_destroy(impel_world *world, impel_memory_id memory_id)
{
    impel_status status =
        is_usable(world) ? imp_check_memory(world, PACKED(memory_id)) : why_unusable(world);
    if (status != IMPEL_OK) {
        return status;
    }
    opened_memory *opened = find_opened_memory(world, PACKED(memory_id));
    if (!opened || opened->is_group) {
        return imp_fail(world, IMPEL_INVALID,
                        opened ? "a group's memory is destroyed only with the group"
                               : "an agent's memory is destroyed only with the agent");
    }
    in_memory order = {{IN_CLOSE_MEMORY, 0}, opened->id};
    frame_begin(&world->pending.changes, &order, sizeof order);
    status = end_change(world);
    if (status == IMPEL_OK) {
        imp_forget_memory(world, opened);
    }
    return status;
}

/* The layout, if both ids are good; otherwise NULL and a status. */
static const layout *begin_push(impel_world *world, impel_memory_id memory_id,
                                impel_layout_id layout_id, impel_status *status)
{
    *status = is_usable(world) ? imp_check_memory(world, PACKED(memory_id)) : why_unusable(world);
    if (*status != IMPEL_OK) {
        return NULL;
    }
    const layout *found = slots_find(&world->layouts, PACKED(layout_id));
    if (!found) {
        *status = imp_fail(world, IMPEL_STALE_ID, "there is no such layout");
    }
    return found;
}

static impel_status end_push(impel_world *world)
{
    impel_status status = end_change(world);
    return status == IMPEL_OK && world->owes_frame ? imp_merge_last_change(world) : status;
}

/* The layout, if the push is of the usual kind: nothing is wrong with the world or the ids, there
 * is no merging to do, and the WME is all numbers, for which the frame has room. */
static inline const layout *find_usual(const impel_world *world, impel_memory_id memory_id,
                                       impel_layout_id layout_id)
{
    if (!is_surely_usable(world) || world->owes_frame || !memory_exists(world, PACKED(memory_id))) {
        return NULL;
    }
    const layout *found = slots_find(&world->layouts, PACKED(layout_id));
    bool fits = found && found->numbers_size > 0 &&
                frame_has_room(&world->pending.changes, sizeof(in_wmes) + found->numbers_size);
    return fits ? found : NULL;
}

/* Gives the room for its values. */
static inline cell *add_usual(impel_world *world, input_kind kind, impel_memory_id memory_id,
                              const layout *usual, size_t values_size)
{
    size_t size = sizeof(in_wmes) + values_size;
    in_wmes *order = frame_take_room(&world->pending.changes, size);
    fill_in_wmes(order, kind, PACKED(memory_id), usual);
    order->head.size = (uint32_t)size;
    return (cell *)(order + 1);
}

OUT_OF_LINE static impel_status push_any(impel_world *world, impel_memory_id memory_id,
                                         impel_layout_id layout_id, const void *data,
                                         input_kind kind)
{
    impel_status status;
    const layout *found = begin_push(world, memory_id, layout_id, &status);
    if (!found) {
        return status;
    }
    frame *changes = &world->pending.changes;
    begin_wmes(changes, kind, PACKED(memory_id), found);
    status = imp_put_wme(world, changes, found, data);
    if (status != IMPEL_OK) {
        frame_cancel(changes);
        return status;
    }
    return end_push(world);
}

static inline impel_status push(impel_world *world, impel_memory_id memory_id,
                                impel_layout_id layout_id, const void *data, input_kind kind)
{
    const layout *usual = find_usual(world, memory_id, layout_id);
    if (!usual || !data) {
        return push_any(world, memory_id, layout_id, data, kind);
    }
    copy_numbers(add_usual(world, kind, memory_id, usual, usual->numbers_size), usual, data);
    return IMPEL_OK;
}

impel_status impel_wme_put(impel_world *world, impel_memory_id memory_id, impel_layout_id layout_id,
                           const void *data)
{
    return push(world, memory_id, layout_id, data, IN_PUT);
}

impel_status impel_wme_add(impel_world *world, impel_memory_id memory_id, impel_layout_id layout_id,
                           const void *data)
{
    return push(world, memory_id, layout_id, data, IN_ADD);
}

OUT_OF_LINE static impel_status remove_any(impel_world *world, impel_memory_id memory_id,
                                           impel_layout_id layout_id, impel_value key)
{
    impel_status status;
    const layout *found = begin_push(world, memory_id, layout_id, &status);
    if (!found) {
        return status;
    }
    const wme_type *type = found->type;
    if (type->key == NO_INDEX) {
        return imp_fail(world, IMPEL_INVALID, "'%s' has no key to remove by; use impel_wme_clear",
                        type->name);
    }
    char problem[PROBLEM_SIZE];
    if (!imp_value_fits(&key, type->fields.slots[type->key].kind, problem)) {
        return imp_fail(world, IMPEL_INVALID, "the key of '%s' %s", type->name, problem);
    }
    in_wmes order = {{IN_REMOVE, 0}, PACKED(memory_id), type->id, 0};
    frame_begin(&world->pending.changes, &order, sizeof order);
    imp_put_value(&world->pending.changes, &key);
    return end_push(world);
}

impel_status impel_wme_remove(impel_world *world, impel_memory_id memory_id,
                              impel_layout_id layout_id, impel_value key)
{
    const layout *usual = find_usual(world, memory_id, layout_id);
    if (!usual || usual->type->key == NO_INDEX || usual->fields[0].kind != (value_kind)key.type) {
        return remove_any(world, memory_id, layout_id, key);
    }
    *add_usual(world, IN_REMOVE, memory_id, usual, sizeof(cell)) =
        cell_at((value_kind)key.type, &key.as);
    return IMPEL_OK;
}

impel_status impel_wme_clear(impel_world *world, impel_memory_id memory_id,
                             impel_layout_id layout_id)
{
    impel_status status;
    const layout *found = begin_push(world, memory_id, layout_id, &status);
    if (!found) {
        return status;
    }
    in_wmes order = {{IN_CLEAR, 0}, PACKED(memory_id), found->type->id, 0};
    frame_begin(&world->pending.changes, &order, sizeof order);
    return end_push(world);
}
