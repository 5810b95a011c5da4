/* The patches of a test, as other lines need them. */
#ifndef IMPEL_SCENARIO_PATCHES_H
#define IMPEL_SCENARIO_PATCHES_H

#include "scenario/reader.h"

/* A patch is compiled only as the test runs, so any word in an earlier one may name a state, an
 * ability or a signal. */
bool imp_patches_mention(const reader *self, const char *name);

#endif
