/* The report of what an edit has ended, kept in a frame until the game may be told. */
#ifndef IMPEL_API_RESTARTS_H
#define IMPEL_API_RESTARTS_H

#include "api/world.h"

/* Its `agent_user` is not used. False if memory ran out. */
bool imp_note_restart(frame *restarts, const impel_restart *noted);

/* Leaves out those whose agents are gone. `callback` may be NULL. */
void imp_tell_restarts(impel_world *world, const frame *restarts,
                       void (*callback)(const impel_restart *restart, void *user), void *user);

#endif
