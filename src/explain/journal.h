/* The reasons for agents' recent decisions, written down in words as they are made. */
#ifndef IMPEL_EXPLAIN_JOURNAL_H
#define IMPEL_EXPLAIN_JOURNAL_H

#include "plan/agent.h"

typedef struct journal journal;

/* NULL if memory ran out. The allocator must outlive it. */
journal *imp_journal_create(planner *observed, const impel_allocator *allocator);

/* NULL is ignored. */
void imp_journal_destroy(journal *self);

/* For one agent, which the core need not have yet, or for all if the id is zero. False if memory
 * ran out. */
bool imp_journal_keep(journal *self, uint64_t agent_id, bool keep);

/* For when the planner's agents have been replaced, and perhaps its observers. Drops all reasons,
 * and forgets the agents whose ids are not among the living. */
void imp_journal_start_afresh(journal *self, const slots *living);

/* Appends an agent's latest decisions, or only those about a goal. `self` and `goal` may be NULL.
 */
void imp_journal_write(const journal *self, const agent *explained, const char *goal, text *out);

#endif
