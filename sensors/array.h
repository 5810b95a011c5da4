/* The array sensor, on which the radius sensor builds. */
#ifndef IMPEL_SENSORS_ARRAY_H
#define IMPEL_SENSORS_ARRAY_H

#include "../actuators/part.h"

#include <impel/sensors.h>

typedef struct array_sensor {
    part part;
    impel_array_desc desc;
} array_sensor;

impel_status imp_array_options(impel_world *world, const impel_array_desc *given,
                               impel_array_desc *copy);

impel_status imp_array_bind(array_sensor *self,
                            void (*sense)(const impel_sensing *sensing, void *user));

/* False once one of the game's callbacks has destroyed the agent: no other may be called for it. */
bool imp_sensing_goes_on(const impel_sensing *sensing);

/* Reports the item if the filter allows. False if the sensing is over. */
bool imp_array_offer(const impel_array_desc *desc, const impel_sensing *sensing, const void *item);

static inline const void *item_at(const impel_array_desc *desc, impel_span span, size_t index)
{
    return (const char *)span.items + index * desc->item_size;
}

#endif
