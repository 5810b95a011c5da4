#include "part.h"

#include <impel/sensors.h>

#include <stdio.h>
#include <string.h>

void *imp_part_alloc(const part *self, size_t size)
{
    void *block = self->allocator.reallocate(self->allocator.user, NULL, 0, size);
    return block ? memset(block, 0, size) : NULL;
}

void imp_part_free(const part *self, void *block, size_t size)
{
    if (block) {
        self->allocator.reallocate(self->allocator.user, block, size, 0);
    }
}

void *imp_part_reserve(const part *self, part_buffer *buffer, size_t count, size_t item_size)
{
    if (count > SIZE_MAX / 2 / item_size) {
        return NULL;
    }
    if (count * item_size <= buffer->size) {
        return buffer->bytes;
    }
    size_t size = (count + count / 2) * item_size;
    char *bytes =
        self->allocator.reallocate(self->allocator.user, buffer->bytes, buffer->size, size);
    if (bytes) {
        memset(bytes + buffer->size, 0, size - buffer->size);
        *buffer = (part_buffer){bytes, size};
    }
    return bytes;
}

void *imp_part_create(impel_world *world, size_t size, void (*clear)(void *self))
{
    part header = {world, *impel_world_allocator(world), size, 1, clear};
    part *self = imp_part_alloc(&header, size);
    if (!self) {
        impel_set_error(world, IMPEL_NO_MEMORY, impel_status_text(IMPEL_NO_MEMORY));
        return NULL;
    }
    *self = header;
    return self;
}

void *imp_part_hold(part *self)
{
    self->holders++;
    return self;
}

void imp_part_release(void *self)
{
    part *header = self;
    if (--header->holders > 0) {
        return;
    }
    if (header->clear) {
        header->clear(self);
    }
    imp_part_free(header, self, header->size);
}

impel_status imp_part_bind_actuator(part *self, impel_actuator actuator, impel_print_callback *log,
                                    void *user)
{
    actuator.size = sizeof actuator;
    actuator.user = self;
    actuator.release = imp_part_release;
    impel_status status = log ? impel_bind_logged(self->world, &actuator, log, user)
                              : impel_bind_actuator(self->world, &actuator);
    self->holders += status == IMPEL_OK;
    return status;
}

impel_status imp_part_bind_sensor(part *self, impel_sensor sensor, impel_time period)
{
    sensor.size = sizeof sensor;
    sensor.user = self;
    sensor.release = imp_part_release;
    impel_status status = period != 0 ? impel_bind_periodic(self->world, &sensor, period)
                                      : impel_bind_sensor(self->world, &sensor);
    self->holders += status == IMPEL_OK;
    return status;
}

impel_status imp_part_options(impel_world *world, const void *given, void *copy, size_t size,
                              size_t first_size, const char *type)
{
    enum { LARGEST_PLAUSIBLE_SIZE = 4096 };
    memset(copy, 0, size);
    if (!world) {
        return IMPEL_INVALID;
    }
    size_t given_size = given ? *(const size_t *)given : 0;
    bool fits = given && given_size >= first_size && given_size <= LARGEST_PLAUSIBLE_SIZE;
    /* A newer caller may not set what this version would ignore. */
    for (size_t i = size; fits && i < given_size; i++) {
        fits = ((const char *)given)[i] == 0;
    }
    if (!fits) {
        char message[128];
        snprintf(message, sizeof message, "the %s is NULL, or its size is not sizeof(%s)", type,
                 type);
        return impel_set_error(world, IMPEL_INVALID, message);
    }
    memcpy(copy, given, given_size < size ? given_size : size);
    return IMPEL_OK;
}
