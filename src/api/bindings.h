/* The sensors, actuators and functions that the game has bound, by name. */
#ifndef IMPEL_API_BINDINGS_H
#define IMPEL_API_BINDINGS_H

#include "api/world.h"

typedef struct binding {
    const char *name;
    size_t users; /* wired entities */
    void (*release)(void *user);
    void *user;
    arena storage; /* holds the struct that it begins, and copies of what it points at */
} binding;

typedef struct actuator {
    binding binding;
    impel_actuator desc;
} actuator;

typedef struct sensor {
    binding binding;
    impel_sensor desc;
} sensor;

typedef struct host_function {
    binding binding;
    impel_function desc;
} host_function;

/* The one of that name, or else the one named "*", or NULL. */
void *imp_find_binding(const table *bound, const char *name);

void imp_release_bindings(impel_world *world);

#endif
