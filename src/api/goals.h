/* The goals that the game has started and not yet heard the end of. */
#ifndef IMPEL_API_GOALS_H
#define IMPEL_API_GOALS_H

#include "api/agents.h"

/* Checks the name and the values, but not against any declaration. */
impel_status imp_check_arguments(impel_world *world, const impel_goal_desc *desc, const char *noun);

static inline uint64_t next_goal_serial(const impel_world *world)
{
    return world->goal_count + 1;
}

/* For the order with that serial, which is the last pending change. Takes it back if it fails. */
impel_status imp_track_goal(impel_world *world, agent_proxy *proxy, const impel_goal_desc *desc,
                            impel_goal_id *out);

void imp_deliver_goal_end(impel_world *world, const out_goal_end *end);

/* For an agent that is being destroyed. The second calls no callback. */
void imp_cancel_goals(impel_world *world, agent_proxy *proxy);
void imp_forget_goals(impel_world *world, agent_proxy *proxy);

/* Takes in a goal of a save, under a serial that is free. False if memory ran out. */
bool imp_admit_goal(impel_world *world, agent_proxy *proxy, uint64_t serial);

/* Then lets the game give it an `on_end`. */
void imp_offer_goal(impel_world *world, uint64_t serial, uint64_t saved_serial, const char *name,
                    const impel_restore_desc *desc);

#endif
