/* Tells the world what the game told it, in the same order. */
#ifndef IMPEL_REPLAY_FEED_H
#define IMPEL_REPLAY_FEED_H

#include "replay/replay.h"

/* The "in" of a line whose time is `until`. */
void imp_feed_changes(impel_replay *self, const json *changes, impel_time until);

void imp_feed_reports(impel_replay *self, const json *reports);

/* The "instant" of a line that has wired entities anew. */
void imp_feed_instant(impel_replay *self, const json *line);

/* One that no agent has. */
const char *imp_read_new_name(impel_replay *self, const json *holder, const char *key);

/* Gives an agent of the world its name, and tells the caller of the replay. */
void imp_introduce_agent(impel_replay *self, const char *name, uint64_t id);

/* A put, an add, a remove or a clear. */
void imp_feed_wmes(impel_replay *self, const json *order, input_kind kind);

void imp_feed_signal(impel_replay *self, const json *order);
void imp_feed_patch(impel_replay *self, const json *order);
void imp_feed_revert(impel_replay *self, const json *order);
void imp_feed_group(impel_replay *self, const json *order, input_kind kind);

/* Sets the group and the role, if the record has them. */
void imp_read_membership(impel_replay *self, const json *order, impel_agent_desc *desc);

#endif
