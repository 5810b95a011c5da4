/* Loaded programs, and their entities as the game spawns them. */
#ifndef IMPEL_API_PROGRAMS_H
#define IMPEL_API_PROGRAMS_H

#include "api/world.h"

/* Paths, each with a NUL after it. */
typedef struct path_list {
    const char *bytes;
    size_t size;
} path_list;

typedef struct loaded_program {
    uint64_t id;
    program *program;
    uint32_t file_count;   /* before any patch */
    uint32_t listed_count; /* of those; the rest were included */
    wme_type **types;      /* the world's own for each of the program's */
    /* Each of those as it was before any reload, which is how the game's sensors know it. */
    const wme_type **first_types;
    struct loaded_entity *entities;
    path_list paths;             /* all that the file hook was asked for */
    struct program_watch *watch; /* NULL unless it is watched */
    bool takes_signals; /* the program's, for other threads: it changes under the mailbox's lock */
    bool declares_events;
    table table_states; /* if it was made from a table: each impel_table_state */
    void *table_user;
} loaded_program;

typedef struct loaded_entity {
    const char *name;
    const entity_def *def;
    loaded_program *owner;
    list patches;
    /* Only during a reload: the entity of the same name in the other edition of the program. */
    struct loaded_entity *former, *successor;
    /* While it has users, which are mostly its living agents, it is wired: */
    size_t users;
    struct actuator **actuators;      /* one for each act */
    struct feed **feeds;              /* one for each `register wme` */
    struct host_function **functions; /* one for each of the program's */
    struct feed *own_feeds; /* the first that senses for each agent's own memory, or NULL */
} loaded_entity;

/* The two halves of a load. The first compiles, or gives NULL and a status. The second destroys the
 * program if it fails. */
loaded_program *imp_prepare_program(impel_world *world, const impel_source *sources, size_t count,
                                    impel_status *status);
impel_status imp_install_program(impel_world *world, loaded_program *loaded, impel_program_id *out);

/* What a compilation has asked of the file hook, even if it failed. */
typedef struct file_log {
    const impel_file_hook *files;
    text paths;      /* as in a path_list */
    uint64_t digest; /* of those, and of what the files held */
} file_log;

static inline file_log begin_file_log(const impel_world *world)
{
    return (file_log){.files = &world->options.files, .paths.allocator = &world->options.allocator};
}

static inline path_list paths_in(const file_log *log)
{
    return (path_list){log->paths.bytes.items, log->paths.bytes.count};
}

static inline bool same_paths(path_list a, path_list b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

/* Fails with IMPEL_INVALID. */
impel_status imp_check_sources(impel_world *world, const impel_source *sources, size_t count);

/* Like imp_prepare_program. If the files are those of `former`, it shows no warnings, and gives
 * NULL and IMPEL_OK. */
loaded_program *imp_prepare_edition(impel_world *world, const impel_source *sources, size_t count,
                                    const loaded_program *former, file_log *log,
                                    impel_status *status);

/* False if memory ran out. */
bool imp_keep_paths(loaded_program *loaded, const file_log *log);

/* Fails with IMPEL_IN_USE if a program other than `former`, which may be NULL, has one of them. */
impel_status imp_check_entity_names(impel_world *world, const loaded_program *loaded,
                                    const loaded_program *former);

/* Puts its types in the catalog, in the place of those of `former`, which may be NULL. Fails with
 * IMPEL_BAD_PROGRAM or IMPEL_NO_MEMORY; to exchange them back cannot fail. */
impel_status imp_enter_types(impel_world *world, loaded_program *loaded, loaded_program *former);

/* The loaded program, or NULL and a status. */
loaded_program *imp_require_program(impel_world *world, impel_program_id id, impel_status *status);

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
