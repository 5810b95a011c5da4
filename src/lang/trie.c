#include "lang/trie.h"

/* Each level of the tree branches on the next bit of the hash. */
struct trie {
    uint64_t hash;
    const void *item;
    const trie *branches[2];
};

const trie *imp_trie_with(arena *memory, const trie *self, uint64_t hash, const void *item)
{
    trie *root = ARENA_NEW(memory, trie);
    trie *copy = root;
    for (uint64_t path = hash; self; path >>= 1) {
        trie *next = ARENA_NEW(memory, trie);
        *copy = *self;
        copy->branches[path & 1] = next;
        self = self->branches[path & 1];
        copy = next;
    }
    *copy = (trie){.hash = hash, .item = item};
    return root;
}

const void *imp_trie_find(const trie *self, uint64_t hash,
                          bool (*matches)(const void *item, const void *key), const void *key)
{
    for (uint64_t path = hash; self; path >>= 1) {
        if (self->hash == hash && matches(self->item, key)) {
            return self->item;
        }
        self = self->branches[path & 1];
    }
    return NULL;
}
