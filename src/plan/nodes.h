/* The nodes of the active behavior tree, and the ways from one to another. Behaviors hold steps,
 * and a goal step holds at most one behavior.
 *
 * Content decides how deep it grows, so nothing walks it by recursion. */
#ifndef IMPEL_PLAN_NODES_H
#define IMPEL_PLAN_NODES_H

#include "plan/agent.h"

typedef struct sequence sequence;

typedef enum step_state {
    STATE_IDLE,      /* between two of the others, or being executed */
    STATE_READY,     /* in the agent's `ready`, unless it is suspended */
    STATE_WAITING,   /* a `wait`, or a joint goal that waits for its team */
    STATE_ACTING,    /* a running act; in the agent's `contenders` if its name has conflicts */
    STATE_EXPANDED,  /* a goal that holds a behavior; likewise */
    STATE_COMPLETED, /* in the agent's `completed`: an act whose outcome has arrived */
    STATE_SLEEPING   /* in the agent's `sleeping` */
} step_state;

/* What few steps need: a goal that is joint, has had a failure or holds an atomic behavior, and any
 * step of an agent that reflects. */
typedef struct annex {
    agent *owner;
    step *step;            /* NULL in the root's */
    struct member *member; /* while it is in a team */
    wme *mirror, *behavior_mirror;
    uint64_t *failed;      /* a bit for each candidate that has failed; NULL until one does */
    list_link atomic_link; /* in the agent's `atomics`, while its behavior is `in_atomics` */
    uint32_t pauses;       /* calls of suspend() */
} annex;

struct step {
    behavior *parent;
    uint64_t serial;
    struct check *checks; /* its own, and those of its behavior */
    annex *annex;         /* may be NULL */
    /* One for each step that has won a conflict with it, for each of its `pauses`, if the goal
     * above is suspended, if a teammate's is, and while it is `resuming`. */
    uint32_t suspensions;
    int32_t priority;
    const step_def *def;
    list_link queue; /* in the list that its state names */
    union {
        step *first_behind; /* READY: see step_heap.h */
        behavior *child;    /* EXPANDED */
        uint64_t act;       /* ACTING */
        bool succeeded;     /* COMPLETED */
        sequence *husk;     /* SLEEPING: see stride.h; may be NULL */
    };
    uint32_t pass_tick; /* persistent: when its pass began, or last started an instant act */
    uint8_t state;
    uint8_t modifiers;     /* those of its `def`, unless reflection has changed them */
    bool pass_chosen : 1;  /* persistent: it has been chosen in this pass */
    bool pass_changed : 1; /* persistent: the pass has changed something */
    bool opens : 1;        /* a mental act that came with its behavior and has not yet run */
    bool is_spawned : 1;
    bool in_holds : 1; /* it has a part in the agent's conflicts: see contest.h */
    bool resuming : 1; /* released, but not yet checked for conflicts again */
};

/* The start of a sequence or of a bundle. */
struct behavior {
    const behavior_def *def;
    step *goal;           /* NULL for the root */
    variables *variables; /* a block has those of the behavior around it */
    /* Shortcuts to the nearest step above that is persistent, and to the nearest that is a strand.
     */
    step *pass, *fork;
    int32_t priority; /* its goal's, as it started */
    uint16_t depth;
    bool is_sequential;
    bool in_atomics;
};

/* A sequential behavior has one step at a time. While it has none, that has no `def`. */
struct sequence {
    behavior node;
    step step;
};

/* A parallel, a collection or a chart. */
typedef struct bundle {
    behavior node;
    list strands;
    step *current;       /* the line of expansion */
    uint32_t needed;     /* successes still to come */
    uint32_t leaf_count; /* its steps that can be ready but are not goals */
} bundle;

/* A step of one of those. */
typedef struct strand {
    list_link sibling;
    step step;
} strand;

