/* Shows each distinct message once, and counts its repeats. */
#ifndef IMPEL_CLI_TALLY_H
#define IMPEL_CLI_TALLY_H

#include "base/arena.h"
#include "base/table.h"
#include "base/vec.h"

typedef struct tally {
    arena arena;
    table by_text;
    VEC(struct tallied *) in_order;
} tally;

void imp_tally_init(tally *self);

/* Writes the message to standard error, unless it has been there before. Returns a copy that
 * lasts as long as the tally, or NULL. */
const char *imp_tally_show(tally *self, const char *message);

/* Writes how often each repeated message came, and frees the tally. */
void imp_tally_close(tally *self);

#endif
