#include "api/agents.h"

#include "api/acts.h"
#include "api/goals.h"
#include "api/groups.h"
#include "api/pacing.h"
#include "api/patches.h"
#include "api/sensing.h"
#include "api/values.h"
#include "api/wiring.h"

agent_proxy *imp_require_agent(impel_world *world, impel_agent_id id, impel_status *status)
{
    if (!is_usable(world)) {
        *status = why_unusable(world);
        return NULL;
    }
    agent_proxy *proxy = find_proxy(world, PACKED(id));
    *status = proxy ? IMPEL_OK
                    : imp_fail(world, IMPEL_STALE_ID, "there is no such agent; was it destroyed?");
    return proxy;
}

bool impel_agent_is_alive(const impel_world *world, impel_agent_id agent_id)
{
    return is_usable(world) && is_alive(world, PACKED(agent_id));
}

static impel_status check_variables(impel_world *world, const entity_def *def,
                                    const impel_agent_desc *desc)
{
    for (size_t i = 0; i < desc->variable_count; i++) {
        const impel_named_value *given = desc->variables ? &desc->variables[i] : NULL;
        if (!given || !given->name) {
            return imp_fail(world, IMPEL_INVALID, "variable %zu has no name", i + 1);
        }
        uint32_t slot = imp_shape_find(&def->variables, given->name);
        if (slot == NO_INDEX) {
            return imp_fail(world, IMPEL_NOT_FOUND, "entity '%s' has no variable '%s'", def->name,
                            given->name);
        }
        char problem[PROBLEM_SIZE];
        if (!imp_value_fits(&given->value, def->variables.slots[slot].kind, problem)) {
            return imp_fail(world, IMPEL_INVALID, "variable '%s' %s", given->name, problem);
        }
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (strcmp(desc->variables[earlier].name, given->name) == 0) {
                return imp_fail(world, IMPEL_INVALID, "variable '%s' is given twice", given->name);
            }
        }
    }
    return IMPEL_OK;
}

static bool write_spawn(impel_world *world, const agent_proxy *proxy, const impel_agent_desc *desc)
{
    const loaded_entity *entity = proxy->entity;
    uint64_t derived_seed = imp_hash_number(imp_hash_number(world->seed) + world->spawn_count);
    in_spawn order = {{IN_SPAWN, 0},
                      proxy->id,
                      entity->owner->id,
                      desc->seed ? desc->seed : derived_seed,
                      (uint32_t)(entity - entity->owner->entities),
                      desc->step_budget ? desc->step_budget : world->options.step_budget,
                      PACKED(desc->group),
                      desc->role != NULL};
    frame *changes = &world->pending.changes;
    frame_begin(changes, &order, sizeof order);
    if (desc->role) {
        imp_frame_put_string(changes, desc->role);
    }
    const shape *declared = &entity->def->variables;
    for (uint32_t slot = 0; slot < declared->slot_count; slot++) {
        for (size_t i = 0; i < desc->variable_count; i++) {
            if (strcmp(declared->slots[slot].name, desc->variables[i].name) == 0) {
                frame_put(changes, bits_cell(slot));
                imp_put_value(changes, &desc->variables[i].value);
            }
        }
    }
    return frame_end(changes);
}

agent_proxy *imp_admit_agent(impel_world *world, loaded_entity *entity)
{
    size_t slot_count = world->agents.all.count + 1;
    agent_proxy *proxy = VEC_RESERVE_SNUGLY(&world->pool.allocator, &world->generations, slot_count)
                             ? pool_take(&world->pool, sizeof *proxy)
                             : NULL;
    if (!proxy) {
        return NULL;
    }
    *proxy = (agent_proxy){.entity = entity, .sensed_at = -1};
    lock_take(&world->mailbox.lock);
    proxy->id = slots_add(&world->agents, &world->pool.allocator, proxy);
    lock_release(&world->mailbox.lock);
    if (!proxy->id) {
        pool_give(&world->pool, proxy, sizeof *proxy);
        return NULL;
    }
    if (id_generation(proxy->id) <= UINT8_MAX) {
        world->generations.items[id_slot(proxy->id)] = (uint8_t)id_generation(proxy->id);
    }
    if (entity->own_feeds) {
        start_sensing(world, &world->sensing_agents, &proxy->sensing_link);
    }
    return proxy;
}

/* From then on no id finds it, and no sensor is called for it. */
static void withdraw(impel_world *world, agent_proxy *proxy)
{
    lock_take(&world->mailbox.lock);
    slots_remove(&world->agents, proxy->id);
    lock_release(&world->mailbox.lock);
    world->generations.items[id_slot(proxy->id)] = 0;
    if (world->shown_agent == proxy->id) {
        world->shown_agent = 0;
    }
    if (world->sensed_agent == proxy) {
        world->sensed_agent = NULL;
    }
    if (proxy->is_paced) {
        imp_drop_pace(world, proxy);
    } else if (proxy->entity->own_feeds) {
        stop_sensing(world, &world->sensing_agents, &proxy->sensing_link);
    }
}

