/* A table of ids in a save, so that those given out later are the ones that would have been. */
#ifndef IMPEL_ARCHIVE_SLOT_TABLES_H
#define IMPEL_ARCHIVE_SLOT_TABLES_H

#include "archive/archive.h"
#include "base/slots.h"

/* A map with each slot's generation, and the vacant slots in the order that they will be used. */
void imp_save_slots(document_writer *out, const char *key, const slots *saved);

/* Reading has three steps. This makes the slots, all vacant, in a table that has none. */
void imp_load_slots(loader *self, const datum *map, slots *into, const impel_allocator *allocator);

/* For each id that was in use: this rejects one that cannot have been, and the next makes slots_add
 * give it again. */
void imp_check_saved_id(loader *self, const slots *among, uint64_t id);

static inline void reclaim_slot(slots *among, uint64_t id)
{
    among->all.items[id_slot(id)].generation--;
    among->first_vacant = id_slot(id) + 1;
}

/* This links those that are still vacant; last, any that the save does not list. */
void imp_link_vacant_slots(loader *self, const datum *map, slots *among);

#endif
