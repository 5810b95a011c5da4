/* The game's side of a reload. */
#include "api/pacing.h"
#include "api/patches.h"
#include "api/reload.h"
#include "api/sensing.h"
#include "api/values.h"
#include "api/wiring.h"

/* For an error about something that the edited program no longer has. */
static text *begin_error_at_start(reload *self)
{
    text *error = imp_begin_error(self->world);
    imp_locate_error(error, self->loaded, (location){0, 1, 1});
    return error;
}

/* Entities and types. */

static impel_status pair_entities(reload *self)
{
    impel_status status = imp_check_entity_names(self->world, self->loaded, self->former);
    for (uint32_t i = 0; status == IMPEL_OK && i < self->loaded->program->entity_count; i++) {
        loaded_entity *entity = &self->loaded->entities[i];
        entity->former = imp_names_find(&self->world->entities, entity->name);
        if (entity->former) {
            entity->former->successor = entity;
        }
    }
    for (uint32_t i = 0; status == IMPEL_OK && i < self->former->program->entity_count; i++) {
        const loaded_entity *entity = &self->former->entities[i];
        if (entity->users > 0 && !entity->successor) {
            imp_text_printf(begin_error_at_start(self),
                            "entity '%s' is gone, but it still has living agents", entity->name);
            status = IMPEL_IN_USE;
        }
    }
    return status;
}

static void unpair_entities(const reload *self)
{
    for (uint32_t i = 0; i < self->former->program->entity_count; i++) {
        self->former->entities[i].successor = NULL;
    }
}

static void inherit_first_types(reload *self)
{
    table by_name = {0};
    for (uint32_t i = 0; i < self->former->program->type_count; i++) {
        (void)imp_names_add(&by_name, &self->scratch.allocator,
                            (void *)self->former->first_types[i]);
    }
    for (uint32_t i = 0; i < self->loaded->program->type_count; i++) {
        const wme_type *first = imp_names_find(&by_name, self->loaded->types[i]->name);
        self->loaded->first_types[i] = first ? first : self->loaded->types[i];
    }
}

static impel_status wire_entities(const reload *self)
{
    impel_world *world = self->world;
    impel_status status = IMPEL_OK;
    for (uint32_t i = 0; status == IMPEL_OK && i < self->loaded->program->entity_count; i++) {
        loaded_entity *entity = &self->loaded->entities[i];
        if (!imp_names_add(&world->entities, &world->pool.allocator, entity)) {
            status = imp_out_of_memory(world);
        } else if (entity->former && entity->former->users > 0) {
            status = imp_use_entity(world, entity);
        }
    }
    return status;
}

/* Layouts. */

static location place_of(const loaded_program *loaded, const wme_type *type)
{
    uint32_t index = 0;
    while (loaded->types[index] != type) {
        index++;
    }
    return loaded->program->types[index].where;
}

static impel_status refit_layout(reload *self, const layout *earlier, layout **out)
{
    impel_world *world = self->world;
    const wme_type *type = imp_catalog_find(&world->catalog, earlier->type->name);
    if (!type || type->is_event) {
        imp_text_printf(begin_error_at_start(self),
                        "WME type '%s' is gone, but the game has a layout for it",
                        earlier->type->name);
        return IMPEL_UNBOUND;
    }
    impel_status status = imp_layout_refit(world, earlier, type, out);
    if (status == IMPEL_OK || status == IMPEL_NO_MEMORY) {
        return status;
    }
    const char *why = imp_arena_string(&self->scratch, impel_last_error(world));
    if (!why) {
        return imp_out_of_memory(world);
    }
    text *error = imp_begin_error(world);
    imp_locate_error(error, self->loaded, place_of(self->loaded, type));
    imp_text_printf(error, "a layout of the game's does not fit: %s", why);
    return IMPEL_UNBOUND;
}

static impel_status refit_layouts(reload *self)
{
    const slots *layouts = &self->world->layouts;
    self->new_layouts = ARENA_ARRAY(&self->scratch, layout *, layouts->all.count);
    impel_status status = self->new_layouts ? IMPEL_OK : imp_out_of_memory(self->world);
    for (size_t slot = 0; status == IMPEL_OK && slot < layouts->all.count; slot++) {
        const layout *earlier = layouts->all.items[slot].item;
        if (earlier && earlier->type->users == 0) {
            status = refit_layout(self, earlier, &self->new_layouts[slot]);
        }
    }
    return status;
}

/* Patches. */

static void note_lost_patch(void *user, const agent_proxy *proxy, const source_file *source,
                            const char *why)
{
    imp_note_in_report(user,
                       (impel_restart){.kind = IMPEL_RESTART_DROPPED_PATCH,
                                       .agent = UNPACKED(impel_agent_id, (proxy ? proxy->id : 0)),
                                       .agent_user = proxy ? proxy->user : NULL,
                                       .name = source->path,
                                       .errors = why});
}

