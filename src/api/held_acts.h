/* An act that was held back is in a save with its arguments, as the game has yet to see them. */
#ifndef IMPEL_API_HELD_ACTS_H
#define IMPEL_API_HELD_ACTS_H

#include "api/acts.h"
#include "archive/archive.h"

/* As an item of a list. */
void imp_save_held_act(impel_world *world, document_writer *out, const game_act *act);

/* Holds it back again, under that id, until the next delivery. `awaited` is the act that its step
 * waits for, or NULL for an instant one. False if an edit has changed the act, or the type of a WME
 * that it is given. */
bool imp_load_held_act(loader *from, const datum *saved, impel_world *world, agent_proxy *proxy,
                       uint64_t id, const act_def *awaited);

#endif
