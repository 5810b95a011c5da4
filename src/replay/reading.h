/* Takes the parts of a record, and refuses the line if one is missing or of the wrong kind. */
#ifndef IMPEL_REPLAY_READING_H
#define IMPEL_REPLAY_READING_H

#include "replay/replay.h"

/* The one member whose key is among the words, and which of them it is. */
const json *imp_read_kind(impel_replay *self, const json *holder, const vocabulary *kinds,
                          size_t *kind);

/* NULL if they are left out, which is the same as empty. */
const json *imp_read_array(impel_replay *self, const json *holder, const char *key);
const json *imp_read_object(impel_replay *self, const json *holder, const char *key);

const char *imp_read_string(impel_replay *self, const json *holder, const char *key);
size_t imp_read_word(impel_replay *self, const json *holder, const char *key,
                     const vocabulary *words);
int64_t imp_read_integer(impel_replay *self, const json *holder, const char *key, int64_t least,
                         int64_t most);
uint64_t imp_read_unsigned(impel_replay *self, const json *holder, const char *key);

/* Of "path" and "text". */
impel_source imp_read_recorded_file(impel_replay *self, const json *holder);

/* One that is alive. */
character *imp_read_agent(impel_replay *self, const json *holder, const char *key);

/* Of "agent#2.1"; zero for anything else. */
uint64_t imp_read_agent_id(const json *item);

/* `what` names the value for a message. */
impel_value imp_read_value(impel_replay *self, const json *item, value_kind kind, const char *what);

/* The plain slot that a member's key names. `noun` is what the owner's slots are called. */
uint32_t imp_read_slot(impel_replay *self, const json *member, const shape *among,
                       const char *owner, const char *noun);

/* A value for each plain field, in order. Those that are left out get their defaults. */
const impel_value *imp_read_fields(impel_replay *self, const json *given, const shape *fields,
                                   const char *owner);

/* The "result" of an act or a function. One that an edit has given a result gets zeros. */
const impel_value *imp_read_recorded_result(impel_replay *self, const json *holder,
                                            const program *source, const act_def *act);

/* Of "types" and "args". */
const impel_value *imp_read_tagged(impel_replay *self, const json *holder, size_t *count);

#endif
