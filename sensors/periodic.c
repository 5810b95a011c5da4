#include "../actuators/part.h"

#include <impel/sensors.h>

typedef struct periodic_sensor {
    part part;
    impel_sensor inner;
    uint64_t period;
} periodic_sensor;

static void clear_periodic(void *user)
{
    periodic_sensor *self = user;
    if (self->inner.release) {
        self->inner.release(self->inner.user);
    }
}

/* Steps of the golden ratio spread any number of agents evenly over the period. */
static uint64_t phase_of(impel_agent_id agent, uint64_t period)
{
    uint64_t fraction = (uint32_t)(agent.slot * UINT32_C(0x9E3779B9));
    return (period >> 32) * fraction + (((period & UINT32_MAX) * fraction) >> 32);
}

static bool is_due(const impel_sensing *sensing, uint64_t period)
{
    if (sensing->previous < 0) {
        return true;
    }
    uint64_t since_beat = ((uint64_t)sensing->now + phase_of(sensing->agent, period)) % period;
    return since_beat < (uint64_t)(sensing->now - sensing->previous);
}

static void sense_if_due(const impel_sensing *sensing, void *user)
{
    const periodic_sensor *self = user;
    if (is_due(sensing, self->period)) {
        self->inner.sense(sensing, self->inner.user);
    } else {
        impel_report_unchanged(sensing);
    }
}

impel_status impel_bind_periodic(impel_world *world, const impel_sensor *sensor, impel_time period)
{
    impel_sensor inner;
    impel_status status = PART_OPTIONS(world, impel_sensor, release, sensor, &inner);
    if (status != IMPEL_OK) {
        return status;
    }
    if (!inner.sense) {
        return impel_set_error(world, IMPEL_INVALID, "a periodic sensor needs a `sense` callback");
    }
    if (period <= 0) {
        return impel_set_error(world, IMPEL_INVALID, "a sensor's period must be above zero");
    }
    periodic_sensor *self = imp_part_create(world, sizeof *self, clear_periodic);
    if (!self) {
        return IMPEL_NO_MEMORY;
    }
    impel_sensor outer = inner;
    outer.sense = sense_if_due;
    status = imp_part_bind_sensor(&self->part, outer, 0);
    if (status == IMPEL_OK) {
        self->inner = inner;
        self->period = (uint64_t)period;
    }
    imp_part_release(self);
    return status;
}
