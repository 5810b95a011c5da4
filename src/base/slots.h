/* Ids with generations: a table of pointers in which an old id never finds a new item. */
#ifndef IMPEL_BASE_SLOTS_H
#define IMPEL_BASE_SLOTS_H

#include "base/prefetch.h"
#include "base/vec.h"

/* An id is a slot and a generation in one number, and is never zero. */
static inline uint64_t pack_id(uint32_t slot, uint32_t generation)
{
    return (uint64_t)generation << 32 | slot;
}

static inline uint32_t id_slot(uint64_t id)
{
    return (uint32_t)id;
}

static inline uint32_t id_generation(uint64_t id)
{
    return (uint32_t)(id >> 32);
}

/* A zeroed one is empty. */
typedef struct slots {
    VEC(struct slot {
        void *item; /* NULL if vacant */
        uint32_t generation;
        uint32_t next_vacant;
    })
    all;
    uint32_t first_vacant; /* like `next_vacant`: a slot plus one, or zero for none */
} slots;

static inline void *slots_find(const slots *self, uint64_t id)
{
    if (id_slot(id) >= self->all.count) {
        return NULL;
    }
    const struct slot *found = &self->all.items[id_slot(id)];
    return found->generation == id_generation(id) ? found->item : NULL;
}

static inline void slots_prefetch(const slots *self, uint64_t id)
{
    if (id_slot(id) < self->all.count) {
        PREFETCH(&self->all.items[id_slot(id)]);
    }
}

/* To that many slots. The new ones are empty, and not listed as vacant. False if memory ran out. */
bool imp_slots_extend(slots *self, const impel_allocator *allocator, size_t count);

/* Returns the item's new id, or zero if memory ran out. */
static inline uint64_t slots_add(slots *self, const impel_allocator *allocator, void *item)
{
    if (self->first_vacant == 0) {
        if (!imp_slots_extend(self, allocator, self->all.count + 1)) {
            return 0;
        }
        self->first_vacant = (uint32_t)self->all.count;
    }
    uint32_t index = self->first_vacant - 1;
    struct slot *taken = &self->all.items[index];
    self->first_vacant = taken->next_vacant;
    taken->item = item;
    return pack_id(index, ++taken->generation);
}

/* A slot that has used all its generations stays vacant for good. */
static inline void slots_remove(slots *self, uint64_t id)
{
    struct slot *vacated = &self->all.items[id_slot(id)];
    vacated->item = NULL;
    if (vacated->generation != UINT32_MAX) {
        vacated->next_vacant = self->first_vacant;
        self->first_vacant = id_slot(id) + 1;
    }
}

/* For a table that mirrors the ids of another, and so never adds or removes: sets the item of an
 * id, or clears it with NULL. False if memory ran out. */
static inline bool slots_mirror(slots *self, const impel_allocator *allocator, uint64_t id,
                                void *item)
{
    size_t needed = (size_t)id_slot(id) + 1;
    if (needed > self->all.count && !imp_slots_extend(self, allocator, needed)) {
        return false;
    }
    self->all.items[id_slot(id)] = (struct slot){.item = item, .generation = id_generation(id)};
    return true;
}

static inline void slots_unmirror(slots *self, uint64_t id)
{
    self->all.items[id_slot(id)].item = NULL;
}

#endif
