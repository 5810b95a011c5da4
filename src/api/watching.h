/* Reloading programs when their files are written. */
#ifndef IMPEL_API_WATCHING_H
#define IMPEL_API_WATCHING_H

#include "api/programs.h"

/* Whether the next tick will begin by reading some program's files. */
bool imp_has_edits(const impel_world *world);

/* Does so, and tells the game what came of it. */
void imp_reload_edited(impel_world *world);

/* After the game itself has reloaded a program, perhaps from other files. */
void imp_follow_program(impel_world *world, const loaded_program *loaded);

/* Whether or not it is watched. */
void imp_stop_watching(impel_world *world, loaded_program *loaded);

/* For a world that is being destroyed, before its loop is. */
void imp_end_watching(impel_world *world);

#endif
