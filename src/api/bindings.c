#include "api/bindings.h"

#include "api/layouts.h"

void *imp_find_binding(const table *bound, const char *name)
{
    void *found = imp_names_find(bound, name);
    return found ? found : imp_names_find(bound, "*");
}

/* Makes a zeroed binding of that size, with its name, or gives NULL and a status. */
static void *begin_binding(impel_world *world, const table *bound, const char *what,
                           const char *name, size_t size, impel_status *status)
{
    if (world->closing) {
        *status = imp_fail(world, IMPEL_IN_CALLBACK, "the world is being destroyed");
        return NULL;
    }
    if (!name || !*name) {
        *status = imp_fail(world, IMPEL_INVALID, "the %s has no name", what);
        return NULL;
    }
    if (imp_names_find(bound, name)) {
        *status = imp_fail(world, IMPEL_IN_USE, "the %s '%s' is already bound", what, name);
        return NULL;
    }
    binding *made = imp_arena_create(&world->options.allocator, size, offsetof(binding, storage));
    if (!made) {
        *status = imp_out_of_memory(world);
        return NULL;
    }
    made->name = imp_arena_string(&made->storage, name);
    return made;
}

static impel_status end_binding(impel_world *world, table *bound, binding *made,
                                void (*release)(void *user), void *user)
{
    if (made->storage.failed || !imp_names_add(bound, &world->pool.allocator, made)) {
        imp_arena_free(&made->storage);
        return imp_out_of_memory(world);
    }
    world->setup_count++;
    made->release = release;
    made->user = user;
    return IMPEL_OK;
}

static const char *keep_signature(binding *owner, const char *signature)
{
    return signature ? imp_arena_string(&owner->storage, signature) : NULL;
}

impel_status impel_bind_actuator(impel_world *world, const impel_actuator *given)
{
    impel_actuator desc;
    impel_status status = READ_OPTIONS(world, impel_actuator, release, given, &desc);
    if (status != IMPEL_OK) {
        return status;
    }
    if (!desc.start) {
        return imp_fail(world, IMPEL_INVALID, "the actuator has no start callback");
    }
    actuator *made =
        begin_binding(world, &world->actuators, "actuator", desc.name, sizeof *made, &status);
    if (!made) {
        return status;
    }
    made->desc = desc;
    made->desc.signature = keep_signature(&made->binding, desc.signature);
    return end_binding(world, &world->actuators, &made->binding, desc.release, desc.user);
}

impel_status impel_bind_function(impel_world *world, const impel_function *given)
{
    impel_function desc;
    impel_status status = READ_OPTIONS(world, impel_function, release, given, &desc);
    if (status != IMPEL_OK) {
        return status;
    }
    if (!desc.call) {
        return imp_fail(world, IMPEL_INVALID, "the function has no callback");
    }
    if (world->loop && !desc.thread_safe) {
        return imp_fail(world, IMPEL_INVALID,
                        "this world calls functions on its loop's thread, so they must be "
                        "thread_safe; or use a sensor, an act, or inline mode");
    }
    host_function *made =
        begin_binding(world, &world->functions, "function", desc.name, sizeof *made, &status);
    if (!made) {
        return status;
    }
    made->desc = desc;
    made->desc.signature = keep_signature(&made->binding, desc.signature);
    return end_binding(world, &world->functions, &made->binding, desc.release, desc.user);
}

impel_status impel_bind_sensor(impel_world *world, const impel_sensor *given)
{
    impel_sensor desc;
    impel_status status = READ_OPTIONS(world, impel_sensor, release, given, &desc);
    if (status == IMPEL_OK) {
        status = imp_check_fields(world, desc.fields, desc.field_count);
    }
    sensor *made = status == IMPEL_OK ? begin_binding(world, &world->sensors, "sensor", desc.name,
                                                      sizeof *made, &status)
                                      : NULL;
    if (!made) {
        return status;
    }
    impel_field *fields = ARENA_ARRAY(&made->binding.storage, impel_field, desc.field_count);
    for (size_t i = 0; fields && i < desc.field_count; i++) {
        fields[i] = desc.fields[i];
        fields[i].name = imp_arena_string(&made->binding.storage, fields[i].name);
    }
    made->desc = desc;
    made->desc.fields = fields;
    return end_binding(world, &world->sensors, &made->binding, desc.release, desc.user);
}

static void release(impel_world *world, table *bound, binding *released)
{
    imp_names_remove(bound, released);
    world->setup_count++;
    if (released->release) {
        world->callback_depth++;
        released->release(released->user);
        world->callback_depth--;
    }
    imp_arena_free(&released->storage);
}

static impel_status unbind(impel_world *world, table *bound, const char *what, const char *name)
{
    if (!name) {
        return imp_fail(world, IMPEL_INVALID, "the name of the %s is NULL", what);
    }
    binding *found = imp_names_find(bound, name);
    if (!found) {
        return imp_fail(world, IMPEL_NOT_FOUND, "no %s '%s' is bound", what, name);
    }
    if (world->is_replacing) {
        return imp_fail(world, IMPEL_IN_CALLBACK, "the world is being restored");
    }
    if (found->users > 0) {
        return imp_fail(world, IMPEL_IN_USE, "living agents use the %s '%s'", what, name);
    }
    release(world, bound, found);
    return IMPEL_OK;
}

impel_status impel_unbind_actuator(impel_world *world, const char *name)
{
    return is_usable(world) ? unbind(world, &world->actuators, "actuator", name)
                            : why_unusable(world);
}

impel_status impel_unbind_sensor(impel_world *world, const char *name)
{
    return is_usable(world) ? unbind(world, &world->sensors, "sensor", name) : why_unusable(world);
}

impel_status impel_unbind_function(impel_world *world, const char *name)
{
    return is_usable(world) ? unbind(world, &world->functions, "function", name)
                            : why_unusable(world);
}

/* Removing moves other rows, and so may a callback; hence round and round until none is left. */
static void release_all(impel_world *world, table *bound)
{
    for (uint32_t row = 0; bound->count > 0; row = (row + 1) % bound->capacity) {
        if (bound->rows[row].item) {
            release(world, bound, bound->rows[row].item);
        }
    }
}

void imp_release_bindings(impel_world *world)
{
    release_all(world, &world->sensors);
    release_all(world, &world->actuators);
    release_all(world, &world->functions);
}
