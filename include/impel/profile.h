/* Where the agents' thinking goes. Work is counted, not timed, so the same input gives the same
 * profile on any machine. Profiling slows the agents down, but never changes what they decide, or
 * how they get there. Each call on a world waits for the loop. */
#ifndef IMPEL_PROFILE_H
#define IMPEL_PROFILE_H

#include <impel/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each comment says what `runs` counts. */
typedef enum impel_cost_kind {
    IMPEL_COST_BEHAVIOR = 0, /* starts */
    IMPEL_COST_CHART = 1,    /* likewise */
    IMPEL_COST_CHOICE = 2, /* tests of all the preconditions of a goal as one, if they are simple */
    /* The rest are parts of a behavior or a chart. */
    IMPEL_COST_PRECONDITION = 3, /* tests, as in the next five */
    IMPEL_COST_CONTEXT_CONDITION = 4,
    IMPEL_COST_SUCCESS_CONDITION = 5,
    IMPEL_COST_SUCCESS_TEST = 6,
    IMPEL_COST_IF = 7,
    IMPEL_COST_GUARD = 8,
    IMPEL_COST_CODE = 9, /* runs of a mental act, arguments, initializers or a chart's action */
    /* Times that a goal within a persistent step found no behavior. Each is a step, and a wake in
     * vain. Its preconditions are charged to their own behaviors. */
    IMPEL_COST_POLL = 10,
    IMPEL_COST_STATE = 11,     /* entries; it has no other count */
    IMPEL_COST_TRANSITION = 12 /* times taken; likewise */
} impel_cost_kind;

/* Summed over all agents. But for `runs`, a behavior's or a chart's counts include those of its
 * parts and of the functions that they call, and not those of its subgoals' behaviors. */
typedef struct impel_cost {
    impel_cost_kind kind;
    const char *entity;
    /* "Walk(int)", a condition's source, "Idle", "Idle -> Alert: noise"; or empty. */
    const char *name;
    const char *file;
    uint32_t line, column;
    const struct impel_cost *owner; /* what it is a part of, or NULL */
    /* Of a condition: what its own patterns read, as in "Enemy(x, y), Noise()"; or empty. */
    const char *reads;
    bool reads_clock;

    uint64_t runs;
    uint64_t steps; /* of the tree, or of a chart */
    uint64_t instructions;
    uint64_t wmes_tried;
    uint64_t wakes;   /* tests that were made again because what they had read changed */
    uint64_t in_vain; /* those that gave the same answer */
    /* One figure to rank by: instructions, with 10 for each run of code and 30 for each step. */
    uint64_t work;
} impel_cost;

typedef struct impel_profile {
    /* All that has run, by falling `work`, then by falling `runs`, then in the order first met. */
    const impel_cost *const *costs;
    size_t cost_count;
    const impel_cost *total; /* the sums of all counts but `runs`; its strings are empty */
} impel_profile;

/* Starts counting, from zero even if it was counting already. The counts are of work done, so no
 * restore or rollback takes any back. They go on across a reload too; code that the edit has moved
 * is then listed once for each place. */
IMPEL_API impel_status impel_profile_start(impel_world *world);

/* Copies the counts so far. The copy is the caller's, and may outlive the world, though not its
 * allocator. Fails with IMPEL_INVALID unless the world is profiling, and with IMPEL_NO_MEMORY if
 * any count since the start was lost for lack of memory. */
IMPEL_API impel_status impel_profile_read(impel_world *world, impel_profile **out);

/* NULL is ignored. */
IMPEL_API void impel_profile_free(impel_profile *profile);

/* Drops the counts, if there are any. */
IMPEL_API impel_status impel_profile_stop(impel_world *world);

#ifdef __cplusplus
}
#endif

#endif
