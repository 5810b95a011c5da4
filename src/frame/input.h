/* All that the outside tells the agents.
 *
 * In a payload a String is a text and any other value a cell; the program gives their kinds. Ids
 * of programs, agents and named memories are chosen by the writer. A record about something that
 * is gone is ignored. Where no declaration gives the kinds, values are tagged: each follows a cell
 * with its impel_type. */
#ifndef IMPEL_FRAME_INPUT_H
#define IMPEL_FRAME_INPUT_H

#include "frame/cadence.h"
#include "frame/frame.h"

typedef struct input {
    impel_time now;
    uint64_t tick; /* the number, from zero, of the last call of impel_tick that it covers */
    frame changes;
    /* IN_REPORT alone, applied after the changes. Being apart lets a sensor make other calls while
     * its report is half written. */
    frame reports;
} input;

typedef enum input_kind {
    IN_BIND,
    IN_SPAWN,
    IN_DESTROY,
    IN_PAUSE,
    IN_RESUME,
    IN_GOAL,
    IN_CANCEL,
    IN_EVENT,
    IN_OUTCOME,
    IN_RESTART,
    IN_OPEN_MEMORY,
    IN_CLOSE_MEMORY,
    IN_SIGNAL,
    IN_ABILITY,
    IN_CHART,
    IN_PATCH,
    IN_UNPATCH,
    IN_OPEN_GROUP,
    IN_CLOSE_GROUP,
    IN_JOIN,
    IN_COMMAND,
    IN_BUDGET,
    IN_INTERVAL,
    IN_PUT, /* from here on, the records are in_wmes */
    IN_ADD,
    IN_REPORT,
    IN_REMOVE,
    IN_CLEAR
} input_kind;

/* A memory's id is its agent's, or that of a named one with this bit set. */
#define NAMED_MEMORY_BIT ((uint64_t)1 << 31)

/* IN_BIND. */
typedef struct in_bind {
    record head;
    uint64_t program;
    uint32_t entity, act;
    uint64_t instant;
} in_bind;

/* IN_SPAWN. Payload: a text with the role if it `has_role`; then pairs of a variable's slot and its
 * value, in rising order of slot. */
typedef struct in_spawn {
    record head;
    uint64_t agent, program, seed;
    uint32_t entity, step_budget;
    uint64_t group; /* zero for the world's own */
    uint64_t has_role;
} in_spawn;

/* IN_DESTROY, IN_PAUSE, IN_RESUME. */
typedef struct in_agent {
    record head;
    uint64_t agent;
    impel_time time; /* of the call, which is before the frame's */
} in_agent;

/* IN_BUDGET. */
typedef struct in_budget {
    record head;
    uint64_t steps;
} in_budget;

/* IN_INTERVAL. */
typedef struct in_interval {
    record head;
    uint64_t agent;
    cadence cadence;
} in_interval;

/* IN_GOAL, with the arguments as payload; IN_CANCEL. */
typedef struct in_goal {
    record head;
    uint64_t agent, request;
    uint32_t goal; /* among the entity's */
    int32_t priority;
} in_goal;

/* IN_EVENT. Payload: the plain fields. */
typedef struct in_event {
    record head;
    uint64_t agent, type;
} in_event;

/* IN_SIGNAL, an event that is not declared. Payload: a text with the name; then a text with the
 * data if it `is_text`, and otherwise tagged values. */
typedef struct in_signal {
    record head;
    uint64_t agent, is_text;
} in_signal;

/* IN_ABILITY. Payload: a text with the name, and tagged values. It ends as a goal does. */
typedef struct in_ability {
    record head;
    uint64_t agent, request;
} in_ability;

/* IN_CHART: from now on the agent runs this form of a chart. */
typedef struct in_chart {
    record head;
    uint64_t agent;
    uint64_t chart; /* among its program's */
} in_chart;

/* IN_PATCH, IN_UNPATCH: for traces, as the core hears only the IN_CHART records that follow. An
 * agent's own patches are taken off after its IN_DESTROY. Payload: texts with the entity's name,
 * the path and the source. */
typedef struct in_patch {
    record head;
    uint64_t serial;
    uint64_t agent; /* zero for all of the entity's */
} in_patch;

/* IN_OPEN_GROUP, with the name of its memory as payload; IN_CLOSE_GROUP, whose members go to the
 * world's own under the same roles; IN_JOIN, with the role as payload, or a null text for the
 * entity's name; IN_COMMAND. A group's id is that of its memory. */
typedef struct in_group {
    record head;
    uint64_t group; /* IN_JOIN: zero for the world's own */
    uint64_t agent; /* IN_COMMAND: zero for nobody */
} in_group;

typedef enum act_ending { ACT_SUCCEEDED, ACT_FAILED, ACT_FAULTED } act_ending;

/* IN_OUTCOME. Payload: the result after a success, and otherwise a text with the reason.
 * IN_RESTART: the game knows nothing of a restored act, so its step is to be chosen again. */
typedef struct in_outcome {
    record head;
    uint64_t act;
    uint32_t agent_slot; /* while the act runs, nobody else can have it */
    uint32_t ending;     /* an act_ending; a fault is a mistake in what the game gave */
} in_outcome;

/* IN_OPEN_MEMORY, with the name as payload; IN_CLOSE_MEMORY. */
typedef struct in_memory {
    record head;
    uint64_t memory;
} in_memory;

/* IN_PUT, IN_ADD, IN_REPORT. Payload: the bits that `given` has no room for, 64 to a cell; then one
 * WME, or in a report any number. A WME is its key, if it has one, and the given slots in order; or
 * a blank cell, if that comes to nothing. IN_REMOVE: the key. IN_CLEAR: nothing. */
typedef struct in_wmes {
    record head;
    uint64_t memory;
    uint32_t type;
    uint32_t given; /* a bit for each slot; never the key's */
} in_wmes;

enum { GIVEN_BITS = 32 };

static inline size_t more_given_size(uint32_t slot_count)
{
    return (slot_count + 63 - GIVEN_BITS) / 64 * sizeof(cell);
}

static inline bool is_given(const in_wmes *self, uint32_t slot)
{
    const cell *more = (const cell *)(self + 1);
    uint32_t beyond = slot - GIVEN_BITS;
    return (slot < GIVEN_BITS ? self->given >> slot : more[beyond / 64].bits >> beyond % 64) & 1;
}

static inline payload wmes_in(const in_wmes *self, uint32_t slot_count)
{
    payload all = PAYLOAD_OF(self);
    return (payload){all.at + more_given_size(slot_count), all.end};
}

/* After reading the values of a WME that began at `start`. */
static inline void skip_if_blank(payload *wmes, const char *start)
{
    wmes->at += wmes->at == start ? sizeof(cell) : 0;
}

#endif
