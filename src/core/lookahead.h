/* Applying a change follows a chain of pointers, each of which may have to be waited for. So as one
 * batch of changes is applied, the chains of the next few batches are each followed one link
 * further. Asking for a batch's links together lets the waits overlap. It changes nothing. */
#ifndef IMPEL_CORE_LOOKAHEAD_H
#define IMPEL_CORE_LOOKAHEAD_H

#include "core/core.h"

enum { SIGHTED_AT_ONCE = 6, BATCHES_IN_SIGHT = 5 };

/* Of IN_PUT and IN_REMOVE records. */
typedef struct sightings {
    const in_wmes *changes[SIGHTED_AT_ONCE];
    memory *memories[SIGHTED_AT_ONCE]; /* NULL for one that is gone */
    struct sighted_key {
        const key_table *table;
        uint64_t code;
    } keys[SIGHTED_AT_ONCE];
    size_t change_count, memory_count, key_count;
} sightings;

typedef struct lookout {
    payload unseen;
    size_t rounds;
    size_t countdown; /* changes to be applied before the next round */
    sightings batches[BATCHES_IN_SIGHT];
} lookout;

void imp_lookout_init(lookout *self, payload records);
void imp_look_ahead(lookout *self, const core *changed);

/* Before each IN_PUT and IN_REMOVE is applied. */
static inline void look_ahead(lookout *self, const core *changed)
{
    if (self->countdown-- == 0) {
        imp_look_ahead(self, changed);
    }
}

/* After a record that may have freed a memory. */
void imp_forget_sightings(lookout *self);

#endif
