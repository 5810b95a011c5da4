/* How much room an agent should have for its tree. */
#ifndef IMPEL_PLAN_FOOTPRINT_H
#define IMPEL_PLAN_FOOTPRINT_H

#include "program/program.h"

/* Enough for the largest tree that its own steps can grow, up to LARGEST_ROOM. It is a guess where
 * there are too many to look at, and only speed and size depend on it. */
size_t imp_room_size_for(const entity_def *def);

#endif
