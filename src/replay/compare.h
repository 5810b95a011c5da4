#ifndef IMPEL_REPLAY_COMPARE_H
#define IMPEL_REPLAY_COMPARE_H

#include "replay/replay.h"

/* Shows the decisions in an output, and holds them against the recorded ones. Returns NULL
 * if they are the same, and otherwise says which agent differs and how. */
const char *imp_compare_decisions(impel_replay *self, const frame *output, const json *recorded);

bool imp_same_member(const json *then, const json *now, const char *key);

/* Values that are the same, and have the same fields, have the same hash. */
uint64_t imp_hash_value(const json *value);

/* Appends a line that shows one of the file's. */
void imp_quote_line(text *out, const source_file *file, unsigned long line);

#endif
