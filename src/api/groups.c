#include "api/groups.h"

#include "api/acts.h"
#include "api/memories.h"
#include "api/values.h"

#include <inttypes.h>
#include <stdio.h>

impel_memory_id impel_group_memory(impel_group_id group_id)
{
    return (impel_memory_id){group_id.slot, group_id.generation};
}

/* The living group, or NULL and a status. */
static opened_memory *require_group(impel_world *world, impel_group_id id, impel_status *status)
{
    if (!is_usable(world)) {
        *status = why_unusable(world);
        return NULL;
    }
    opened_memory *found = find_opened_memory(world, PACKED(id));
    if (!found || !found->is_group) {
        *status =
            imp_fail(world, IMPEL_STALE_ID, "%s",
                     PACKED(id) != 0 ? "there is no such group; was it destroyed?"
                                     : "the world's own group cannot be commanded or destroyed");
        return NULL;
    }
    *status = IMPEL_OK;
    return found;
}

impel_status imp_check_membership(impel_world *world, impel_group_id group_id, const char *role)
{
    impel_status status = IMPEL_OK;
    if (PACKED(group_id) != 0 && !require_group(world, group_id, &status)) {
        return status;
    }
    return !role || is_name(role)
               ? IMPEL_OK
               : imp_fail(world, IMPEL_INVALID, "a role needs a name in UTF-8, or NULL");
}

impel_status impel_group_create(impel_world *world, const char *name, impel_group_id *out)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    if ((name && !is_name(name)) || !out) {
        return imp_fail(world, IMPEL_INVALID,
                        "a group needs a name in UTF-8, or NULL, and a place for its id");
    }
    char made_up[sizeof "Group#" + NUMBER_TEXT_SIZE];
    while (!name) {
        (void)snprintf(made_up, sizeof made_up, "Group#%" PRIu64, ++world->unnamed_group_count);
        name = imp_names_find(&world->memory_names, made_up) ? NULL : made_up;
    }
    if (imp_names_find(&world->memory_names, name)) {
        return imp_fail(world, IMPEL_IN_USE, "there is already a group or a memory named '%s'",
                        name);
    }
    const opened_memory *opened = imp_open_memory(world, name, true);
    if (!opened) {
        return imp_out_of_memory(world);
    }
    *out = UNPACKED(impel_group_id, opened->id);
    return IMPEL_OK;
}

static void begin_order(impel_world *world, input_kind kind, uint64_t group_id, uint64_t agent_id)
{
    catch_up_on_mail(world);
    in_group order = {{kind, 0}, group_id, agent_id};
    frame_begin(&world->pending.changes, &order, sizeof order);
}

impel_status impel_group_destroy(impel_world *world, impel_group_id group_id)
{
    impel_status status;
    opened_memory *destroyed = require_group(world, group_id, &status);
    if (!destroyed) {
        return status;
    }
    begin_order(world, IN_CLOSE_GROUP, destroyed->id, 0);
    status = end_change(world);
    if (status == IMPEL_OK) {
        imp_forget_memory(world, destroyed);
    }
    return status;
}

impel_status impel_group_set_commander(impel_world *world, impel_group_id group_id,
                                       impel_agent_id commander)
{
    impel_status status;
    if (!require_group(world, group_id, &status) ||
        (PACKED(commander) != 0 && !imp_require_agent(world, commander, &status))) {
        return status;
    }
    begin_order(world, IN_COMMAND, PACKED(group_id), PACKED(commander));
    return end_change(world);
}

impel_status impel_agent_set_group(impel_world *world, impel_agent_id agent_id,
                                   impel_group_id group_id, const char *role)
{
    impel_status status;
    if (imp_require_agent(world, agent_id, &status)) {
        status = imp_check_membership(world, group_id, role);
    }
    if (status != IMPEL_OK) {
        return status;
    }
    begin_order(world, IN_JOIN, PACKED(group_id), PACKED(agent_id));
    imp_frame_put_string(&world->pending.changes, role);
    return end_change(world);
}
