#ifndef IMPEL_API_SNAPSHOTS_H
#define IMPEL_API_SNAPSHOTS_H

#include "api/world.h"

/* For a world that is being destroyed, before its pools go. */
void imp_free_snapshots(impel_world *world);

#endif
