/* What all the working memories of one world share.
 *
 * Everything from here up to the core is allocated from the store's pool, which jumps out of the
 * tick when memory runs out. So no allocation in these folders is checked. */
#ifndef IMPEL_MEMORY_STORE_H
#define IMPEL_MEMORY_STORE_H

#include "base/pool.h"
#include "base/slots.h"
#include "base/table.h"
#include "base/timers.h"

/* The same few signals come again and again. The name of each is kept, unless another takes its
 * place, with what it means to the chart that last asked. */
typedef struct recent_signal {
    struct string *name;
    uint64_t last_word;
    const struct chart_def *reader;
    const struct chart_topic *meaning;
} recent_signal;

typedef struct store {
    pool pool;
    impel_time now;
    uint64_t round; /* counts the times that the agents have thought */

    /* watch.c */
    list woken; /* watchers, for the planner to take */
    list clock; /* watches that the passing of time wakes */

    /* object.c */
    struct object *objects;
    VEC(struct object *) unscanned;
    size_t allocated; /* bytes since the last collection */
    size_t allowance; /* what `allocated` may reach before the next */
    uint64_t wme_serial;

    /* memory.c */
    timers lifetimes;
    uint64_t entry_serial;
    bool is_between_ticks;

    /* directory.c */
    slots owned; /* each agent's memory, by the agent's id */
    table named;
    uint32_t ungrouped_count; /* the agents in the world's own group */

    /* group.c */
    uint64_t regroupings; /* counts the changes of members and commanders */

    /* chart/event.h; forgotten at a collection, and when charts may have been loaded */
    recent_signal signals[UINT8_MAX + 1];
} store;

#endif
