/* A table of ids in a save, so that those given out later are the ones that would have been. */
#ifndef IMPEL_ARCHIVE_SLOT_TABLES_H
#define IMPEL_ARCHIVE_SLOT_TABLES_H

#include "archive/archive.h"
#include "base/slots.h"

/* A map with each slot's generation, and the vacant slots in the order that they will be used. */
void imp_save_slots(document_writer *out, const char *key, const slots *saved);

/* Reading has three steps. This makes the slots, all vacant, in a table that has none. */
void imp_load_slots(loader *self, const datum *map, slots *into, const impel_allocator *allocator);

/* This makes the next slots_add give an id that was in use. Rejects one that cannot have been. */
void imp_reclaim_slot(loader *self, slots *among, uint64_t id);

/* This links those that are still vacant; last, any that the save does not list. */
void imp_link_vacant_slots(loader *self, const datum *map, slots *among);

#endif
