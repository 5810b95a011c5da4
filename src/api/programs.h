/* Loaded programs, and their entities as the game spawns them. */
#ifndef IMPEL_API_PROGRAMS_H
#define IMPEL_API_PROGRAMS_H

#include "api/world.h"

typedef struct loaded_program {
    uint64_t id;
    program *program;
    uint32_t file_count;   /* before any patch */
    uint32_t listed_count; /* of those; the rest were included */
    wme_type **types;      /* the world's own for each of the program's */
    struct loaded_entity *entities;
    bool takes_signals; /* the program's, for other threads: it changes under the mailbox's lock */
    table table_states; /* if it was made from a table: each impel_table_state */
    void *table_user;
} loaded_program;

typedef struct loaded_entity {
    const char *name;
    const entity_def *def;
    loaded_program *owner;
    list patches;
    /* While it has users, which are mostly its living agents, it is wired: */
    size_t users;
    struct actuator **actuators;      /* one for each act */
    struct feed **feeds;              /* one for each `register wme` */
    struct host_function **functions; /* one for each of the program's */
    bool senses;                      /* some feed is for each agent's own memory */
} loaded_entity;

/* The two halves of a load. The first compiles, or gives NULL and a status. The second destroys the
 * program if it fails. */
loaded_program *imp_prepare_program(impel_world *world, const impel_source *sources, size_t count,
                                    impel_status *status);
impel_status imp_install_program(impel_world *world, loaded_program *loaded, impel_program_id *out);

/* With no name, the only one. Fails with IMPEL_NOT_FOUND or IMPEL_INVALID. */
impel_status imp_find_entity(impel_world *world, const char *name, loaded_entity **out);

/* The declared event that a name means to that program's agents, or NULL. Another thread may ask,
 * under the mailbox's lock. */
const wme_type *imp_find_event(const impel_world *world, const loaded_program *receiver,
                               const char *name);

/* Starts a line of an error at a place in a program's source. */
void imp_locate_error(text *error, const loaded_program *source, location where);

void imp_free_programs(impel_world *world);

#endif
