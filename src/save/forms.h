/* Patches that have yet to take effect. A chart changes its form in its next turn, and an agent
 * after the events that came before the patch. Meanwhile they are in forms that the game's side no
 * longer knows, so the save has the text of those too. */
#ifndef IMPEL_SAVE_FORMS_H
#define IMPEL_SAVE_FORMS_H

#include "plan/events.h"
#include "save/read.h"
#include "save/write.h"

/* For a form that an agent may not end up with. */
void imp_note_passing_form(writing *self, const agent *owner, const chart_def *form);

/* A patch that is taken back may leave behind a goal that it has spawned, and the values of its
 * variables. The second says whether any of those has one. */
void imp_note_spawning_patch(writing *self, const agent *owner, const step_def *goal);
bool imp_note_declaring_patches(writing *self, const agent *owner, const variables *held);

/* Into the map of an event, and of its agent. */
void imp_write_waiting_forms(writing *self, const agent *owner, const waiting_event *written);
void imp_write_present_forms(writing *self, const agent *owner);

void imp_write_passing_forms(writing *self);

/* Compiles them, once there are agents. One that no longer compiles or fits is passed over. */
void imp_read_passing_forms(reading *self);

/* The first is for the map of an agent, before any event waits, and then for that of each event.
 * The second makes sure that the agent ends up with the forms that the game's side has given it. */
void imp_read_forms(reading *self, read_agent *target, const datum *saved);
void imp_queue_final_forms(read_agent *target);

#endif
