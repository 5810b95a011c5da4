#ifndef IMPEL_API_ARGUMENTS_H
#define IMPEL_API_ARGUMENTS_H

#include "api/world.h"

/* Unpacks an act's arguments into the world's `arguments`, which then point into the payload. False
 * if memory ran out. */
bool imp_unpack_arguments(impel_world *world, const shape *parameters, payload packed);

#endif
