#include "plan/tree.h"

#include "plan/acts.h"
#include "plan/checks.h"
#include "plan/conflicts.h"
#include "plan/ready.h"
#include "plan/run.h"

_Static_assert(LIMIT_TREE_DEPTH < UINT16_MAX, "a behavior's depth has 16 bits");

bool imp_is_inside(const step *inner, const behavior *outer)
{
    const behavior *at = inner->parent;
    while (at->depth > outer->depth) {
        at = at->goal->parent;
    }
    return at == outer;
}

step *imp_next_step(const step *top, const step *at, bool descend)
{
    const behavior *child = descend ? child_of(at) : NULL;
    if (child && child->steps.first) {
        return LIST_FIRST(&child->steps, step, sibling);
    }
    for (; at != top; at = goal_above(at)) {
        if (at->sibling.next) {
            return LIST_NEXT(at, step, sibling);
        }
    }
    return NULL;
}

static int32_t priority_under(const step *goal, const step_def *def)
{
    if (!goal || def->modifiers & HAS_OWN_PRIORITY) {
        return def->priority;
    }
    int64_t sum = (int64_t)goal->priority + def->priority;
    if (sum < INT32_MIN) {
        return INT32_MIN;
    }
    return sum > INT32_MAX ? INT32_MAX : (int32_t)sum;
}

void imp_enter_step(agent *self, step *entered)
{
    entered->serial = ++self->planner->serial;
    entered->pass_tick = self->planner->tick;
    entered->pass_chosen = false;
    entered->pass_changed = false;
    enter_state(self, entered, entered->def->kind == STEP_WAIT ? STATE_WAITING : STATE_READY);
    add_step_checks(self, entered);
}

void imp_advance_step(agent *self, step *advanced)
{
    advanced->def++;
    advanced->priority = priority_under(goal_above(advanced), advanced->def);
    imp_enter_step(self, advanced);
}

static bool counts_as_leaf(const step *counted)
{
    return counted->parent->def->kind != SEQUENTIAL && !is_goal(counted) &&
           counted->def->kind != STEP_WAIT;
}

/* A new step is never suspended: its goal has just been chosen, or it is at the root. */
static step *add_step(agent *self, behavior *parent, const step_def *def, int32_t priority)
{
    step *added = pool_take(pool_of(self), sizeof *added);
    /* Field by field, since gcc clears a struct of this size with a slow string instruction. */
    added->def = def;
    added->parent = parent;
    added->checks = NULL;
    added->spawned = NULL;
    added->failed = NULL;
    added->priority = priority;
    added->candidate = 0;
    added->suspensions = 0;
    added->state = STATE_IDLE;
    added->in_holds = added->resuming = added->opens = false;
    list_append(&parent->steps, &added->sibling);
    parent->leaf_count += counts_as_leaf(added);
    self->step_count++;
    return added;
}

behavior *imp_start_behavior(agent *self, step *goal, const behavior_def *def, variables *own)
{
    behavior *started = pool_take(pool_of(self), sizeof *started);
    *started = (behavior){.def = def, .goal = goal, .variables = own, .needed = def->needed};
    if (goal) {
        const behavior *above = goal->parent;
        started->variables = def->name ? own : above->variables;
        started->pass = pass_of(goal);
        started->fork = above->def->kind == SEQUENTIAL ? above->fork : goal;
        started->depth = (uint16_t)(above->depth + 1);
        goal->child = started;
        enter_state(self, goal, STATE_EXPANDED);
        add_behavior_checks(self, goal);
    }
    uint32_t count = def->kind == SEQUENTIAL && def->step_count > 0 ? 1 : def->step_count;
    for (uint32_t i = 0; i < count; i++) {
        step *added = add_step(self, started, &def->steps[i], priority_under(goal, &def->steps[i]));
        added->opens = goal && added->def->kind == STEP_MENTAL;
        imp_enter_step(self, added);
    }
    return started;
}

void imp_add_root_goal(agent *self, const step_def *def, int32_t priority, spawning origin)
{
    step *added = add_step(self, self->root, def, priority);
    added->spawned = pool_take(pool_of(self), sizeof origin);
    *added->spawned = origin;
    self->root->needed += !(def->modifiers & EFFECT_ONLY);
    imp_enter_step(self, added);
}

static size_t failed_size(const step *goal)
{
    uint32_t candidates = goal->def->kind == STEP_GOAL ? goal->def->goal->candidate_count : 1;
    return (candidates / 64 + 1) * sizeof *goal->failed;
}

void imp_record_failure(agent *self, step *goal, uint32_t candidate)
{
    if (!goal->failed) {
        goal->failed = imp_alloc(&pool_of(self)->allocator, failed_size(goal));
    }
    goal->failed[candidate / 64] |= (uint64_t)1 << (candidate % 64);
}

/* Stops a step that holds no behavior. */
static inline void stop_leaf(agent *self, step *stopped)
{
    if (stopped->state == STATE_ACTING) {
        imp_abort_act(self, stopped);
    }
    leave_state(self, stopped);
    if (stopped->checks) {
        imp_remove_checks(self, stopped, ALL_CHECKS);
    }
    if (stopped->in_holds) {
        imp_leave_conflicts(self, stopped);
    }
    if (stopped->failed) {
        pool_give(pool_of(self), stopped->failed, failed_size(stopped));
        stopped->failed = NULL;
    }
    stopped->candidate = 0;
    stopped->opens = false;
}

void imp_stop_step(agent *self, step *stopped)
{
    if (stopped->state == STATE_EXPANDED) {
        imp_remove_behavior(self, stopped->child);
    }
    stop_leaf(self, stopped);
}

void imp_free_step(agent *self, step *freed)
{
    behavior *parent = freed->parent;
    if (parent->current == freed) {
        parent->current = NULL;
    }
    if (freed->spawned) {
        variables_release(store_of(self), freed->spawned->arguments);
        variables_release(store_of(self), freed->spawned->scope);
        pool_give(pool_of(self), freed->spawned, sizeof *freed->spawned);
    }
    list_remove(&parent->steps, &freed->sibling);
    parent->leaf_count -= counts_as_leaf(freed);
    pool_give(pool_of(self), freed, sizeof *freed);
    self->step_count--;
}

/* Frees a behavior that has no steps left. */
static void close_behavior(agent *self, behavior *closed)
{
    step *goal = closed->goal;
    if (goal && goal->checks) {
        imp_remove_checks(self, goal, BEHAVIOR_CHECKS);
    }
    if (closed->def->on_exit) {
        run_code(self, goal, closed->def->on_exit, closed->variables);
    }
    if (closed->in_atomics) {
        imp_leave_atomic(self, closed);
    }
    if (goal) {
        leave_state(self, goal);
        /* With no behavior to resume, it is checked for conflicts when it is chosen. */
        goal->suspensions -= goal->resuming;
        goal->resuming = false;
    }
    if (closed->def->name) {
        variables_release(store_of(self), closed->variables);
    }
    pool_give(pool_of(self), closed, sizeof *closed);
}

void imp_remove_behavior(agent *self, behavior *top)
{
    for (behavior *at = top; at;) {
        step *first = LIST_FIRST(&at->steps, step, sibling);
        if (!first) {
            behavior *above = at == top ? NULL : at->goal->parent;
            close_behavior(self, at);
            at = above;
        } else if (first->state == STATE_EXPANDED) {
            at = first->child;
        } else {
            stop_leaf(self, first);
            imp_free_step(self, first);
        }
    }
}
