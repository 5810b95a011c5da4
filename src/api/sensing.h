/* Running the sensors. */
#ifndef IMPEL_API_SENSING_H
#define IMPEL_API_SENSING_H

#include "api/world.h"

/* A sensor may spawn and destroy agents, so the two lists that are being walked change only through
 * these. What is added during the walk is reached too. */

static inline void start_sensing(impel_world *world, list *members, list_link *link)
{
    list_append(members, link);
    if (world->walking == members && !world->next_to_sense) {
        world->next_to_sense = link;
    }
}

static inline void stop_sensing(impel_world *world, list *members, list_link *link)
{
    if (world->next_to_sense == link) {
        world->next_to_sense = link->next;
    }
    list_remove(members, link);
}

/* Calls every sensor, and returns the status of the last report that failed. */
impel_status imp_sense(impel_world *world);

#endif
