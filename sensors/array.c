#include "array.h"

bool imp_sensing_goes_on(const impel_sensing *sensing)
{
    bool is_shared = sensing->agent.slot == 0 && sensing->agent.generation == 0;
    return is_shared || impel_agent_is_alive(sensing->world, sensing->agent);
}

bool imp_array_offer(const impel_array_desc *desc, const impel_sensing *sensing, const void *item)
{
    if (desc->filter && !imp_sensing_goes_on(sensing)) {
        return false;
    }
    bool wanted = !desc->filter || desc->filter(sensing, item, desc->user);
    return !wanted || impel_report(sensing, item, desc->item_size) == IMPEL_OK;
}

static void sense_array(const impel_sensing *sensing, void *user)
{
    array_sensor *self = imp_part_hold(user);
    impel_span span = {0};
    self->desc.array(sensing, &span, self->desc.user);
    for (size_t i = 0; span.items && i < span.count; i++) {
        if (!imp_array_offer(&self->desc, sensing, item_at(&self->desc, span, i))) {
            break;
        }
    }
    imp_part_release(self);
}

impel_status imp_array_options(impel_world *world, const impel_array_desc *given,
                               impel_array_desc *copy)
{
    impel_status status = PART_OPTIONS(world, impel_array_desc, user, given, copy);
    if (status == IMPEL_OK && (!copy->array || copy->item_size == 0)) {
        return impel_set_error(world, IMPEL_INVALID,
                               "an array sensor needs an `array` callback and an `item_size`");
    }
    return status;
}

impel_status imp_array_bind(array_sensor *self,
                            void (*sense)(const impel_sensing *sensing, void *user))
{
    impel_sensor sensor = {.name = self->desc.name,
                           .sense = sense,
                           .fields = self->desc.fields,
                           .field_count = self->desc.field_count};
    return imp_part_bind_sensor(&self->part, sensor, self->desc.period);
}

impel_status impel_bind_array(impel_world *world, const impel_array_desc *desc)
{
    impel_array_desc options;
    impel_status status = imp_array_options(world, desc, &options);
    if (status != IMPEL_OK) {
        return status;
    }
    array_sensor *self = imp_part_create(world, sizeof *self, NULL);
    if (!self) {
        return IMPEL_NO_MEMORY;
    }
    self->desc = options;
    status = imp_array_bind(self, sense_array);
    imp_part_release(self);
    return status;
}
