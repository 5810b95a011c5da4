/* Loading and reloading ABL. A program is the files that are loaded together, and those that they
 * include. */
#ifndef IMPEL_PROGRAM_H
#define IMPEL_PROGRAM_H

#include <impel/save.h>
#include <impel/types.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct impel_program_id {
    uint32_t slot, generation;
} impel_program_id;

typedef struct impel_source {
    const char *path; /* names it in messages; its includes are relative to it */
    const char *text; /* NULL: read `path` through the world's file hook */
    size_t length;    /* zero: `text` ends with a NUL */
} impel_source;

/* Compiles the sources as one program, and waits for the loop. `out` may be NULL. Warnings go to
 * the message callback. Programs in one world may declare the same WME type, identically.
 *
 * Fails with IMPEL_NOT_FOUND if a source cannot be read; with IMPEL_BAD_PROGRAM, and then the
 * message lists every error; with IMPEL_IN_USE if another program has an entity of the same name;
 * and with IMPEL_IN_CALLBACK while the world is being destroyed or replaced. */
IMPEL_API impel_status impel_load(impel_world *world, const impel_source *sources, size_t count,
                                  impel_program_id *out);

/* impel_load for one file that stays loaded. */
IMPEL_API impel_status impel_load_file(impel_world *world, const char *path);

/* Removes a program, and the WMEs and layouts of the types that no other program declares. Waits
 * for the loop. Fails with IMPEL_IN_USE while it has living agents, and with IMPEL_IN_CALLBACK. */
IMPEL_API impel_status impel_unload(impel_world *world, impel_program_id program);

/* Whether two ids are equal. */
IMPEL_API bool impel_program_is_same(impel_program_id a, impel_program_id b);

/* Replaces a program by an edited one, in the middle of the game. Behaviors that are unchanged go
 * on where they were; one that has changed is aborted, and its goal chooses again. Every id stays
 * valid, but no name that the program has lent, such as an act's or a state's. docs/reloading.md
 * has the rules. With no sources, it reads the same files again.
 *
 * Syncs first, unless the sources have errors or are as they were. Fails as impel_load does; with
 * IMPEL_IN_USE if an entity that has agents is gone; with IMPEL_UNBOUND if a binding or a layout
 * does not fit; with IMPEL_INVALID if the agents cannot be saved; and with IMPEL_IN_CALLBACK. */
IMPEL_API impel_status impel_reload(impel_world *world, impel_program_id program,
                                    const impel_source *sources, size_t count);

/* Starts or stops watching the files that a program was read from. Soon after one is written, the
 * next impel_tick begins by reloading the program. Waits for the loop. Fails with
 * IMPEL_UNSUPPORTED in a build without libuv, IMPEL_INVALID if no file was read, or IMPEL_IO_ERROR.
 */
IMPEL_API impel_status impel_watch(impel_world *world, impel_program_id program, bool watch);

/* Reloads the watched programs that have been edited, as impel_tick does: for a game that is
 * paused. The outcome goes to the callback. Fails with IMPEL_IN_CALLBACK. */
IMPEL_API impel_status impel_reload_watched(impel_world *world);

typedef struct impel_reload_report {
    impel_world *world;
    impel_program_id program;
    impel_status status;
    const char *errors; /* empty if the status is IMPEL_OK */
    bool changed;       /* false if it was refused, or the sources are those that are running */
    const impel_restart *const *restarts; /* what could not go on, but for acts: they are aborted */
    size_t restart_count;
} impel_reload_report;

typedef void impel_reload_callback(const impel_reload_report *report, void *user);

/* Sets the one callback that hears how each reload went, or with NULL removes it. For a watched
 * program it hears of each edit, and of errors that have been undone. Without a callback, the
 * errors of a watched program go to the message callback, as notices. */
IMPEL_API impel_status impel_on_reload(impel_world *world, impel_reload_callback *callback,
                                       void *user);

/* The name of an entity, counting from zero in source order, or NULL past the last. Valid until the
 * program is unloaded or reloaded. */
IMPEL_API const char *impel_program_entity(const impel_world *world, impel_program_id program,
                                           size_t index);

#ifdef __cplusplus
}
#endif

#endif
