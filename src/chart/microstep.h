/* Leaving states, taking transitions and entering states.
 *
 * A state is entered in two steps. It is first given its seat, with its ancestors. One pass over
 * the seats then enters each in document order, and seats the children that it still lacks. */
#ifndef IMPEL_CHART_MICROSTEP_H
#define IMPEL_CHART_MICROSTEP_H

#include "chart/session.h"

/* A transition that has been selected. */
typedef struct choice {
    const transition_def *transition; /* NULL if a later one has displaced it */
    uint32_t domain;                  /* whose descendants it leaves; NO_INDEX with no target */
    const struct choice *earlier;     /* the last before it to have a domain, or NULL */
} choice;

/* A microstep of just one. */
void imp_take_transition(stint *self, const transition_def *taken, uint32_t domain);

/* Their domains are apart, and in document order. */
void imp_take_transitions(stint *self, const choice *choices, uint32_t count);

/* Enters whatever is seated from that state down and is not yet active, and all that it implies. */
void imp_enter_within(stint *self, uint32_t outermost);

/* Leaves the state that is active in that seat, if there is one. */
void imp_leave_seat(stint *self, uint32_t index);

#endif
