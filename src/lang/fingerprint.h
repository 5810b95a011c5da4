/* The hashes by which a save knows the parts of a program. Saves hold them, so what goes into one,
 * and how, can never change. */
#ifndef IMPEL_LANG_FINGERPRINT_H
#define IMPEL_LANG_FINGERPRINT_H

#include "lang/checker.h"

/* Each adds to a fingerprint, which starts at zero. The tokens may be NULL. */
uint64_t imp_mix_number(uint64_t fingerprint, uint64_t number);
uint64_t imp_mix_tokens(uint64_t fingerprint, const token *first, const token *last);

/* Lists a spawned goal in the program. Its site is completed by the two functions below. */
void imp_note_spawn_site(checker *c, step_def *goal, const step_node *node);

/* For the sites from `first` on that have no scope yet. `owner` is a behavior's or a patch's. */
void imp_scope_spawn_sites(checker *c, uint32_t first, const shape *scope, uint64_t owner);

/* That of its signature, for its spawn sites. */
uint64_t imp_signature_fingerprint(const behavior_def *def);

/* Gives an entity's behaviors, its root and its spawn sites, from `first_site` on, their own. */
void imp_fingerprint_entity(checker *c, const entity_node *node, entity_def *entity, uint32_t index,
                            uint32_t first_site);

/* Zero if it is empty. */
uint64_t imp_shape_fingerprint(const shape *variables);

#endif
