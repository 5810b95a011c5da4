/* Finding the transitions that the stint's cause enables, or the eventless ones if it has none. */
#ifndef IMPEL_CHART_SELECTION_H
#define IMPEL_CHART_SELECTION_H

#include "chart/enabling.h"

/* A transition that has been selected. */
typedef struct choice {
    const transition_def *transition; /* NULL if a later one has displaced it */
    uint32_t domain;                  /* whose descendants it leaves; NO_INDEX with no target */
    const struct choice *earlier;     /* the last before it to have a domain, or NULL */
} choice;

/* Of those that wait for the topic in the same state as `first`; or NULL. */
static inline const transition_def *first_enabled(stint *self, const transition_def *first,
                                                  const chart_topic *awaited)
{
    return first->is_sure && !self->cause->declared ? first
                                                    : imp_first_enabled(self, first, awaited);
}

/* These two count the choices that they make, whose domains are apart and in document order. This
 * one needs room for as many as the topic has seats. */
uint32_t imp_select_by_seat(stint *self, const chart_topic *awaited, choice *choices);

/* For a topic that lists its sources, whose transitions never conflict. */
static inline uint32_t select_by_source(stint *self, const chart_topic *awaited,
                                        choice choices[FEW_SOURCES])
{
    const seat *seats = self->session->at.seats;
    uint32_t count = 0;
    for (const topic_source *each = awaited->sources; each->first; each++) {
        const transition_def *found = seats[each->seat].state == each->state
                                          ? first_enabled(self, each->first, awaited)
                                          : NULL;
        if (found) {
            choices[count].transition = found;
            choices[count++].domain = found->domain;
        }
    }
    return count;
}

#endif
