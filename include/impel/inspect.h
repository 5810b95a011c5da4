/* Read-only copies of an agent's tree and of memories, as they stood when the agents last thought.
 * Inspecting changes nothing that the agents or the actuators will see. */
#ifndef IMPEL_INSPECT_H
#define IMPEL_INSPECT_H

#include <impel/act.h>
#include <impel/memory.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum impel_node_kind {
    IMPEL_NODE_SEQUENTIAL = 0, /* behaviors and blocks */
    IMPEL_NODE_PARALLEL = 1,
    IMPEL_NODE_COLLECTION = 2,
    IMPEL_NODE_GOAL = 3, /* steps */
    IMPEL_NODE_BLOCK = 4,
    IMPEL_NODE_IF = 5,
    IMPEL_NODE_SPAWNGOAL = 6,
    IMPEL_NODE_ACT = 7,
    IMPEL_NODE_MENTAL_ACT = 8,
    IMPEL_NODE_WAIT = 9,
    IMPEL_NODE_SUCCEED = 10,
    IMPEL_NODE_FAIL = 11,
    IMPEL_NODE_CHART = 12, /* a behavior: under it are its active states and running abilities */
    IMPEL_NODE_STATE = 13  /* under it are the steps of its body, and its active states */
} impel_node_kind;

typedef enum impel_node_state {
    IMPEL_NODE_READY = 0,    /* could be chosen */
    IMPEL_NODE_RUNNING = 1,  /* a running act, a goal that holds a behavior, a behavior, a state */
    IMPEL_NODE_WAITING = 2,  /* a `wait`, or a joint goal whose own part is done */
    IMPEL_NODE_SLEEPING = 3, /* a persistent step that restarts in the next tick */
    IMPEL_NODE_SUSPENDED = 4 /* by a conflict, a teammate or reflection, here or above */
} impel_node_state;

typedef struct impel_teammate {
    impel_agent_id agent;
    const char *role;
    bool is_done; /* its part has succeeded */
} impel_teammate;

typedef struct impel_node {
    impel_node_kind kind;
    impel_node_state state;
    uint32_t depth;   /* the root, `initial_tree`, is at zero */
    const char *name; /* of the behavior, goal, act or state; empty for the others */
    const char *file;
    uint32_t line;
    int32_t priority;    /* a behavior or a state has its goal's */
    int32_t specificity; /* behaviors only */
    bool is_persistent;
    impel_act_id act;     /* of a running act */
    impel_time time_left; /* of a timed wait, a timeout or a timed state; else IMPEL_NEVER */
    /* A behavior's parameters and variables. The root has the entity's. */
    const impel_named_value *variables;
    size_t variable_count;
    /* Names this run of a step among all in the world. A behavior or a state has its goal's; the
     * root, zero. */
    uint64_t serial;
    bool is_parallel; /* states only */
    /* Of a joint goal that has a team: all its members, the initiator first. */
    const impel_teammate *const *team;
    size_t team_size;
} impel_node;

typedef struct impel_inspection {
    impel_time now;
    const char *entity;             /* NULL for a memory alone */
    const impel_node *const *nodes; /* depth first; none before the agent's first tick */
    size_t node_count;
    const impel_wme *const *wmes; /* oldest first */
    size_t wme_count;
    /* These are NULL or zero for a memory alone, and before the agent's first tick. */
    const char *role;
    const char *group; /* its name; NULL for the world's own */
    impel_agent_id commander;
} impel_inspection;

/* Copies an agent's tree and its own memory. Waits for the loop, which is always at rest during the
 * callbacks of impel_tick and impel_sync. The copy is the caller's, and may outlive the world,
 * though not its allocator. */
IMPEL_API impel_status impel_inspect(impel_world *world, impel_agent_id agent,
                                     impel_inspection **out);

/* Likewise for a memory alone. */
IMPEL_API impel_status impel_inspect_memory(impel_world *world, impel_memory_id memory,
                                            impel_inspection **out);

/* NULL is ignored. */
IMPEL_API void impel_inspection_free(impel_inspection *inspection);

/* Starts or stops keeping the reasons for an agent's decisions, or, with a zeroed id, for those of
 * all agents. That slows them down, but never changes what they decide. Waits for the loop. */
IMPEL_API impel_status impel_keep_reasons(impel_world *world, impel_agent_id agent, bool keep);

/* Explains an agent in words, with file and line. First comes what it decided in the last tick, if
 * reasons were being kept: each step that was chosen and over what, and for each candidate behavior
 * or guard the clause that failed and the values that it saw; what its charts took and ignored; and
 * what its teammates answered. If it decided nothing then, the latest kept tick in which it did is
 * shown instead. Then comes its tree: what each step and active state waits for, what suspends
 * what, and which abilities are enabled. Explaining calls none of the game's functions.
 *
 * `goal` narrows both to the goals or acts of that name, and may be NULL. The text is valid until
 * the next call of this function. Waits for the loop. Fails with IMPEL_NOT_FOUND for an unknown
 * goal. */
IMPEL_API impel_status impel_why(impel_world *world, impel_agent_id agent, const char *goal,
                                 const char **text);

/* Sets a callback for each time that impel_tick or impel_sync has delivered the agents' decisions,
 * or removes it with NULL. It is the place to inspect from if the game must never wait. */
IMPEL_API impel_status impel_on_rest(impel_world *world,
                                     void (*callback)(impel_world *world, void *user), void *user);

#ifdef __cplusplus
}
#endif

#endif
