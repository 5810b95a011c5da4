#include "api/goals.h"

#include "api/acts.h"
#include "api/values.h"

typedef struct game_goal {
    list_link link;
    uint64_t serial;
    agent_proxy *agent;
    void (*on_end)(const impel_goal_end *end, void *user);
    void *user;
} game_goal;

static game_goal *find_goal(const impel_world *world, uint64_t serial)
{
    return imp_table_find(&world->goals, imp_hash_number(serial), NULL, NULL);
}

static void forget(impel_world *world, game_goal *goal)
{
    imp_table_remove(&world->goals, imp_hash_number(goal->serial), goal);
    list_remove(&goal->agent->goals, &goal->link);
    pool_give(&world->pool, goal, sizeof *goal);
}

static void end_goal(impel_world *world, game_goal *goal, impel_outcome outcome, const char *reason)
{
    game_goal ended = *goal;
    impel_goal_end end = {world,
                          {ended.serial},
                          outcome,
                          UNPACKED(impel_agent_id, ended.agent->id),
                          ended.agent->user,
                          reason};
    forget(world, goal);
    if (ended.on_end) {
        world->callback_depth++;
        ended.on_end(&end, ended.user);
        world->callback_depth--;
    }
}

void imp_deliver_goal_end(impel_world *world, const out_goal_end *end)
{
    game_goal *goal = find_goal(world, end->request);
    if (goal) {
        payload rest = PAYLOAD_OF(end);
        const char *reason = rest.at < rest.end ? imp_payload_text(&rest).bytes : NULL;
        end_goal(world, goal, (impel_outcome)end->outcome, reason);
    }
}

void imp_cancel_goals(impel_world *world, agent_proxy *proxy)
{
    while (proxy->goals.first) {
        end_goal(world, LIST_FIRST(&proxy->goals, game_goal, link), IMPEL_CANCELLED, NULL);
    }
}

void imp_forget_goals(impel_world *world, agent_proxy *proxy)
{
    while (proxy->goals.first) {
        forget(world, LIST_FIRST(&proxy->goals, game_goal, link));
    }
}

static bool takes(const goal_def *def, const impel_goal_desc *desc)
{
    if (def->parameters.slot_count != desc->arg_count || strcmp(def->name, desc->name) != 0) {
        return false;
    }
    for (size_t i = 0; i < desc->arg_count; i++) {
        if (def->parameters.slots[i].kind != (value_kind)desc->args[i].type) {
            return false;
        }
    }
    return true;
}

static impel_status no_such_goal(impel_world *world, const entity_def *entity,
                                 const impel_goal_desc *desc)
{
    imp_fail(world, IMPEL_NOT_FOUND, "entity '%s' has no behavior %s(", entity->name, desc->name);
    text *error = &world->error;
    for (size_t i = 0; i < desc->arg_count; i++) {
        imp_text_printf(error, "%s%s", i ? ", " : "",
                        imp_kind_name((value_kind)desc->args[i].type));
    }
    imp_text_printf(error, ")");
    for (uint32_t i = 0; i < entity->goal_count; i++) {
        const goal_def *def = entity->goals[i].goal;
        if (strcmp(def->name, desc->name) == 0) {
            imp_text_printf(error, "; it has %s(", def->name);
            imp_describe_types(error, &def->parameters);
            imp_text_printf(error, ")");
        }
    }
    return IMPEL_NOT_FOUND;
}

impel_status imp_check_arguments(impel_world *world, const impel_goal_desc *desc, const char *noun)
{
    if (!desc->name || (desc->arg_count > 0 && !desc->args)) {
        return imp_fail(world, IMPEL_INVALID, "the %s's name or arguments are NULL", noun);
    }
    char problem[PROBLEM_SIZE];
    size_t misfit = imp_find_misfit(desc->args, desc->arg_count, problem);
    return misfit == desc->arg_count ? IMPEL_OK
                                     : imp_fail(world, IMPEL_INVALID, "argument %zu of %s '%s' %s",
                                                misfit + 1, noun, desc->name, problem);
}

