/* The game's side of the world's budget and of thinking intervals: the calls, and whose turn it is
 * to sense. */
#ifndef IMPEL_API_PACING_H
#define IMPEL_API_PACING_H

#include "api/agents.h"

/* An agent has one from when it is first given an interval. It then senses in the order of its id,
 * after the agents that have none. */
typedef struct pace {
    agent_proxy *proxy;
    cadence cadence;
    uint64_t sensed_round;
    timer alarm; /* for its next turn, unless it is marked */
} pace;

impel_status imp_check_interval(impel_world *world, impel_time interval);

/* Tells the core too. False, with nothing done, if memory ran out. */
bool imp_set_interval(impel_world *world, agent_proxy *proxy, impel_time interval);

/* Gives a restored agent the interval that the core has for it. False if memory ran out. */
bool imp_restore_pace(impel_world *world, agent_proxy *proxy);

/* For a paced agent. The first has the next round of sensing look at it. */
void imp_mark_pace(impel_world *world, const agent_proxy *proxy);
void imp_drop_pace(impel_world *world, const agent_proxy *proxy);

/* The next paced agent, from that slot on, that has yet to sense in this round and whose turn it
 * is; or NULL. Moves `slot` past it. */
agent_proxy *imp_next_to_sense(impel_world *world, size_t *slot);

/* Keeps the core's backlog for the game to ask for. The loop is at rest. */
void imp_note_backlog(impel_world *world);

#endif
