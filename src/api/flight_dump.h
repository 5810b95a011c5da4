/* Writes a history as a trace, on a thread of its own if need be. The game goes on meanwhile, so it
 * works from copies of all that the game may change. */
#ifndef IMPEL_API_FLIGHT_DUMP_H
#define IMPEL_API_FLIGHT_DUMP_H

#include "api/world.h"
#include "trace/history.h"

/* It cannot be moved. */
typedef struct dump {
    arena storage;
    const char *path;
    const impel_world_desc *options;
    const kept_entry *first, *last;
    catalog catalog; /* only its types */
    table programs;  /* copies of the loaded ones, by the addresses of those */

    /* What came of it. */
    int error; /* as errno */
    bool has_ticks;
    uint64_t first_tick, last_tick;
} dump;

/* For a loop that is at rest, and a history that is not empty and is lent until the dump has been
 * written. False if memory ran out. Free it either way. */
bool imp_dump_prepare(dump *self, impel_world *world, const history *kept, const char *path);
void imp_dump_free(dump *self);

/* Any thread may call this, with the dump. */
void imp_dump_write(void *context);

#endif
