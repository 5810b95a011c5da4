/* Reads a save into a world. */
#ifndef IMPEL_API_RESTORING_H
#define IMPEL_API_RESTORING_H

#include "api/world.h"
#include "archive/document.h"

/* Appends the bytes of a file. False, with errno set or the text failed, if it cannot. */
bool imp_read_save(const char *path, text *into);

/* impel_restore, for a save that has been parsed, and from whatever game. */
impel_status imp_restore_document(impel_world *world, const datum *whole,
                                  const impel_restore_desc *desc);

/* Clears the core, and tells it again of every program, wired entity, group and opened memory.
 * Touches nothing else. False if memory ran out. */
bool imp_renew_core(impel_world *world);

#endif
