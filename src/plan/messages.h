/* What an agent says to the game in words. */
#ifndef IMPEL_PLAN_MESSAGES_H
#define IMPEL_PLAN_MESSAGES_H

#include "plan/tree.h"

/* Just those words. */
void imp_emit(const agent *self, impel_message_kind kind, location where, const text *words);

/* A notice or a fault, followed by the chain of goals above `at`, which may be NULL. */
void imp_report(agent *self, impel_message_kind kind, step *at, location where, const char *format,
                ...) PRINTF_LIKE(5, 6);

#endif
