/* Writes a save: the core's keys, and under "game" those of the game's side. */
#ifndef IMPEL_API_SAVING_H
#define IMPEL_API_SAVING_H

#include "api/world.h"
#include "archive/document.h"

/* A whole save of the world as its core knows it, which leaves out the pending changes. Syncs,
 * flushes, delivers and changes nothing, and is for whichever thread has the core. It lacks what
 * only a game would miss: the ids that come next, when sensors last ran, and the acts held back.
 * `patches` has an IN_PATCH for each that the core has in force, oldest first.
 *
 * `out` has been begun, and this ends it. Fails with IMPEL_NO_MEMORY, or with IMPEL_INVALID and
 * words in `problem`, and sets no message. */
impel_status imp_save_as_heard(impel_world *world, const frame *patches, document_writer *out,
                               text *problem);

#endif
