/* The patches that are in force. The game's side keeps each agent's stack of them, and tells the
 * core only which form of a chart results. */
#ifndef IMPEL_API_PATCHES_H
#define IMPEL_API_PATCHES_H

#include "api/agents.h"

/* Gives an agent that has just been spawned its entity's patches. False if memory ran out. */
bool imp_patch_newcomer(impel_world *world, const agent_proxy *proxy);

/* For those of an agent that is being destroyed, or of an entity that is being unloaded. */
void imp_forget_patches(impel_world *world, list *patches);

#endif
