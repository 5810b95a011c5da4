#include "plan/turns.h"

#include "plan/cycle.h"
#include "plan/nodes.h"

enum { MOST_GATHERED = 512, PAGES_AHEAD = 16, TURNS_AHEAD = 6 };

/* These have the processor fetch an agent before it thinks. Each reads what the one before has
 * asked for. */

/* The first touch of a page holds up even a prefetch, so those are made together. */
static inline void fetch_pages(agent *const *gathered, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        prefetch_at((uintptr_t)gathered[i] + HOT_PART_OF_AGENT, 1);
    }
}

static inline void fetch_head(const agent *self)
{
    prefetch_at((uintptr_t)self + HOT_PART_OF_AGENT + CACHE_LINE,
                sizeof(agent) + sizeof(struct room) - HOT_PART_OF_AGENT - CACHE_LINE);
}

/* An outcome says which part of the tree is wanted. */
static inline void fetch_tree(const agent *self)
{
    enum { PART = 4 * CACHE_LINE, BEFORE_QUEUE = offsetof(sequence, step.queue) };
    const struct room *room = ROOM_OF(self);
    prefetch_wme(self->mind.memory.first_bucket.oldest);
    if (self->completed.first) {
        prefetch_around(self->completed.first, BEFORE_QUEUE, sizeof(sequence) - BEFORE_QUEUE);
        prefetch_at((uintptr_t)room->bytes + offsetof(bundle, current), 1); /* the root's */
        return;
    }
    for (size_t offset = 0; offset < room->size; offset += PART) {
        prefetch_at((uintptr_t)room->bytes + offset, PART - CACHE_LINE + 1);
    }
}

static inline void fetch_goal(const agent *self)
{
    const step *act = LIST_FIRST(&self->completed, step, queue);
    if (act) {
        prefetch_bytes(goal_above(act), sizeof(step));
        prefetch_bytes(act->parent->variables, variables_size(1));
    }
}

static inline void fetch_ahead(agent *const *gathered, size_t count, size_t turn)
{
    if (turn % PAGES_AHEAD == 0) {
        size_t end = turn + (size_t)2 * PAGES_AHEAD;
        fetch_pages(gathered, turn ? turn + PAGES_AHEAD : 0, end < count ? end : count);
    }
    fetch_head(gathered[turn + TURNS_AHEAD]);
    fetch_tree(gathered[turn + TURNS_AHEAD * 2 / 3]);
    fetch_goal(gathered[turn + TURNS_AHEAD / 3]);
}

/* Gives the number of turns. It stops early if one wakes another agent, who may come next. */
static size_t take_turns_of(planner *shared, agent *const *gathered, size_t count,
                            collector *collect)
{
    size_t fetchable = outgrows_cache(&shared->store.pool) ? count : 0;
    size_t turn = 0;
    shared->roster.has_newly_woken = false;
    for (; turn < count && !shared->roster.has_newly_woken; turn++) {
        if (turn + TURNS_AHEAD < fetchable) {
            fetch_ahead(gathered, count, turn);
        }
        imp_take_turn(gathered[turn], collect);
    }
    return turn;
}

/* Where agents keep waking each other, few are gathered at a time. */
void imp_take_turns(planner *shared, collector *collect)
{
    agent *gathered[MOST_GATHERED];
    size_t count = imp_roster_gather(&shared->roster, 0, gathered, MOST_GATHERED);
    while (count > 0) {
        size_t taken = take_turns_of(shared, gathered, count, collect);
        count = imp_roster_gather(&shared->roster, (size_t)gathered[taken - 1]->rank + 1, gathered,
                                  taken < MOST_GATHERED / 2 ? 2 * taken : MOST_GATHERED);
    }
}
