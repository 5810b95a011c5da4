/* How a save names what is in a program, so that it can be found in an edited one. */
#ifndef IMPEL_SAVE_NAMES_H
#define IMPEL_SAVE_NAMES_H

#include "plan/checks.h"

extern const char *const imp_step_state_names[STATE_SLEEPING + 1];
extern const char *const imp_check_kind_names[CHECK_CHART + 1];

/* "Walk(int)" or "fire(int, int)", for a goal or an act step. */
const char *imp_step_signature(arena *scratch, const step_def *def);

/* The step among `count` that has that signature, or NULL. */
const step_def *imp_step_signed(arena *scratch, const step_def *among, uint32_t count,
                                const char *signature);

/* The index among the goal's candidates, or NO_INDEX. */
uint32_t imp_candidate_with(const goal_def *goal, uint64_t fingerprint);

/* NULL if the entity has none. */
const spawn_site *imp_spawn_site_with(const program *source, const entity_def *entity,
                                      uint64_t fingerprint);

/* Whether it is written in the entity's `initial_tree`. NULL is not. */
static inline bool is_in_root(const spawn_site *site, const entity_def *entity)
{
    return site && site->scope == &entity->root->variables;
}

/* Whether the step is the goal that a teammate was asked for. */
bool imp_is_asked_of(const agent *self, const step *tested);

#endif
