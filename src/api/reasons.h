#ifndef IMPEL_API_REASONS_H
#define IMPEL_API_REASONS_H

#include "api/world.h"

/* For when a restore, a rollback or a reload has replaced the agents, and the loop is at rest. The
 * reasons so far are dropped; those of the agents that live on under their ids are still kept. */
void imp_forget_reasons(impel_world *world);

#endif
