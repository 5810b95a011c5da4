/* An index by hash to which adding makes a new version and spoils no older one. So it can lie in
 * an arena that is rewound. NULL is the empty one. */
#ifndef IMPEL_LANG_TRIE_H
#define IMPEL_LANG_TRIE_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct trie trie;

/* The arena must jump. */
const trie *imp_trie_with(arena *memory, const trie *self, uint64_t hash, const void *item);

/* NULL if no item matches. */
const void *imp_trie_find(const trie *self, uint64_t hash,
                          bool (*matches)(const void *item, const void *key), const void *key);

#endif
