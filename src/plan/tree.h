/* The active behavior tree: behaviors hold steps, and a goal step holds at most one behavior.
 *
 * Content decides how deep it grows, so nothing walks it by recursion. */
#ifndef IMPEL_PLAN_TREE_H
#define IMPEL_PLAN_TREE_H

#include "plan/contest.h"
#include "plan/step_heap.h"

typedef enum step_state {
    STATE_IDLE,      /* between two of the others, or being executed */
    STATE_READY,     /* in the agent's `ready`, unless it is suspended */
    STATE_WAITING,   /* a `wait`, or a joint goal that waits for its team */
    STATE_ACTING,    /* a running act; in the agent's `contenders` if its name has conflicts */
    STATE_EXPANDED,  /* a goal that holds a behavior; likewise */
    STATE_COMPLETED, /* in the agent's `completed`: an act whose outcome has arrived */
    STATE_SLEEPING   /* in the agent's `sleeping` */
} step_state;

/* What a step that is added to a running behavior has in place of a parent's code and variables. */
typedef struct spawning {
    variables *arguments;
    variables *scope;                 /* the spawner's, if a success test or a timeout reads them */
    uint64_t request;                 /* the game's number for a goal that it started, or zero */
    uint64_t token;                   /* of a state's body: the chart's number for it */
    const struct state_spec *granter; /* of an ability: the state that enabled it */
} spawning;

/* What only a joint goal, or a step of an agent that reflects, needs. */
typedef struct annex {
    agent *owner;
    step *step;            /* NULL in the root's */
    struct member *member; /* while it is in a team */
    wme *mirror, *behavior_mirror;
    uint32_t pauses; /* calls of suspend() */
} annex;

/* What every pass touches comes first, to share a cache line. */
struct step {
    const step_def *def;
    behavior *parent;
    list_link queue; /* in the list that its state names */
    union {
        step *first_behind; /* READY: see step_heap.h */
        behavior *child;    /* EXPANDED */
        uint64_t act;       /* ACTING */
    };
    uint8_t state;
    bool succeeded;     /* COMPLETED */
    bool pass_chosen;   /* persistent: it has been chosen in this pass */
    bool pass_changed;  /* persistent: the pass has changed something */
    uint32_t pass_tick; /* persistent: when its pass began, or last started an instant act */
    uint64_t serial;
    uint32_t candidate; /* the one whose behavior it holds */
    /* One for each step that has won a conflict with it, for each of its `pauses`, if the goal
     * above is suspended, if a teammate's is, and while it is `resuming`. */
    uint32_t suspensions;

    struct check *checks; /* its own, and those of its behavior */
    uint64_t *failed;     /* a bit for each candidate that has failed; NULL until one does */
    spawning *spawned;    /* NULL for a step of its parent's own */
    annex *annex;         /* may be NULL */
    list_link sibling;
    int32_t priority;
    uint8_t modifiers; /* those of its `def`, unless reflection has changed them */
    bool in_holds;     /* it has a part in the agent's conflicts: see contest.h */
    bool resuming;     /* released, but not yet checked for conflicts again */
    bool opens;        /* a mental act that came with its behavior and has not yet run */
};

struct behavior {
    const behavior_def *def;
    step *goal;           /* NULL for the root */
    variables *variables; /* a block has those of the behavior around it */
    step *current;        /* the line of expansion, in a parallel or collection */
    list steps;
    /* Shortcuts to the nearest step above that is persistent, and to the nearest that belongs to a
     * parallel or collection. */
    step *pass, *fork;
    behavior *earlier_atomic;
    uint32_t needed; /* successes still to come */
    /* In a parallel or collection: its steps that can be ready but are not goals. */
    uint32_t leaf_count;
    int32_t priority; /* its goal's, as it started */
    uint16_t depth;
    bool in_atomics;
};

/* What a running behavior adds to its agent's `tree_bytes`. */
static inline size_t variables_bytes(const behavior_def *def)
{
    return def->variables.slot_count * sizeof(cell);
}

static inline step *goal_above(const step *self)
{
    return self->parent->goal;
}

static inline behavior *child_of(const step *self)
{
    return self->state == STATE_EXPANDED ? self->child : NULL;
}

