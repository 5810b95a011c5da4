/* Loading ABL. A program is the files that are loaded together, and those that they include. */
#ifndef IMPEL_PROGRAM_H
#define IMPEL_PROGRAM_H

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
 * Fails with IMPEL_NOT_FOUND if a source cannot be read, or with IMPEL_BAD_PROGRAM, and then the
 * message lists every error. */
IMPEL_API impel_status impel_load(impel_world *world, const impel_source *sources, size_t count,
                                  impel_program_id *out);

/* impel_load for one file that stays loaded. */
IMPEL_API impel_status impel_load_file(impel_world *world, const char *path);

/* Removes a program, and the WMEs and layouts of the types that no other program declares. Waits
 * for the loop. Fails with IMPEL_IN_USE while it has living agents, and with IMPEL_IN_CALLBACK. */
IMPEL_API impel_status impel_unload(impel_world *world, impel_program_id program);

/* The name of an entity, counting from zero in source order, or NULL past the last. Valid until the
 * program is unloaded. */
IMPEL_API const char *impel_program_entity(const impel_world *world, impel_program_id program,
                                           size_t index);

#ifdef __cplusplus
}
#endif

#endif
