#include "api/wiring.h"

#include "api/sensing.h"

void imp_release_feed(impel_world *world, feed *released)
{
    if (--released->users > 0) {
        return;
    }
    if (released->memory_name) {
        stop_sensing(world, &world->shared_feeds, &released->link);
        pool_give(&world->pool, released->memory_name, strlen(released->memory_name) + 1);
    }
    released->sensor->binding.users--;
    imp_layout_free(world, released->layout);
    pool_give(&world->pool, released, sizeof *released);
}

void imp_unwire(impel_world *world, loaded_entity *entity)
{
    for (uint32_t i = 0; i < entity->def->act_count; i++) {
        if (entity->actuators[i]) {
            entity->actuators[i]->binding.users--;
            entity->actuators[i] = NULL;
        }
    }
    for (uint32_t i = 0; i < entity->def->sensor_count; i++) {
        if (entity->feeds[i]) {
            imp_release_feed(world, entity->feeds[i]);
            entity->feeds[i] = NULL;
        }
    }
    for (uint32_t i = 0; i < entity->owner->program->function_count; i++) {
        if (entity->functions[i]) {
            entity->functions[i]->binding.users--;
            entity->functions[i] = NULL;
        }
    }
    entity->own_feeds = NULL;
}

static bool same_but_for_spaces(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (*a != *b || !*a) {
            return *a == *b;
        }
    }
}

/* In the functions below, a misfit adds a line to `errors`, and false means that memory ran out. */

static bool check_signature(const loaded_entity *entity, const act_def *def, const binding *bound,
                            bool is_function, const char *signature, text *errors)
{
    if (!signature) {
        return true;
    }
    text declared = {.allocator = errors->allocator};
    imp_describe_types(&declared, &def->parameters);
    if (!same_but_for_spaces(imp_text_string(&declared), signature)) {
        imp_locate_error(errors, entity->owner, def->where);
        imp_text_printf(errors, "%s '%s' takes (%s), but %s '%s' expects (%s)",
                        is_function ? "function" : "act", def->name, imp_text_string(&declared),
                        is_function ? "the game's" : "its actuator", bound->name, signature);
    }
    imp_text_free(&declared);
    return !declared.failed;
}

static bool wire_act(impel_world *world, loaded_entity *entity, const act_def *act, text *errors)
{
    actuator *found = imp_find_binding(&world->actuators, act->actuator);
    if (!found) {
        imp_locate_error(errors, entity->owner, act->where);
        imp_text_printf(errors, "no actuator is bound for '%s'", act->actuator);
        return true;
    }
    entity->actuators[act->index] = found;
    found->binding.users++;
    if (found->desc.instant && act->result.kind != KIND_VOID) {
        imp_locate_error(errors, entity->owner, act->where);
        imp_text_printf(errors, "act '%s' has a result, so its actuator '%s' cannot be instant",
                        act->name, found->binding.name);
    }
    return check_signature(entity, act, &found->binding, false, found->desc.signature, errors);
}

static bool wire_function(impel_world *world, loaded_entity *entity, const function_def *def,
                          text *errors)
{
    host_function *found = imp_find_binding(&world->functions, def->actuator);
    if (!found) {
        imp_locate_error(errors, entity->owner, def->where);
        imp_text_printf(errors, "no function is bound for '%s'", def->actuator);
        return true;
    }
    entity->functions[def->index] = found;
    found->binding.users++;
    return check_signature(entity, def, &found->binding, true, found->desc.signature, errors);
}

static feed *find_shared_feed(const impel_world *world, const sensor *source, const wme_type *type,
                              const char *memory_name)
{
    LIST_FOR_EACH (feed, each, &world->shared_feeds, link) {
        if (each->sensor == source && each->layout->type == type &&
            strcmp(each->memory_name, memory_name) == 0) {
            return each;
        }
    }
    return NULL;
}

/* Takes over the layout. */
static feed *create_feed(impel_world *world, sensor *source, layout *fitted,
                         const char *memory_name)
{
    feed *made = imp_alloc(&world->pool.allocator, sizeof *made);
    if (!made) {
        imp_layout_free(world, fitted);
        return NULL;
    }
    *made = (feed){.sensor = source, .layout = fitted, .users = 1, .sensed_at = -1};
    source->binding.users++;
    if (memory_name) {
        made->memory_name = imp_copy_text(&world->pool.allocator, memory_name, strlen(memory_name));
        if (!made->memory_name) {
            imp_release_feed(world, made);
            return NULL;
        }
        start_sensing(world, &world->shared_feeds, &made->link);
    }
    return made;
}

/* A reload does not change the struct of a sensor that lists no fields. */
static impel_status fit_sensor(impel_world *world, const impel_sensor *desc, const wme_type *type,
                               const wme_type *first_type, layout **out)
{
    if (desc->field_count > 0 || !desc->sense || type == first_type) {
        return imp_layout_fit(world, type, desc->fields, desc->field_count, out);
    }
    layout *natural = NULL;
    impel_status status = imp_layout_fit(world, first_type, NULL, 0, &natural);
    if (natural) {
        status = imp_layout_refit(world, natural, type, out);
        imp_layout_free(world, natural);
    }
    return status;
}

