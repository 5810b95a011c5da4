#include "plan/turns.h"

#include "plan/cycle.h"

enum { MOST_GATHERED = 256, PAGES_AHEAD = 16, TURNS_AHEAD = 3 };

/* Has the processor fetch the agents after the one at `turn` before they think. The first touch of
 * a page holds up even a prefetch, so those are made together, and earlier. */
static inline void fetch_ahead(agent *const *gathered, size_t count, size_t turn)
{
    enum { PART = 4 * CACHE_LINE };
    if (turn % PAGES_AHEAD == 0) {
        size_t end = turn + (size_t)2 * PAGES_AHEAD;
        for (size_t i = turn ? turn + PAGES_AHEAD : 0; i < end && i < count; i++) {
            prefetch_at((uintptr_t)gathered[i] + HOT_PART_OF_AGENT, 1);
        }
    }
    /* Its size is guessed, as reading that would be the very wait that this is to spare. */
    size_t size = agent_size(gathered[turn]->entity);
    for (size_t offset = HOT_PART_OF_AGENT; offset < size; offset += PART) {
        prefetch_at((uintptr_t)gathered[turn + TURNS_AHEAD] + offset, PART - CACHE_LINE + 1);
    }
    prefetch_wme(gathered[turn + 1]->mind.memory.first_bucket.oldest);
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
