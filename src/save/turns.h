/* The schedule in a save. A world that has no budget and no intervals writes none of these keys. */
#ifndef IMPEL_SAVE_TURNS_H
#define IMPEL_SAVE_TURNS_H

#include "save/read.h"
#include "save/write.h"

/* In an agent's map. */
void imp_write_cadence(writing *self, const agent *written);
void imp_read_cadence(reading *self, agent *read, const datum *saved);

/* In a whole save. Reading comes after the agents'. */
void imp_write_schedule(writing *self);
void imp_read_schedule(reading *self);

/* Whether it is awake, or rests only until the schedule comes to it. */
bool imp_awaits_turn(const agent *tested);

#endif
