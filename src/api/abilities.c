#include "api/abilities.h"

#include "api/acts.h"
#include "api/functions.h"
#include "api/goals.h"
#include "api/values.h"
#include "plan/abilities.h"

/* Listing. */

static void list_ability(const ability_status *each, void *user)
{
    static const impel_ability_kind kinds[] = {[ABILITY_GOAL] = IMPEL_ABILITY_GOAL,
                                               [ABILITY_ACT] = IMPEL_ABILITY_ACT,
                                               [ABILITY_EVENT] = IMPEL_ABILITY_EVENT};
    listing *abilities = user;
    impel_ability *shown = imp_listing_add(abilities, sizeof *shown);
    if (shown) {
        *shown = (impel_ability){
            .name = each->name,
            .kind = kinds[each->kind],
            .is_enabled = each->is_enabled,
            .is_running = each->is_running,
            .reason = each->is_enabled ? NULL : imp_listing_text(abilities, each->reason),
            .cooldown_left = each->cooldown_left};
    }
}

typedef struct question {
    impel_world *world;
    uint64_t agent;
    const in_ability *order;
    const char **refusal;
} question;

/* A test that was left half way may have left its variables changed. */
static bool ask(void (*work)(core *agents, const void *argument), const question *asked)
{
    impel_world *world = asked->world;
    wait_for_loop(world);
    bool was_allowed = imp_allow_rehearsed_calls(world, true);
    world->core.broken = !imp_core_attempt(&world->core, work, asked);
    imp_allow_rehearsed_calls(world, was_allowed);
    return !world->core.broken;
}

static void list_abilities(core *agents, const void *argument)
{
    const question *asked = argument;
    agent *owner = find_agent(&agents->planner, asked->agent);
    if (owner) {
        imp_visit_abilities(owner, list_ability, &asked->world->listed_abilities);
    }
}

impel_status impel_agent_abilities(impel_world *world, impel_agent_id agent_id,
                                   impel_ability_list *out)
{
    impel_status status;
    if (!imp_require_agent(world, agent_id, &status)) {
        return status;
    }
    if (!out) {
        return imp_fail(world, IMPEL_INVALID, "there is nowhere to put the abilities");
    }
    listing *abilities = &world->listed_abilities;
    imp_listing_clear(abilities);
    if (!ask(list_abilities, &(question){.world = world, .agent = PACKED(agent_id)}) ||
        abilities->failed) {
        return imp_out_of_memory(world);
    }
    *out = (impel_ability_list){(const impel_ability *const *)abilities->shown.items,
                                abilities->shown.count};
    return IMPEL_OK;
}

/* Invoking. */

static impel_status check_ability(impel_world *world, const agent_proxy *proxy,
                                  const impel_goal_desc *desc)
{
    impel_status status = imp_check_arguments(world, desc, "ability");
    if (status == IMPEL_OK && !imp_has_goal_or_act(proxy->entity->def, desc->name) &&
        !imp_find_event(world, proxy->entity->owner, desc->name)) {
        return imp_fail(world, IMPEL_NOT_FOUND, "entity '%s' has no goal, act or event '%s'",
                        proxy->entity->name, desc->name);
    }
    return status;
}

/* Leaves it as the last of the pending changes. */
static const in_ability *write_order(impel_world *world, const agent_proxy *proxy,
                                     const impel_goal_desc *desc)
{
    frame *changes = &world->pending.changes;
    catch_up_on_mail(world);
    in_ability order = {{IN_ABILITY, 0}, proxy->id, next_goal_serial(world)};
    frame_begin(changes, &order, sizeof order);
    imp_frame_put_string(changes, desc->name);
    imp_put_tagged(changes, desc->args, desc->arg_count);
    return frame_end(changes) ? (const in_ability *)frame_record_at(changes, changes->open) : NULL;
}

static void find_refusal(core *agents, const void *argument)
{
    const question *asked = argument;
    agent *owner = find_agent(&agents->planner, asked->agent);
    payload rest = PAYLOAD_OF(asked->order);
    const char *name = imp_payload_text(&rest).bytes;
    *asked->refusal =
        owner ? imp_ability_refusal(owner, name, rest) : "the agent has not had a tick yet";
}

static impel_status check_is_enabled(impel_world *world, const in_ability *order)
{
    const char *reason = NULL;
    if (!ask(find_refusal, &(question){world, order->agent, order, &reason})) {
        return imp_out_of_memory(world);
    }
    return reason ? imp_fail(world, IMPEL_REFUSED, "%s", reason) : IMPEL_OK;
}

static impel_status invoke(impel_world *world, impel_agent_id agent_id, const impel_goal_desc *desc,
                           bool asks_first, impel_goal_id *out)
{
    impel_status status;
    agent_proxy *proxy = imp_require_agent(world, agent_id, &status);
    status = proxy ? check_ability(world, proxy, desc) : status;
    if (!proxy || status != IMPEL_OK) {
        return status;
    }
    const in_ability *order = write_order(world, proxy, desc);
    if (!order) {
        return imp_out_of_memory(world);
    }
    status = asks_first ? check_is_enabled(world, order) : IMPEL_OK;
    if (status != IMPEL_OK) {
        frame_cancel(&world->pending.changes);
        return status;
    }
    return imp_track_goal(world, proxy, desc, out);
}

impel_status impel_ability_invoke(impel_world *world, impel_agent_id agent_id,
                                  const impel_goal_desc *given, impel_goal_id *out)
{
    impel_goal_desc desc;
    impel_status status = READ_OPTIONS(world, impel_goal_desc, user, given, &desc);
    return status == IMPEL_OK ? invoke(world, agent_id, &desc, true, out) : status;
}

impel_status imp_order_ability(impel_world *world, impel_agent_id agent_id,
                               const impel_goal_desc *desc, impel_goal_id *out)
{
    return invoke(world, agent_id, desc, false, out);
}
