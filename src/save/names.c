#include "save/names.h"

const char *const imp_step_state_names[] = {
    [STATE_IDLE] = "idle",        [STATE_READY] = "ready",       [STATE_WAITING] = "waiting",
    [STATE_ACTING] = "acting",    [STATE_EXPANDED] = "expanded", [STATE_COMPLETED] = "completed",
    [STATE_SLEEPING] = "sleeping"};

const char *const imp_check_kind_names[] = {[CHECK_SUCCESS_TEST] = "success_test",
                                            [CHECK_WAIT] = "wait",
                                            [CHECK_TIMEOUT] = "timeout",
                                            [CHECK_CONTEXT] = "context_condition",
                                            [CHECK_SUCCESS_CONDITION] = "success_condition",
                                            [CHECK_CHART] = "chart_check"};

const char *imp_step_signature(arena *scratch, const step_def *def)
{
    if (def->kind == STEP_GOAL) {
        return def->goal->signature;
    }
    text signature = {.allocator = &scratch->allocator};
    imp_text_printf(&signature, "%s(", def->act->name);
    imp_describe_types(&signature, &def->act->parameters);
    imp_text_printf(&signature, ")");
    return imp_text_string(&signature);
}

const step_def *imp_step_signed(arena *scratch, const step_def *among, uint32_t count,
                                const char *signature)
{
    for (const step_def *each = among; count > 0; each++, count--) {
        const char *name = imp_step_name(each);
        if (strncmp(name, signature, strlen(name)) == 0 &&
            strcmp(imp_step_signature(scratch, each), signature) == 0) {
            return each;
        }
    }
    return NULL;
}

uint32_t imp_candidate_with(const goal_def *goal, uint64_t fingerprint)
{
    for (uint32_t i = 0; i < goal->candidate_count; i++) {
        if (goal->candidates[i]->fingerprint == fingerprint) {
            return i;
        }
    }
    return NO_INDEX;
}

const spawn_site *imp_spawn_site_with(const program *source, const entity_def *entity,
                                      uint64_t fingerprint)
{
    for (uint32_t i = 0; i < source->spawn_site_count; i++) {
        const spawn_site *site = &source->spawn_sites[i];
        if (site->goal->fingerprint == fingerprint && &source->entities[site->entity] == entity) {
            return site;
        }
    }
    return NULL;
}

bool imp_is_asked_of(const agent *self, const step *tested)
{
    const entity_def *entity = self->entity->def;
    for (uint32_t i = 0; tested->is_spawned && i < entity->joint_goal_count; i++) {
        if (tested->def == &entity->joint_goals[i]) {
            return true;
        }
    }
    return false;
}
