/* Ready-made sensors. The world owns each one: it lives until its name is unbound or the world is
 * destroyed. Binding fails as impel_bind_sensor does. */
#ifndef IMPEL_SENSORS_H
#define IMPEL_SENSORS_H

#include <impel/memory.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Binds `sensor` so that each agent or named memory senses once in each `period`, and keeps its
 * WMEs in between. Each senses in its first tick. After that their turns are spread over the
 * period, so that a crowd does not sense all at once. */
IMPEL_API impel_status impel_bind_periodic(impel_world *world, const impel_sensor *sensor,
                                           impel_time period);

typedef struct impel_span {
    const void *items;
    size_t count;
} impel_span;

typedef struct impel_array_desc {
    size_t size;
    const char *name; /* as in impel_sensor */
    /* Says where the array is now, so it may move and change length between ticks. */
    void (*array)(const impel_sensing *sensing, impel_span *out, void *user);
    size_t item_size;
    const impel_field *fields; /* as in impel_sensor */
    size_t field_count;
    /* Optional. Returns false to leave an item out: a free slot, a friend, the agent itself. */
    bool (*filter)(const impel_sensing *sensing, const void *item, void *user);
    impel_time period; /* as for impel_bind_periodic; default: every tick */
    void *user;
} impel_array_desc;

/* Binds a sensor that reports a WME for each item of an array. If the type has a key, an item stays
 * the same WME wherever it is in the array. */
IMPEL_API impel_status impel_bind_array(impel_world *world, const impel_array_desc *desc);

typedef struct impel_sphere {
    double center[3];
    double radius;
} impel_sphere;

typedef struct impel_radius_desc {
    size_t size;
    double radius; /* the usual one, above zero */
    /* Sets the center to the agent's position, and may change the radius for this agent. */
    void (*locate)(const impel_sensing *sensing, impel_sphere *sphere, void *user);
    size_t offsets[3];   /* of each coordinate in an item */
    uint32_t dimensions; /* 1 to 3; default 2 */
    impel_type type;     /* of the coordinates: any of the four numbers; default float */
} impel_radius_desc;

/* Like impel_bind_array, for only the items that are no farther from the agent than the radius.
 * They are found through a grid that all agents share, so nothing may move an item while agents
 * sense. `locate` receives the array's `user`. The WME type should have a key, as items are not
 * reported in the array's order. */
IMPEL_API impel_status impel_bind_radius(impel_world *world, const impel_array_desc *array,
                                         const impel_radius_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
