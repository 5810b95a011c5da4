/* One seeded generator, for a test that writes random programs. */
#ifndef IMPEL_TESTS_DICE_H
#define IMPEL_TESTS_DICE_H

#include <stdint.h>

void seed_dice(uint64_t seed);

/* A number from zero, below `sides`. */
int roll(int sides);

#endif
