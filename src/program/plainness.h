/* Which parts of a program use none of the features that make the decision cycle slow. */
#ifndef IMPEL_PROGRAM_PLAINNESS_H
#define IMPEL_PROGRAM_PLAINNESS_H

#include "program/program.h"

/* For one that has its screens. Sets `is_plain` and `repeats_acts` in steps and behaviors, and
 * `has_sole_access` and `is_glance` in tests. */
void imp_mark_plain_parts(program *self);

#endif
