/* A roll call: the records from which a trace learns who and what a core has, when it has not seen
 * them come. */
#ifndef IMPEL_TRACE_ROLL_H
#define IMPEL_TRACE_ROLL_H

#include "core/core.h"
#include "trace/entry.h"
#include "trace/troupe.h"

/* A roll also has IN_BIND and IN_OPEN_MEMORY. */
typedef enum roll_kind { ROLL_ENTITY = IN_CLEAR + 1, ROLL_AGENT, ROLL_ACT, ROLL_GOAL } roll_kind;

/* ROLL_ENTITY. Payload: a text with its name. */
typedef struct roll_entity {
    record head;
    uint64_t spawn_count;
} roll_entity;

/* ROLL_AGENT. */
typedef struct roll_agent {
    record head;
    uint64_t agent, program, entity;
    uint64_t number; /* among its entity's spawns */
} roll_agent;

/* ROLL_ACT; ROLL_GOAL, with a text with its name as payload. */
typedef struct roll_errand {
    record head;
    uint64_t agent, id;
    uint32_t act; /* among the entity's */
    location where;
} roll_errand;

/* These append, and return false if memory ran out. */

/* How acts are bound, or will be once the core has had the pending changes. */
bool imp_roll_bindings(frame *roll, const core *agents, payload pending);
bool imp_roll_memories(frame *roll, const core *agents);

/* The running acts, and the goals and abilities that the game has asked for. */
bool imp_roll_errands(frame *roll, const core *agents);

/* What a ROLL_ACT or a ROLL_GOAL says, for imp_troupe_begin. */
errand imp_rolled_errand(character *owner, const roll_errand *rolled);

/* After a reload: moves the agents of one program to the other, and ends the acts of theirs that
 * the roll does not have. */
void imp_recast(troupe *everyone, const program *former, const program *loaded, payload roll);

#endif
