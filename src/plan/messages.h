/* What an agent says to the game in words. */
#ifndef IMPEL_PLAN_MESSAGES_H
#define IMPEL_PLAN_MESSAGES_H

#include "plan/tree.h"

void imp_emit_line(const agent *self, location where, const text *line);

/* A notice or a fault, followed by the chain of goals above `at`, which may be NULL. */
void imp_report(agent *self, impel_message_kind kind, step *at, location where, const char *format,
                ...) PRINTF_LIKE(5, 6);

#endif