static agent_proxy *create_proxy(impel_world *world, loaded_entity *entity,
                                 const impel_agent_desc *desc)
{
    agent_proxy *proxy = imp_admit_agent(world, entity);
    if (!proxy) {
        return NULL;
    }
    proxy->user = desc->user;
    size_t earlier_changes = world->pending.changes.bytes.count;
    if (write_spawn(world, proxy, desc) && imp_set_interval(world, proxy, desc->interval) &&
        imp_patch_newcomer(world, proxy)) {
        return proxy;
    }
    world->pending.changes.bytes.count = earlier_changes;
    withdraw(world, proxy);
    pool_give(&world->pool, proxy, sizeof *proxy);
    return NULL;
}

static impel_status prepare_spawn(impel_world *world, const impel_agent_desc *desc,
                                  loaded_entity **entity)
{
    if (world->closing) {
        return imp_fail(world, IMPEL_IN_CALLBACK, "the world is being destroyed");
    }
    impel_status status = imp_find_entity(world, desc->entity, entity);
    if (status == IMPEL_OK) {
        status = check_variables(world, (*entity)->def, desc);
    }
    if (status == IMPEL_OK) {
        status = imp_check_interval(world, desc->interval);
    }
    if (status == IMPEL_OK) {
        status = imp_check_membership(world, desc->group, desc->role);
    }
    return status == IMPEL_OK ? imp_use_entity(world, *entity) : status;
}

impel_status impel_spawn(impel_world *world, const impel_agent_desc *given, impel_agent_id *out)
{
    impel_agent_desc desc = {.size = sizeof desc};
    impel_agent_desc defaults = desc;
    loaded_entity *entity = NULL;
    impel_status status =
        READ_OPTIONS(world, impel_agent_desc, interval, given ? given : &defaults, &desc);
    if (status == IMPEL_OK) {
        status = prepare_spawn(world, &desc, &entity);
    }
    if (status != IMPEL_OK || !entity) {
        return status;
    }
    agent_proxy *proxy = create_proxy(world, entity, &desc);
    if (!proxy) {
        release_entity(world, entity);
        return imp_out_of_memory(world);
    }
    world->spawn_count++;
    if (out) {
        *out = UNPACKED(impel_agent_id, proxy->id);
    }
    return IMPEL_OK;
}

static bool write_order(impel_world *world, input_kind kind, uint64_t id)
{
    catch_up_on_mail(world);
    in_agent order = {{kind, 0}, id, world->now};
    return frame_add(&world->pending.changes, &order, sizeof order);
}

/* This cannot fail, since the game is about to free its object. The id goes first, so that the
 * callbacks find the agent gone. */
static void destroy(impel_world *world, agent_proxy *proxy)
{
    if (proxy->entity->owner->program->function_count > 0) {
        wait_for_loop(world); /* it may be about to hand a function the agent's user pointer */
    }
    withdraw(world, proxy);
    if (!world->closing &&
        !(write_order(world, IN_DESTROY, proxy->id) && imp_write_dropped_patches(world, proxy))) {
        world->broken = true;
    }
    imp_forget_patches(world, &proxy->patches);
    imp_abort_acts(world, proxy);
    imp_cancel_goals(world, proxy);
    release_entity(world, proxy->entity);
    pool_give(&world->pool, proxy, sizeof *proxy);
}

impel_status impel_agent_destroy(impel_world *world, impel_agent_id agent_id)
{
    impel_status status;
    agent_proxy *proxy = imp_require_agent(world, agent_id, &status);
    if (proxy) {
        destroy(world, proxy);
    }
    return status;
}

static void forget(impel_world *world, agent_proxy *proxy)
{
    withdraw(world, proxy);
    imp_forget_patches(world, &proxy->patches);
    imp_forget_acts(world, proxy);
    imp_forget_goals(world, proxy);
    release_entity(world, proxy->entity);
    pool_give(&world->pool, proxy, sizeof *proxy);
}

static void end_all(impel_world *world, void (*end)(impel_world *world, agent_proxy *proxy))
{
    for (size_t slot = 0; slot < world->agents.all.count; slot++) {
        if (world->agents.all.items[slot].item) {
            end(world, world->agents.all.items[slot].item);
        }
    }
}

void imp_destroy_agents(impel_world *world)
{
    end_all(world, destroy);
}

void imp_forget_agents(impel_world *world)
{
    end_all(world, forget);
}

impel_status impel_agent_set_paused(impel_world *world, impel_agent_id agent_id, bool paused)
{
    impel_status status;
    agent_proxy *proxy = imp_require_agent(world, agent_id, &status);
    if (!proxy || proxy->paused == paused) {
        return status;
    }
    if (!write_order(world, paused ? IN_PAUSE : IN_RESUME, proxy->id)) {
        return imp_out_of_memory(world);
    }
    proxy->paused = paused;
    return IMPEL_OK;
}