static inline variables *scope_of(const step *self)
{
    return self->spawned ? self->spawned->scope : self->parent->variables;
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

static inline bool has_failed(const step *self, uint32_t candidate)
{
    return self->failed && self->failed[candidate / 64] >> (candidate % 64) & 1;
}

/* Whether the step is one of the behavior's own, or below one. */
bool imp_is_inside(const step *inner, const behavior *outer);

/* The step after `at`, depth first, that is below `top`; with no `top`, in the whole tree. */
step *imp_next_step(const step *top, const step *at, bool descend);

static inline list *queue_of(agent *self, const step *queued)
{
    if (queued->state == STATE_ACTING || queued->state == STATE_EXPANDED) {
        return queued->def->conflict ? &self->contenders : NULL;
    }
    if (queued->state == STATE_COMPLETED) {
        return &self->completed;
    }
    return queued->state == STATE_SLEEPING ? &self->sleeping : NULL;
}

annex *imp_annex_of(agent *self, step *annexed);

/* Tells its team and its WME that a step's state or suspensions have changed. */
void imp_announce_step(agent *self, step *changed);

static inline void announce_step(agent *self, step *changed)
{
    if (changed->annex) {
        imp_announce_step(self, changed);
    }
}

/* Makes a step idle, and takes it out of whatever it was queued in. */
static inline void leave_state(agent *self, step *changed)
{
    if (changed->state == STATE_READY && changed->suspensions == 0) {
        bool is_alone = self->ready == changed && !changed->first_behind;
        self->ready = is_alone ? NULL : imp_heap_remove(self->ready, changed);
    } else if (changed->state != STATE_IDLE && queue_of(self, changed)) {
        list_remove(queue_of(self, changed), &changed->queue);
        if (self->has_many_contenders && queue_of(self, changed) == &self->contenders) {
            imp_unseat_contender(self, changed);
        }
    }
    changed->state = STATE_IDLE;
}

/* For an idle step. */
static inline void enter_state(agent *self, step *changed, step_state state)
{
    changed->state = (uint8_t)state;
    if (state == STATE_READY && changed->suspensions == 0) {
        changed->first_behind = NULL;
        self->ready = self->ready ? imp_heap_insert(self->ready, changed) : changed;
    } else if (queue_of(self, changed)) {
        list_append(queue_of(self, changed), &changed->queue);
        if (self->has_many_contenders && queue_of(self, changed) == &self->contenders) {
            imp_seat_contender(self, changed);
        }
    }
    announce_step(self, changed);
}

/* The bare nodes, which the two functions after these fill in: an idle step, and a behavior that
 * has no steps or checks. */
step *imp_add_step(agent *self, behavior *parent, const step_def *def, int32_t priority);
behavior *imp_attach_behavior(agent *self, step *goal, const behavior_def *def, variables *own);

/* Gives a goal a behavior, or with no goal makes the root. Takes over the caller's hold on `own`,
 * the variables of a named behavior. */
behavior *imp_start_behavior(agent *self, step *goal, const behavior_def *def, variables *own);

/* Adds a ready step to a behavior that is not sequential. Takes over the holds in `origin`. */
step *imp_spawn_step(agent *self, behavior *parent, const step_def *def, int32_t priority,
                     spawning origin);

/* Removes a step with no result, and without ending its behavior. */
void imp_discard_step(agent *self, step *discarded);

int32_t imp_priority_under(const behavior *parent, const step_def *def);

/* What a step or behavior is given as it enters, repeat.c must give too. */

/* Makes an idle step ready or waiting, as if it had just come into the tree. */
void imp_enter_step(agent *self, step *entered);

/* Turns an idle step of a sequential behavior into the next one. */
void imp_advance_step(agent *self, step *advanced);

/* Leaves a step idle, with nothing running, nothing below it, and no memory of having run. */
void imp_stop_step(agent *self, step *stopped);

/* Most steps that end have been executed, and have nothing to stop. */
static inline void stop_step(agent *self, step *stopped)
{
    if (stopped->state != STATE_IDLE || stopped->checks || stopped->failed || stopped->annex ||
        stopped->in_holds) {
        imp_stop_step(self, stopped);
    }
    stopped->candidate = 0;
    stopped->opens = false;
}

/* Frees an idle step. */
void imp_free_step(agent *self, step *freed);

/* Removes a behavior and all below it. Its goal is left idle. */
void imp_remove_behavior(agent *self, behavior *top);

void imp_record_failure(agent *self, step *goal, uint32_t candidate);
void imp_forget_failures(agent *self, step *goal);

/* Has a goal choose afresh. It keeps its own checks, its conflicts and its team. */
void imp_begin_goal_again(agent *self, step *goal);

/* The nearest behavior that has a name: the step's own, or that around its blocks. */
const behavior *imp_named_behavior_of(const step *inner);

#endif
