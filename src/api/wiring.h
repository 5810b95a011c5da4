/* Connects an entity's registrations to the bindings, when it gets its first agent. */
#ifndef IMPEL_API_WIRING_H
#define IMPEL_API_WIRING_H

#include "api/bindings.h"
#include "api/layouts.h"
#include "api/programs.h"

/* A sensor, set up for one WME type. */
typedef struct feed {
    sensor *sensor;
    layout *layout;
    size_t users;
    struct feed *next_own; /* among its entity's `own_feeds` */
    /* Only one for a named memory has the rest. Entities that register it alike share it. */
    list_link link;
    char *memory_name;
    uint64_t memory;
    impel_time sensed_at;
    uint64_t sensed_round;
} feed;

/* Counts one more user. Fails with IMPEL_UNBOUND, and lists every problem, or IMPEL_NO_MEMORY. */
impel_status imp_use_entity(impel_world *world, loaded_entity *entity);

/* Writes an IN_BIND for each act of a wired entity. False if memory ran out. */
bool imp_announce_acts(frame *changes, const loaded_entity *entity);

void imp_unwire(impel_world *world, loaded_entity *entity);

static inline void release_entity(impel_world *world, loaded_entity *entity)
{
    if (--entity->users == 0) {
        imp_unwire(world, entity);
    }
}

void imp_release_feed(impel_world *world, feed *released);

/* In a reload, when both have been wired: takes over the users, and leaves `former` with one. */
void imp_inherit_wiring(loaded_entity *entity, loaded_entity *former);

/* Releases once each of its entities that has users. */
void imp_release_entities(impel_world *world, const loaded_program *owner);

#endif
