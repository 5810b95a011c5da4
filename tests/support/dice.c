#include "dice.h"

#include "charts.h"

static uint64_t state;

void seed_dice(uint64_t seed)
{
    state = seed;
}

int roll(int sides)
{
    return (int)draw_below(&state, (uint32_t)sides);
}