/* What a step that is added to a running behavior has in place of a parent's code and variables. */
typedef struct spawning {
    variables *arguments;
    variables *scope;                 /* the spawner's, if a success test or a timeout reads them */
    uint64_t request;                 /* the game's number for a goal that it started, or zero */
    uint64_t token;                   /* of a state's body: the chart's number for it */
    const struct state_spec *granter; /* of an ability: the state that enabled it */
} spawning;

typedef struct spawned_strand {
    strand strand;
    spawning origin;
} spawned_strand;

/* NULL for a sequential behavior. */
static inline bundle *as_bundle(const behavior *self)
{
    return self->is_sequential ? NULL : (bundle *)self;
}

/* For a step that is a strand. */
static inline list_link *sibling_link(const step *self)
{
    return &CONTAINER_OF(self, strand, step)->sibling;
}

/* NULL for NULL. */
static inline step *step_at_link(list_link *sibling)
{
    return sibling ? &CONTAINER_OF(sibling, strand, sibling)->step : NULL;
}

/* These three give NULL where there is none. */

static inline step *first_step(const behavior *self)
{
    if (!self->is_sequential) {
        return step_at_link(as_bundle(self)->strands.first);
    }
    step *only = &((sequence *)self)->step;
    return only->def ? only : NULL;
}

static inline step *last_step(const behavior *self)
{
    return self->is_sequential ? first_step(self)
                               : step_at_link(list_last(&as_bundle(self)->strands));
}

static inline step *next_sibling(const step *self)
{
    return self->parent->is_sequential ? NULL : step_at_link(sibling_link(self)->next);
}

/* The body must leave `each` in the tree. */
#define FOR_EACH_STEP(each, holder) \
    for (step * (each) = first_step(holder); each; (each) = next_sibling(each))

static inline step *goal_above(const step *self)
{
    return self->parent->goal;
}

static inline behavior *child_of(const step *self)
{
    return self->state == STATE_EXPANDED ? self->child : NULL;
}

/* NULL for a step of its parent's own. */
static inline spawning *origin_of(const step *self)
{
    return self->is_spawned ? &CONTAINER_OF(self, spawned_strand, strand.step)->origin : NULL;
}

/* The game's number for a goal or an ability that it started, or zero. */
static inline uint64_t request_of(const step *self)
{
    return self->is_spawned ? origin_of(self)->request : 0;
}

static inline variables *scope_of(const step *self)
{
    return self->is_spawned ? origin_of(self)->scope : self->parent->variables;
}

static inline uint32_t successes_needed(const behavior *self)
{
    return self->is_sequential ? 0 : as_bundle(self)->needed;
}

static inline step *line_of(const behavior *self)
{
    return self->is_sequential ? NULL : as_bundle(self)->current;
}

static inline bool is_goal(const step *self)
{
    return self->def->kind == STEP_GOAL || self->def->kind == STEP_BLOCK ||
           self->def->kind == STEP_IF;
}

static inline bool is_persistent(const step *self)
{
    return self->modifiers & (RESTARTS_ON_SUCCESS | RESTARTS_ON_FAILURE);
}

/* The innermost persistent step whose pass this step is part of. The next is `->parent->pass`. */
static inline step *pass_of(step *self)
{
    return is_persistent(self) ? self : self->parent->pass;
}

/* NULL unless some behavior has failed for the goal. */
static inline const uint64_t *failures_of(const step *goal)
{
    return goal->annex ? goal->annex->failed : NULL;
}

static inline bool has_failed(const step *goal, uint32_t candidate)
{
    return failures_of(goal) && failures_of(goal)[candidate / 64] >> (candidate % 64) & 1;
}

/* Whether the step is one of the behavior's own, or below one. */
bool imp_is_inside(const step *inner, const behavior *outer);

/* The step after `at`, depth first, that is below `top`; with no `top`, in the whole tree. */
step *imp_next_step(const step *top, const step *at, bool descend);

/* The nearest behavior that has a name: the step's own, or that around its blocks. */
const behavior *imp_named_behavior_of(const step *inner);

#endif
