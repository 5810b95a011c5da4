/* Running acts, found by id and ended in the order of their deadlines. */
#ifndef IMPEL_ACTUATORS_TIMERS_H
#define IMPEL_ACTUATORS_TIMERS_H

#include "part.h"

struct impel_timers {
    part part;
    part_buffer by_slot; /* a timer for each slot of an act's id */
    part_buffer heap;    /* slots, the earliest deadline first */
    size_t count;        /* in the heap */
    uint64_t started;
    part_buffer scratch;
};

typedef struct act_ending {
    impel_outcome outcome;
    impel_outcome (*complete)(const impel_act *act, void *user); /* optional: decides the outcome */
    void *user;
} act_ending;

/* The `clear` of a part that begins with timers. */
void imp_timers_clear(void *self);

/* Keeps an act, with no deadline yet. False if memory ran out. */
bool imp_timers_add(impel_timers *self, const impel_act *act, act_ending ending);

/* Likewise, with the arguments, the deadline and the age that it has among other timers. Also false
 * if it is not there. */
bool imp_timers_adopt(impel_timers *self, const impel_act *act, const impel_timers *former,
                      impel_act_id former_id);

/* NULL if the act is not here. An act that has ended stays until its slot is used again. */
const impel_act *imp_timers_find(const impel_timers *self, impel_act_id id);

/* IMPEL_NEVER takes the deadline away. */
void imp_timers_set_due(impel_timers *self, impel_act_id id, impel_time due);

#endif
