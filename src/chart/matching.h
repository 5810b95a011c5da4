/* Which of a state's transitions are for an event. */
#ifndef IMPEL_CHART_MATCHING_H
#define IMPEL_CHART_MATCHING_H

#include "base/limits.h"
#include "chart/chart.h"
#include "program/chart_topics.h"

/* A declared event falls under its supertypes too, so its line of topics is made for the occasion.
 */
typedef struct topic_line {
    chart_topic copies[LIMIT_TYPE_DEPTH];
} topic_line;

/* The narrowest that the event falls under, or NULL. It may lie in `room`. */
const chart_topic *imp_topic_of(const chart_def *def, const queued_event *event, topic_line *room);

/* The same, looked up only once for a recent signal. */
static inline const chart_topic *recent_topic_of(const chart_def *def, store *shared,
                                                 const queued_event *event, topic_line *room)
{
    recent_signal *recent = &shared->signals[event->hint];
    if (event->declared || recent->name != event->name) {
        return imp_topic_of(def, event, room);
    }
    if (recent->reader != def) {
        recent->reader = def;
        recent->meaning = imp_topic_of(def, event, room);
    }
    return recent->meaning;
}

/* The first of the state's transitions, from that index on, that waits for the topic or a broader
 * one; or NO_INDEX. */
static inline uint32_t next_waiting(const state_def *state, const chart_topic *awaited,
                                    uint32_t from)
{
    uint32_t first = NO_INDEX;
    for (; awaited && (state->cues & awaited->cues); awaited = awaited->broader) {
        reaction least = reaction_to(awaited, from);
        const reaction *found = state->reactions;
        for (uint32_t count = state->reaction_count; count > 1; count -= count / 2) {
            found += found[count / 2 - 1] < least ? count / 2 : 0;
        }
        if (*found >= least && *found < reaction_to(awaited, first)) {
            first = (uint32_t)*found;
        }
    }
    return first;
}

/* For a transition that waits for one of the event's topics, which go only by names. */
bool imp_is_for(const transition_spec *waiting, const image *linked, const queued_event *offered);

#endif
