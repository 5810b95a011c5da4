/* Writes a file from a loop, so that whoever hands it bytes never waits for the disk. */
#ifndef IMPEL_LOOP_SPOOL_H
#define IMPEL_LOOP_SPOOL_H

#include "loop/loop.h"

#include <stdio.h>

typedef struct spool spool;

/* Waits for the loop, as destroying it does. NULL if memory ran out. The file stays the caller's,
 * and its stdio buffer is not used. */
spool *imp_spool_create(loop *host, const impel_allocator *allocator, FILE *file);

/* For a spool that has been drained. */
void imp_spool_destroy(spool *self);

/* For the loop's job, or the game's thread. After a problem it does nothing. */
void imp_spool_write(spool *self, const char *bytes, size_t length);

/* Waits until all is written that can be. */
void imp_spool_drain(spool *self);

/* Why it has stopped, or NULL. Valid until the spool is destroyed. */
const char *imp_spool_problem(spool *self);

#endif
