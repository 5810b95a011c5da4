/* Acts, as the game sees them. The agents decide on news that may be a tick old, so it is here that
 * each act is made to end exactly once.
 *
 * Any callback may destroy any agent. So after one, an act or an agent is looked up again by id. */
#ifndef IMPEL_API_ACTS_H
#define IMPEL_API_ACTS_H

#include "api/agents.h"

typedef enum act_phase {
    PHASE_RESTORED, /* the game has yet to say whether it goes on */
    PHASE_HELD,     /* the game has not seen it: an act in conflict with it is still stopping */
    PHASE_RUNNING,  /* started */
    PHASE_STOPPING  /* aborted, but the game has yet to report its end */
} act_phase;

/* An act that has ended has none of these, so whatever comes for it later finds nothing. */
typedef struct game_act {
    list_link link;
    uint64_t id;
    agent_proxy *agent;
    const act_def *def;
    out_start *start; /* HELD: a copy of the record */
    act_phase phase;
    uint32_t epoch;
} game_act;

/* Before anything that must come after the outcomes that the game has already given. */
static inline void catch_up_on_mail(impel_world *world)
{
    if (has_mail(&world->mailbox)) {
        imp_read_mail(world, false);
    }
}

/* Delivers the starts that the records begin with, and gives the end of those. */
const char *imp_deliver_starts(impel_world *world, payload records);

void imp_deliver_abort(impel_world *world, const out_abort *order);

/* Starts the acts that were held back for one that has now stopped. */
void imp_start_unblocked_acts(impel_world *world);

/* What the game knows, or will know, an act of the core's by. */
impel_act_id imp_public_act_id(const impel_world *world, uint64_t id);

/* Calls no callback. */
void imp_take_outcome(impel_world *world, const mail_outcome *mail);

/* For an agent that is being destroyed. The second calls no callback. */
void imp_abort_acts(impel_world *world, agent_proxy *proxy);
void imp_forget_acts(impel_world *world, agent_proxy *proxy);

/* These two take in an act of a save, and break the world if memory runs out. The first is for one
 * that was held back. The second is for one that was running, which must later be offered. */
void imp_hold_act(impel_world *world, agent_proxy *proxy, const act_def *def,
                  const out_start *start);
void imp_admit_act(impel_world *world, agent_proxy *proxy, const act_def *def, uint64_t id);

/* Asks the game what is to become of it. Writes one small change at most. */
void imp_offer_act(impel_world *world, uint64_t id, uint64_t saved_id,
                   const impel_restore_desc *desc);

/* Forgets a running act, and has its step chosen again. False if memory ran out. */
bool imp_start_act_again(impel_world *world, uint64_t id);

/* The end of a reload. The first aborts the agent's acts whose declaration or actuator has changed,
 * and has their steps chosen again. The second points the rest at the new program. */
void imp_restart_altered_acts(impel_world *world, uint64_t agent_id);
void imp_refit_acts(agent_proxy *proxy);

#endif
