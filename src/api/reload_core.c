/* The agents' side of a reload: a save, in which every id stays as it is. */
#include "api/patches.h"
#include "api/reload.h"
#include "api/restoring.h"
#include "api/values.h"
#include "save/save.h"

static uint64_t unchanged(void *user, uint64_t saved)
{
    (void)user;
    return saved;
}

static uint64_t same_request(void *user, uint64_t agent_id, uint64_t saved, const char *name)
{
    (void)agent_id;
    (void)name;
    return unchanged(user, saved);
}

static const agent_proxy *proxy_of(void *user, uint64_t agent_id)
{
    return find_proxy(((const reload *)user)->world, agent_id);
}

static void find_entity(void *user, uint64_t agent_id, uint64_t *program_id, uint32_t *index)
{
    const loaded_entity *entity = proxy_of(user, agent_id)->entity;
    *program_id = entity->owner->id;
    *index = (uint32_t)(entity - entity->owner->entities);
}

static const chart_def *find_form(void *user, uint64_t agent_id, size_t index)
{
    return imp_patched_chart(proxy_of(user, agent_id), index);
}

static void note_act(void *user, uint64_t agent_id, uint64_t saved, uint64_t id, const char *name,
                     const act_def *def)
{
    (void)agent_id;
    (void)name;
    (void)def;
    reload *self = user;
    if (!id &&
        !frame_add(&self->farewell, &(out_abort){{OUT_ABORT, 0}, saved}, sizeof(out_abort))) {
        self->scratch.failed = true;
    }
}

static void note_restart(void *user, uint64_t agent_id, const char *signature)
{
    imp_note_in_report(user, (impel_restart){.kind = IMPEL_RESTART_BEHAVIOR,
                                             .agent = UNPACKED(impel_agent_id, agent_id),
                                             .agent_user = proxy_of(user, agent_id)->user,
                                             .name = signature});
}

/* Other threads reach a program through its agents. */
static void hand_over(impel_world *world, const loaded_program *from, loaded_program *to)
{
    lock_take(&world->mailbox.lock);
    for (size_t slot = 0; slot < world->agents.all.count; slot++) {
        agent_proxy *proxy = agent_of_program(world, slot, from);
        if (proxy) {
            proxy->entity =
                proxy->entity->successor ? proxy->entity->successor : proxy->entity->former;
        }
    }
    lock_release(&world->mailbox.lock);
    world->programs.all.items[id_slot(to->id)].item = to;
}

static impel_status restore(reload *self, const text *saved, const restorer *host, text *problem)
{
    impel_world *world = self->world;
    const datum *whole =
        imp_parse_document(&self->scratch, saved->bytes.items, saved->bytes.count, problem);
    if (!whole) {
        return problem->bytes.count > 0 ? IMPEL_INVALID : IMPEL_NO_MEMORY;
    }
    hand_over(world, self->former, self->loaded);
    impel_status status = imp_renew_core(world) ? imp_core_restore(&world->core, whole, true, host,
                                                                   &world->output, problem)
                                                : IMPEL_NO_MEMORY;
    status = self->scratch.failed ? IMPEL_NO_MEMORY : status;
    if (status != IMPEL_OK) {
        hand_over(world, self->loaded, self->former);
    }
    return status;
}

static impel_status transplant(reload *self, text *problem)
{
    core *agents = &self->world->core;
    restorer host = {.outside = {.agent = unchanged, .handle = unchanged, .user = self},
                     .group = unchanged,
                     .entity = find_entity,
                     .form = find_form,
                     .request = same_request,
                     .act = note_act,
                     .restarted = note_restart};
    if (!imp_core_end_changed(agents, self->id, self->loaded->program, &host, &self->farewell)) {
        return IMPEL_NO_MEMORY;
    }
    document_writer saved;
    imp_document_begin(&saved, &self->world->options.allocator);
    impel_status status = imp_core_save(agents, NULL, 0, &saved, problem);
    if (status == IMPEL_OK) {
        status = imp_document_end(&saved) ? restore(self, &saved.bytes, &host, problem)
                                          : IMPEL_NO_MEMORY;
    }
    imp_document_free(&saved);
    return status;
}

impel_status imp_transplant_agents(reload *self)
{
    impel_world *world = self->world;
    core_copy earlier = {0};
    if (!imp_core_copy(&world->core, &earlier)) {
        imp_core_drop_copy(&world->core, &earlier);
        return imp_out_of_memory(world);
    }
    /* What may yet be undone is not to be explained. */
    struct observer *observers = world->core.planner.observers;
    world->core.planner.observers = NULL;
    text problem = {.allocator = &self->scratch.allocator};
    impel_status status = transplant(self, &problem);
    world->core.planner.observers = observers;
    if (status != IMPEL_OK) {
        imp_core_revert(&world->core, &earlier);
        frame_clear(&world->output);
        world->output.failed = false;
    }
    imp_core_drop_copy(&world->core, &earlier);
    if (status == IMPEL_INVALID) {
        return imp_fail(world, status, "%s: error: the agents cannot be carried over: %s",
                        self->loaded->program->files[0].path, imp_text_string(&problem));
    }
    return status == IMPEL_OK ? IMPEL_OK : imp_out_of_memory(world);
}
