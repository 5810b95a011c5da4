/* What the rest of the game's side tells the profile. The loop must be at rest. */
#ifndef IMPEL_API_PROFILE_H
#define IMPEL_API_PROFILE_H

#include "api/world.h"

/* After a program has been unloaded or replaced. */
void imp_retire_profiled_code(impel_world *world);

void imp_end_profile(impel_world *world);

#endif
