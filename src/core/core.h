/* The pure tick: (agents' state, input frame) -> (agents' state, output frame).
 *
 * The core reads no clock, file or global, and calls no game code. One thread at a time uses it. */
#ifndef IMPEL_CORE_CORE_H
#define IMPEL_CORE_CORE_H

#include "frame/input.h"
#include "plan/planner.h"

typedef struct core {
    planner planner;
    const catalog *catalog;
    slots images;   /* by the id of the program */
    slots memories; /* the named ones that the game has opened, by id */
    slots groups;   /* by the ids of their memories */
    bool has_begun;
    /* Memory ran out in the middle of a change. The core does nothing more, and can be freed. */
    bool broken;
} core;

/* The catalog may change only between calls. The core cannot be moved afterwards. */
void imp_core_init(core *self, const impel_allocator *allocator, const catalog *types);
void imp_core_free(core *self);

/* Leaves it as it was when it was made, with no programs, but for who observes it and whose
 * functions it calls. Runs no agent's code. */
void imp_core_clear(core *self);

/* All of a core at one moment. A zeroed one is empty. */
typedef struct core_copy {
    core state;
    pool_copy pool;
} core_copy;

/* As for a pool. The programs that were linked must last for as long as it may be reverted to. */
bool imp_core_copy(core *self, core_copy *into);
void imp_core_revert(core *self, const core_copy *earlier);
void imp_core_drop_copy(core *self, core_copy *dropped);

/* The program and `types` must stay until it is unlinked. False, with no harm done, if memory ran
 * out. */
bool imp_core_link(core *self, uint64_t id, const program *source, wme_type *const *types);

/* After a patch has added to a linked program. False, with no harm done, if memory ran out. */
bool imp_core_relink(core *self, uint64_t id);

/* For a program that has no agents, and whose types have left the catalog. Removes the WMEs of
 * those that no other program uses. */
void imp_core_unlink(core *self, uint64_t id);

/* Applies the input, lets the agents think, and appends what they decide to `output`. */
void imp_core_tick(core *self, const input *given, frame *output);

/* Applies changes between ticks. The agents think about them in the next. */
void imp_core_apply(core *self, const frame *changes, frame *output);

/* Calls `work`, which may allocate from the core's pool. False if memory ran out. */
bool imp_core_attempt(core *self, void (*work)(core *self, const void *argument),
                      const void *argument);

/* The game time at which an agent next has something to do, if no input comes. */
impel_time imp_core_next_wake(const core *self);

/* The memory that an input record means by an id, or NULL. */
static inline memory *imp_core_memory(const core *self, uint64_t id)
{
    if (!(id & NAMED_MEMORY_BIT)) {
        return slots_find(&self->planner.store.owned, id);
    }
    named_memory *opened = slots_find(&self->memories, id & ~NAMED_MEMORY_BIT);
    return opened ? memory_meant_by(opened) : NULL;
}

#endif
