/* What only joint behaviors and joint goals have. */
#ifndef IMPEL_LANG_TEAMS_H
#define IMPEL_LANG_TEAMS_H

#include "lang/checker.h"

void imp_check_team(checker *c, const behavior_node *node, behavior_def *out);

/* These give the step_modifiers to add. */
unsigned imp_check_mode(checker *c, const step_node *node);
unsigned imp_check_team_effect(checker *c, const step_node *node, const behavior_node *parent);

/* Any name can be a role, so this warns only of those that look like a slip for an entity's. */
void imp_warn_of_roles(checker *c, const program_node *tree);

#endif