static bool wire_sensor(impel_world *world, loaded_entity *entity, uint32_t index, text *errors)
{
    const sensor_def *def = &entity->def->sensors[index];
    sensor *found = imp_find_binding(&world->sensors, def->sensor);
    if (!found) {
        imp_locate_error(errors, entity->owner, def->where);
        imp_text_printf(errors, "no sensor is bound for '%s'", def->sensor);
        return true;
    }
    const wme_type *type = entity->owner->types[def->type];
    const char *memory_name =
        def->memory == OWN_MEMORY ? NULL : entity->owner->program->memory_names[def->memory];
    feed *existing = memory_name ? find_shared_feed(world, found, type, memory_name) : NULL;
    if (existing) {
        existing->users++;
        entity->feeds[index] = existing;
        return true;
    }
    layout *fitted = NULL;
    impel_status status =
        fit_sensor(world, &found->desc, type, entity->owner->first_types[def->type], &fitted);
    if (fitted) {
        entity->feeds[index] = create_feed(world, found, fitted, memory_name);
        return entity->feeds[index] != NULL;
    }
    imp_locate_error(errors, entity->owner, def->where);
    imp_text_printf(errors, "sensor '%s' does not fit: %s", found->binding.name,
                    impel_last_error(world));
    return status != IMPEL_NO_MEMORY;
}

static void link_own_feeds(loaded_entity *entity)
{
    feed **link = &entity->own_feeds;
    for (uint32_t i = 0; i < entity->def->sensor_count; i++) {
        feed *each = entity->feeds[i];
        if (each && !each->memory_name && each->sensor->desc.sense) {
            *link = each;
            link = &each->next_own;
        }
    }
}

bool imp_announce_acts(frame *changes, const loaded_entity *entity)
{
    for (uint32_t i = 0; i < entity->def->act_count; i++) {
        in_bind bound = {{IN_BIND, 0},
                         entity->owner->id,
                         (uint32_t)(entity - entity->owner->entities),
                         i,
                         entity->actuators[i]->desc.instant};
        if (!frame_add(changes, &bound, sizeof bound)) {
            return false;
        }
    }
    return true;
}

static impel_status wire(impel_world *world, loaded_entity *entity)
{
    text errors = {.allocator = &world->pool.allocator};
    bool had_memory = true;
    for (uint32_t i = 0; had_memory && i < entity->def->sensor_count; i++) {
        had_memory = wire_sensor(world, entity, i, &errors);
    }
    link_own_feeds(entity);
    for (uint32_t i = 0; had_memory && i < entity->def->act_count; i++) {
        had_memory = wire_act(world, entity, &entity->def->acts[i], &errors);
    }
    const program *source = entity->owner->program;
    for (uint32_t i = 0; had_memory && i < source->function_count; i++) {
        had_memory = wire_function(world, entity, &source->functions[i], &errors);
    }
    impel_status status = IMPEL_OK;
    if (had_memory && !errors.failed && errors.bytes.count > 0) {
        status = imp_fail(world, IMPEL_UNBOUND, "%s", imp_text_string(&errors));
    } else if (!had_memory || errors.failed ||
               !imp_announce_acts(&world->pending.changes, entity)) {
        status = imp_out_of_memory(world);
    }
    imp_text_free(&errors);
    return status;
}

impel_status imp_use_entity(impel_world *world, loaded_entity *entity)
{
    impel_status status = entity->users > 0 ? IMPEL_OK : wire(world, entity);
    if (status == IMPEL_OK) {
        entity->users++;
    } else {
        imp_unwire(world, entity);
    }
    return status;
}

static bool is_same_shared_feed(const feed *a, const feed *b)
{
    return a->memory_name && b->memory_name && a->sensor == b->sensor &&
           strcmp(a->memory_name, b->memory_name) == 0 &&
           strcmp(a->layout->type->name, b->layout->type->name) == 0;
}

void imp_inherit_wiring(loaded_entity *entity, loaded_entity *former)
{
    entity->users = former->users;
    former->users = 1;
    for (uint32_t i = 0; i < entity->def->sensor_count; i++) {
        for (uint32_t j = 0; j < former->def->sensor_count; j++) {
            if (is_same_shared_feed(entity->feeds[i], former->feeds[j])) {
                entity->feeds[i]->sensed_at = former->feeds[j]->sensed_at;
            }
        }
    }
}

void imp_release_entities(impel_world *world, const loaded_program *owner)
{
    for (uint32_t i = 0; i < owner->program->entity_count; i++) {
        if (owner->entities[i].users > 0) {
            release_entity(world, &owner->entities[i]);
        }
    }
}
