#include "lang/spelling.h"

#include "api/agents.h"
#include "api/reasons.h"
#include "api/values.h"
#include "explain/journal.h"
#include "explain/standing.h"
#include "explain/words.h"

#include <inttypes.h>

impel_status impel_keep_reasons(impel_world *world, impel_agent_id agent_id, bool keep)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    impel_status status;
    if (PACKED(agent_id) != 0 && !imp_require_agent(world, agent_id, &status)) {
        return status;
    }
    wait_for_loop(world);
    if (!world->journal) {
        world->journal = imp_journal_create(&world->core.planner, &world->options.allocator);
    }
    return world->journal && imp_journal_keep(world->journal, PACKED(agent_id), keep)
               ? IMPEL_OK
               : imp_out_of_memory(world);
}

void imp_forget_reasons(impel_world *world)
{
    if (world->journal) {
        imp_journal_start_afresh(world->journal, &world->agents);
    }
}

static impel_status check_goal_name(impel_world *world, const entity_def *entity, const char *name)
{
    if (imp_has_goal_or_act(entity, name)) {
        return IMPEL_OK;
    }
    guess meant = {.written = name};
    for (uint32_t i = 0; i < entity->goal_count; i++) {
        imp_guess_name(&meant, entity->goals[i].goal->name);
    }
    for (uint32_t i = 0; i < entity->joint_goal_count; i++) {
        imp_guess_name(&meant, entity->joint_goals[i].goal->name);
    }
    for (uint32_t i = 0; i < entity->act_count; i++) {
        imp_guess_name(&meant, entity->acts[i].name);
    }
    imp_fail(world, IMPEL_NOT_FOUND, "entity '%s' has no goal or act '%s'", entity->name, name);
    if (meant.nearest) {
        imp_text_printf(&world->error, "; did you mean '%s'?", meant.nearest);
    }
    return IMPEL_NOT_FOUND;
}

typedef struct question {
    impel_world *world;
    uint64_t agent;
    const char *goal;
} question;

static void answer(core *agents, const void *argument)
{
    const question *asked = argument;
    text *out = &asked->world->explanation;
    agent *explained = find_agent(&agents->planner, asked->agent);
    if (!explained) {
        imp_text_printf(out, "The agent has not had a tick yet.\n");
        return;
    }
    imp_text_printf(out, "Tick %" PRIu64 ", at ", agents->planner.tick_number);
    imp_say_time(out, agents->planner.store.now);
    imp_text_printf(out, ".\n");
    imp_journal_write(asked->world->journal, explained, asked->goal, out);
    imp_explain_standing(out, explained, asked->goal);
}

impel_status impel_why(impel_world *world, impel_agent_id agent_id, const char *goal,
                       const char **out)
{
    impel_status status;
    const agent_proxy *proxy = imp_require_agent(world, agent_id, &status);
    if (!proxy) {
        return status;
    }
    if (!out) {
        return imp_fail(world, IMPEL_INVALID, "there is nowhere to put the explanation");
    }
    status = goal ? check_goal_name(world, proxy->entity->def, goal) : IMPEL_OK;
    if (status != IMPEL_OK) {
        return status;
    }
    wait_for_loop(world);
    imp_text_clear(&world->explanation);
    /* A test that was left half way may have left its variables changed. */
    world->core.broken =
        !imp_core_attempt(&world->core, answer, &(question){world, proxy->id, goal});
    if (world->core.broken || world->explanation.failed) {
        return imp_out_of_memory(world);
    }
    *out = imp_text_string(&world->explanation);
    return IMPEL_OK;
}