/* `entity` is NULL if it is gone. */
static bool carry_patches(reload *self, const list *earlier, loaded_entity *entity,
                          agent_proxy *proxy)
{
    patch_listener listener = {note_lost_patch, self};
    LIST_FOR_EACH (const applied_patch, each, earlier, link) {
        if (!entity) {
            note_lost_patch(self, NULL, imp_patch_source(each->compiled), "its entity is gone");
        } else if (!imp_reinstate_patch(self->world, entity, proxy, each->serial,
                                        imp_patch_source(each->compiled), &listener)) {
            return false;
        }
    }
    return !entity || imp_fit_patches(self->world, entity, proxy, &listener);
}

static bool refit_patches(reload *self)
{
    const impel_world *world = self->world;
    self->old_patches = ARENA_ARRAY(&self->scratch, list, world->agents.all.count);
    bool had_memory = self->old_patches != NULL;
    for (uint32_t i = 0; had_memory && i < self->former->program->entity_count; i++) {
        const loaded_entity *entity = &self->former->entities[i];
        had_memory = carry_patches(self, &entity->patches, entity->successor, NULL);
    }
    for (size_t slot = 0; had_memory && slot < world->agents.all.count; slot++) {
        agent_proxy *proxy = agent_of_program(world, slot, self->former);
        if (proxy) {
            self->old_patches[slot] = proxy->patches;
            proxy->patches = (list){0};
            had_memory =
                carry_patches(self, &self->old_patches[slot], proxy->entity->successor, proxy);
        }
    }
    return had_memory;
}

/* The whole. */

static void forget_entities(impel_world *world, const loaded_program *loser)
{
    for (uint32_t i = 0; i < loser->program->entity_count; i++) {
        imp_names_remove(&world->entities, &loser->entities[i]);
        imp_forget_patches(world, &loser->entities[i].patches);
    }
}

/* However far the fitting got after the types. */
void imp_unfit_edition(reload *self)
{
    impel_world *world = self->world;
    for (size_t slot = 0; self->old_patches && slot < world->agents.all.count; slot++) {
        if (self->old_patches[slot].first) {
            agent_proxy *proxy = world->agents.all.items[slot].item;
            imp_forget_patches(world, &proxy->patches);
            proxy->patches = self->old_patches[slot];
        }
    }
    for (size_t slot = 0; self->new_layouts && slot < world->layouts.all.count; slot++) {
        if (self->new_layouts[slot]) {
            imp_layout_free(world, self->new_layouts[slot]);
        }
    }
    forget_entities(world, self->loaded);
    imp_release_entities(world, self->loaded);
    frame_clear(&world->pending.changes);
    (void)imp_enter_types(world, self->former, self->loaded);
    unpair_entities(self);
}

impel_status imp_fit_edition(reload *self)
{
    impel_status status = pair_entities(self);
    if (status == IMPEL_OK) {
        status = imp_enter_types(self->world, self->loaded, self->former);
    }
    if (status != IMPEL_OK) {
        unpair_entities(self);
        return status;
    }
    inherit_first_types(self);
    status = wire_entities(self);
    if (status == IMPEL_OK) {
        status = refit_layouts(self);
    }
    if (status == IMPEL_OK && (!refit_patches(self) || self->scratch.failed)) {
        status = imp_out_of_memory(self->world);
    }
    if (status != IMPEL_OK) {
        imp_unfit_edition(self);
    }
    return status;
}

static void adopt_agent(impel_world *world, agent_proxy *proxy)
{
    bool begins_to_sense = proxy->entity->own_feeds && !proxy->entity->former->own_feeds;
    if (begins_to_sense) {
        proxy->sensed_at = -1;
    }
    if (proxy->is_paced) {
        imp_mark_pace(world, proxy);
    } else if (begins_to_sense) {
        start_sensing(world, &world->sensing_agents, &proxy->sensing_link);
    } else if (!proxy->entity->own_feeds && proxy->entity->former->own_feeds) {
        stop_sensing(world, &world->sensing_agents, &proxy->sensing_link);
    }
}

void imp_adopt_edition(reload *self)
{
    impel_world *world = self->world;
    forget_entities(world, self->former);
    for (uint32_t i = 0; i < self->loaded->program->entity_count; i++) {
        loaded_entity *entity = &self->loaded->entities[i];
        if (entity->users > 0) {
            imp_inherit_wiring(entity, entity->former);
        }
    }
    for (size_t slot = 0; slot < world->agents.all.count; slot++) {
        agent_proxy *proxy = agent_of_program(world, slot, self->loaded);
        if (proxy) {
            imp_forget_patches(world, &self->old_patches[slot]);
            adopt_agent(world, proxy);
        }
    }
    for (size_t slot = 0; slot < world->layouts.all.count; slot++) {
        if (self->new_layouts[slot]) {
            imp_layout_free(world, world->layouts.all.items[slot].item);
            world->layouts.all.items[slot].item = self->new_layouts[slot];
        }
    }
    self->loaded->watch = self->former->watch;
}
