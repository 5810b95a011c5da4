/* Working memory: how the game tells agents what is so.
 *
 * A sensor reports the whole current set of one WME type, whenever it is asked. Or the game pushes
 * single changes. Either way a WME is read from a C struct, in one of two layouts:
 *
 * - With no list of fields, the struct has the type's fields in order, inherited ones first, less
 *   those that refer to WMEs. `impel header` writes such structs.
 * - With a list, the struct is any of the game's own, and only the listed fields are written. The
 *   type's key must be among them. */
#ifndef IMPEL_MEMORY_H
#define IMPEL_MEMORY_H

#include <impel/types.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct impel_field {
    const char *name; /* as in the `wme` declaration; a struct's member is "position.x" */
    impel_type type;  /* must be the declared type */
    size_t offset;    /* in the game's struct */
} impel_field;

/* One call of a sensor. */
typedef struct impel_sensing {
    impel_world *world;
    impel_agent_id agent; /* zero when sensing for a named memory */
    void *agent_user;
    const char *type;    /* the WME type to report */
    impel_time now;      /* game time */
    impel_time previous; /* when this agent or memory last sensed; negative the first time */
    uint64_t round;      /* from 1; the same for all the calls before the agents next think */
} impel_sensing;

typedef struct impel_sensor {
    size_t size;
    /* The name after `with`, or the type's own name if there is no `with`. A sensor named "*" takes
     * every type that has no other. */
    const char *name;
    /* Calls impel_report for each WME that there now is; the others of that type are removed. It
     * runs once for each agent that registers the sensor, or once for a named memory, each time
     * that the agents are about to think. NULL means that the game pushes this type instead. */
    void (*sense)(const impel_sensing *sensing, void *user);
    void *user;
    const impel_field *fields;
    size_t field_count;
    /* Optional. Called once, when the sensor is unbound or the world destroyed. */
    void (*release)(void *user);
} impel_sensor;

/* Fails with IMPEL_IN_USE if the name is bound already. */
IMPEL_API impel_status impel_bind_sensor(impel_world *world, const impel_sensor *sensor);

/* Fails with IMPEL_NOT_FOUND if the name is not bound, and with IMPEL_IN_USE while a living agent
 * uses it. */
IMPEL_API impel_status impel_unbind_sensor(impel_world *world, const char *name);

/* Reports one WME, from inside `sense`. It updates the WME with the same key, or, for a type with
 * no key, the one at the same place in the last report. A field that an agent has set keeps that
 * value until the sensor reports a new one for it.
 *
 * Fails with IMPEL_INVALID if `size` does not fit the layout. The whole report is then dropped, and
 * impel_tick returns the error too. */
IMPEL_API impel_status impel_report(const impel_sensing *sensing, const void *wme, size_t size);

/* From inside `sense`: leaves the WMEs as they are, whatever this call reports. */
IMPEL_API impel_status impel_report_unchanged(const impel_sensing *sensing);

typedef struct impel_memory_id {
    uint32_t slot, generation;
} impel_memory_id;

/* An agent's own memory. The id is valid for as long as the agent's is. */
IMPEL_API impel_memory_id impel_agent_memory(impel_agent_id agent);

/* The shared memory of that name, which exists from its first mention. The same name gives the same
 * id until it is destroyed. */
IMPEL_API impel_status impel_memory_open(impel_world *world, const char *name,
                                         impel_memory_id *out);

/* Empties a named memory and ends its id. Agents that name it find it empty. Fails with
 * IMPEL_INVALID for an agent's or a group's. */
IMPEL_API impel_status impel_memory_destroy(impel_world *world, impel_memory_id memory);

/* A WME type together with the C struct that the game pushes it from. */
typedef struct impel_layout_id {
    uint32_t slot, generation;
} impel_layout_id;

typedef struct impel_layout_desc {
    size_t size;
    const char *type;
    size_t struct_size; /* sizeof the game's struct */
    const impel_field *fields;
    size_t field_count;
} impel_layout_desc;

/* Fails with IMPEL_NOT_FOUND for a type or field that no loaded program declares, and with
 * IMPEL_INVALID if the struct does not fit it. */
IMPEL_API impel_status impel_layout_create(impel_world *world, const impel_layout_desc *desc,
                                           impel_layout_id *out);

/* The WMEs that were pushed with it stay. */
IMPEL_API impel_status impel_layout_destroy(impel_world *world, impel_layout_id layout);

/* The calls below take effect in the next tick, in order. A WME that is pushed and removed before
 * the agents have thought stays for that one tick. While an async loop is busy they can fail with
 * IMPEL_QUEUE_FULL, but a put that only rewrites a waiting one, with no longer Strings, takes no
 * more room. */

/* Writes the WME with the same key, or adds it, and renews its lifetime. For a type with no key, it
 * writes the oldest WME of exactly that type. */
IMPEL_API impel_status impel_wme_put(impel_world *world, impel_memory_id memory,
                                     impel_layout_id layout, const void *wme);

/* Adds a new WME. If the type has a key, it replaces the one with the same key. */
IMPEL_API impel_status impel_wme_add(impel_world *world, impel_memory_id memory,
                                     impel_layout_id layout, const void *wme);

/* Removes the WME with that key, if there is one. Fails with IMPEL_INVALID if the type has no key,
 * or one of another type. */
IMPEL_API impel_status impel_wme_remove(impel_world *world, impel_memory_id memory,
                                        impel_layout_id layout, impel_value key);

/* Removes every WME of the type and its subtypes. */
IMPEL_API impel_status impel_wme_clear(impel_world *world, impel_memory_id memory,
                                       impel_layout_id layout);

#ifdef __cplusplus
}
#endif

#endif
