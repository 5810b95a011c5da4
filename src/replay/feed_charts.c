/* What a replay feeds to charts and to groups. */
#include "replay/feed.h"

#include "api/memories.h"
#include "api/values.h"
#include "replay/reading.h"
#include "replay/sources.h"

void imp_feed_signal(impel_replay *self, const json *order)
{
    impel_world *world = self->world;
    const char *name = imp_read_string(self, order, "signal");
    impel_agent_id receiver = imp_read_agent(self, order, "agent")->shown.id;
    if (json_get(order, "text")) {
        const char *data = imp_read_string(self, order, "text");
        imp_replay_require(self, impel_send_text(world, receiver, name, data));
        return;
    }
    size_t count = 0;
    const impel_value *values = imp_read_tagged(self, order, &count);
    imp_replay_require(self, impel_send(world, receiver, name, values, count));
}

/* Patches have the same numbers as they had in the game. A save does not have those that had been
 * reverted. */
void imp_feed_patch(impel_replay *self, const json *order)
{
    impel_world *world = self->world;
    int64_t next = (int64_t)world->patch_count + 1;
    int64_t most = self->has_restored ? JSON_SAFE_INTEGER : next;
    world->patch_count = (uint64_t)imp_read_integer(self, order, "patch", next, most) - 1;
    impel_patch_desc desc = {.size = sizeof desc,
                             .source = imp_edited_patch(self, imp_read_recorded_file(self, order))};
    if (json_get(order, "agent")) {
        desc.agent = imp_read_agent(self, order, "agent")->shown.id;
    } else {
        desc.entity = imp_read_string(self, order, "entity");
    }
    imp_require_compiled(self, impel_patch_apply(world, &desc, NULL), "patch that is applied");
}

void imp_feed_revert(impel_replay *self, const json *order)
{
    impel_patch_id id = {imp_read_unsigned(self, order, "revert")};
    imp_replay_require(self, impel_patch_revert(self->world, id));
}

static impel_group_id read_group(impel_replay *self, const json *holder, const char *key)
{
    const char *name = imp_read_string(self, holder, key);
    const opened_memory *found = imp_names_find(&self->world->memory_names, name);
    if (!found || !found->is_group) {
        imp_replay_refuse(self, "no group is named '%.100s'", name);
    }
    return UNPACKED(impel_group_id, found->id);
}

void imp_read_membership(impel_replay *self, const json *order, impel_agent_desc *desc)
{
    if (json_get(order, "group")) {
        desc->group = read_group(self, order, "group");
    }
    if (json_get(order, "role")) {
        desc->role = imp_read_string(self, order, "role");
    }
}

static impel_status change_group(impel_replay *self, const json *order, input_kind kind)
{
    impel_world *world = self->world;
    const char *word = imp_input_words.words[kind];
    if (kind == IN_OPEN_GROUP) {
        return impel_group_create(world, imp_read_string(self, order, word), &(impel_group_id){0});
    }
    if (kind == IN_JOIN) {
        impel_agent_desc desc = {0};
        imp_read_membership(self, order, &desc);
        return impel_agent_set_group(world, imp_read_agent(self, order, word)->shown.id, desc.group,
                                     desc.role);
    }
    impel_group_id changed = read_group(self, order, word);
    if (kind == IN_CLOSE_GROUP) {
        return impel_group_destroy(world, changed);
    }
    const character *commander =
        json_get(order, "agent") ? imp_read_agent(self, order, "agent") : NULL;
    return impel_group_set_commander(world, changed,
                                     commander ? commander->shown.id : (impel_agent_id){0});
}

void imp_feed_group(impel_replay *self, const json *order, input_kind kind)
{
    imp_replay_require(self, change_group(self, order, kind));
}
