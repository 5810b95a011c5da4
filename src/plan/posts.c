#include "plan/posts.h"

#include "plan/checks.h"
#include "plan/messages.h"

static kit_type type_for(const step *ended)
{
    switch (ended->def->kind) {
    case STEP_ACT:
        return KIT_ACT_POST;
    case STEP_MENTAL:
        return KIT_MENTAL_POST;
    case STEP_WAIT:
        return KIT_WAIT_POST;
    default:
        return is_goal(ended) ? KIT_GOAL_POST : KIT_POST;
    }
}

static memory *memory_for(agent *self, const step_def *def)
{
    if (def->post_memory == OWN_MEMORY) {
        return &self->mind.memory;
    }
    named_memory *name = self->mind.image->memories[def->post_memory];
    return imp_group_resolve(group_of(&self->mind.memory), name);
}

void imp_post_completion(agent *self, step *ended, impel_outcome outcome)
{
    const step_def *def = ended->def;
    memory *into = memory_for(self, def);
    if (into->count >= LIMIT_WMES) {
        imp_report(self, IMPEL_MESSAGE_LIMIT, ended, def->where,
                   "nothing was posted, as the memory has %d WMEs, the limit", LIMIT_WMES);
        imp_forfeit_turn(self);
        return;
    }
    store *shared = store_of(self);
    const mirror_kit *kit = &self->planner->kit;
    kit_type type = type_for(ended);
    wme *post = imp_wme_create(shared, id_of(self), kit->types[type]);
    imp_kit_set_text(kit, shared, post, FIELD_POST_BEHAVIOR,
                     imp_named_behavior_of(ended)->def->signature);
    imp_kit_set_text(kit, shared, post, FIELD_POST_AGENT, self->entity->def->name);
    imp_kit_set(kit, shared, post, FIELD_POST_TIME, int_cell(shared->now / IMPEL_MS(1)));
    cell status = int_cell(outcome != IMPEL_SUCCESS);
    if (type == KIT_GOAL_POST) {
        imp_kit_set_text(kit, shared, post, FIELD_GOAL_POST_SIGNATURE,
                         def->goal ? def->goal->signature : "");
        imp_kit_set(kit, shared, post, FIELD_GOAL_POST_STATUS, status);
    } else if (type == KIT_ACT_POST) {
        imp_kit_set_text(kit, shared, post, FIELD_ACT_POST_SIGNATURE, def->act->name);
        imp_kit_set(kit, shared, post, FIELD_ACT_POST_STATUS, status);
    }
    imp_memory_add(shared, into, post);
    take_woken_checks(self->planner);
}
