/* Turns a whole picture of each tick into records of what changed. */
#ifndef IMPEL_VIEW_THINGS_H
#define IMPEL_VIEW_THINGS_H

#include "view/records.h"

typedef struct things {
    records *out;
    /* Of the thing that is about to be shown: one JSON value, and one a line. */
    text description, cells;
    uint64_t fingerprint; /* optional: a hash of what the two are made from */

    VEC(struct thing *) living;
    table by_identity;
    uint64_t count;
} things;

void imp_things_init(things *self, records *out);
void imp_things_free(things *self);

/* Says that there is a thing in this tick, empties the three above, and returns its number. It is
 * the same thing as in the last tick if its parent, serial and description are. */
uint64_t imp_things_show(things *self, uint64_t parent, uint64_t serial);

/* Shows a thing as it was in the last tick, without its texts being made. False, and nothing is
 * done, unless there was one with that parent, serial and fingerprint. */
bool imp_things_show_unchanged(things *self, uint64_t parent, uint64_t serial);

/* Ends the things that were not shown in this tick. */
void imp_things_end_tick(things *self);

#endif