/* Finds the index of the entity's goal that the description means. */
static impel_status resolve(impel_world *world, const entity_def *entity,
                            const impel_goal_desc *desc, uint32_t *index)
{
    impel_status status = imp_check_arguments(world, desc, "goal");
    if (status != IMPEL_OK) {
        return status;
    }
    for (*index = 0; *index < entity->goal_count; ++*index) {
        if (takes(entity->goals[*index].goal, desc)) {
            return IMPEL_OK;
        }
    }
    return no_such_goal(world, entity, desc);
}

static game_goal *remember(impel_world *world, agent_proxy *proxy, uint64_t serial)
{
    game_goal *goal = pool_take(&world->pool, sizeof *goal);
    if (!goal ||
        !imp_table_add(&world->goals, &world->pool.allocator, imp_hash_number(serial), goal)) {
        imp_free(&world->pool.allocator, goal, sizeof *goal);
        return NULL;
    }
    *goal = (game_goal){.serial = serial, .agent = proxy};
    list_append(&proxy->goals, &goal->link);
    world->goal_count = serial > world->goal_count ? serial : world->goal_count;
    return goal;
}

bool imp_admit_goal(impel_world *world, agent_proxy *proxy, uint64_t serial)
{
    return remember(world, proxy, serial) != NULL;
}

void imp_offer_goal(impel_world *world, uint64_t serial, uint64_t saved_serial, const char *name,
                    const impel_restore_desc *desc)
{
    game_goal *goal = find_goal(world, serial);
    if (!goal || !desc->on_goal) {
        return;
    }
    impel_restored_goal shown = {.world = world,
                                 .id = {serial},
                                 .saved_id = {saved_serial},
                                 .agent = UNPACKED(impel_agent_id, goal->agent->id),
                                 .agent_user = goal->agent->user,
                                 .name = name};
    world->callback_depth++;
    desc->on_goal(&shown, desc->user);
    world->callback_depth--;
    goal = find_goal(world, serial);
    if (goal) {
        goal->on_end = shown.on_end;
        goal->user = shown.user;
    }
}

impel_status imp_track_goal(impel_world *world, agent_proxy *proxy, const impel_goal_desc *desc,
                            impel_goal_id *out)
{
    game_goal *goal = remember(world, proxy, next_goal_serial(world));
    if (!goal) {
        frame_cancel(&world->pending.changes);
        return imp_out_of_memory(world);
    }
    goal->on_end = desc->on_end;
    goal->user = desc->user;
    if (out) {
        out->serial = goal->serial;
    }
    return IMPEL_OK;
}

static impel_status write_order(impel_world *world, const agent_proxy *proxy, uint32_t index,
                                const impel_goal_desc *desc)
{
    in_goal order = {{IN_GOAL, 0}, proxy->id, next_goal_serial(world), index, desc->priority};
    frame_begin(&world->pending.changes, &order, sizeof order);
    for (size_t i = 0; i < desc->arg_count; i++) {
        imp_put_value(&world->pending.changes, &desc->args[i]);
    }
    return end_change(world);
}

impel_status impel_goal_start(impel_world *world, impel_agent_id agent_id,
                              const impel_goal_desc *given, impel_goal_id *out)
{
    impel_goal_desc desc;
    impel_status status = READ_OPTIONS(world, impel_goal_desc, user, given, &desc);
    agent_proxy *proxy = status == IMPEL_OK ? imp_require_agent(world, agent_id, &status) : NULL;
    if (!proxy) {
        return status;
    }
    uint32_t index = 0;
    status = resolve(world, proxy->entity->def, &desc, &index);
    if (status == IMPEL_OK) {
        status = write_order(world, proxy, index, &desc);
    }
    return status == IMPEL_OK ? imp_track_goal(world, proxy, &desc, out) : status;
}

impel_status impel_goal_cancel(impel_world *world, impel_goal_id goal_id)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    const game_goal *goal = find_goal(world, goal_id.serial);
    if (!goal) {
        return imp_fail(world, IMPEL_STALE_ID, "there is no such goal; has it ended?");
    }
    catch_up_on_mail(world);
    in_goal order = {.head = {IN_CANCEL, 0}, .agent = goal->agent->id, .request = goal->serial};
    frame_begin(&world->pending.changes, &order, sizeof order);
    return end_change(world);
}
