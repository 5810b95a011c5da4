/* All of a world at one moment, to go back to. Everything here needs the loop at rest. */
#ifndef IMPEL_API_COPY_H
#define IMPEL_API_COPY_H

#include "api/world.h"

/* It has the core, the game's pool, the end of impel_world, the frames that wait, and the wiring
 * that lies in entities and bindings. It lacks the mail, the catalog and what programs have
 * compiled. A zeroed one is empty. */
typedef struct world_copy {
    core_copy core;
    pool_copy pool;
    frame regions; /* what lies outside the pools, each with its address */
    frame changes, output;
} world_copy;

/* Reuses the copy's room. False if memory ran out, and then the copy can only be made again or
 * dropped. */
bool imp_copy_world(impel_world *world, world_copy *into);

/* Needed before reverting only if the world has ticked since. False if memory ran out. */
bool imp_prepare_to_revert(impel_world *world, const world_copy *earlier);

/* Cannot fail. The programs and bindings that the world had must still exist. Mail that has been
 * read since is lost. */
void imp_revert_world(impel_world *world, const world_copy *earlier);

size_t imp_world_copy_size(const world_copy *self);
void imp_drop_world_copy(impel_world *world, world_copy *dropped);

/* Both give false if memory ran out. After the first, the second cannot. */
bool imp_make_room_for(frame *to, const frame *from);
bool imp_copy_frame(frame *to, const frame *from);

#endif
