#include "plan/tree.h"

#include "plan/acts.h"
#include "plan/charts.h"
#include "plan/checks.h"
#include "plan/conflicts.h"
#include "plan/mirrors.h"
#include "plan/outcome.h"
#include "plan/ready.h"
#include "plan/run.h"
#include "plan/teams.h"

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

const behavior *imp_named_behavior_of(const step *inner)
{
    const behavior *at = inner->parent;
    while (!at->def->name) {
        at = at->goal->parent;
    }
    return at;
}

annex *imp_annex_of(agent *self, step *annexed)
{
    if (!annexed->annex) {
        annexed->annex = pool_take(pool_of(self), sizeof *annexed->annex);
        *annexed->annex = (annex){.owner = self, .step = annexed};
    }
    return annexed->annex;
}

/* For an idle step that is about to be freed, or to become the next one. */
static void drop_annex(agent *self, step *annexed)
{
    if (annexed->annex->mirror) {
        imp_end_step_mirror(self, annexed);
    }
    annexed->suspensions -= annexed->annex->pauses;
    pool_give(pool_of(self), annexed->annex, sizeof *annexed->annex);
    annexed->annex = NULL;
}

void imp_announce_step(agent *self, step *changed)
{
    if (changed->annex->member) {
        imp_unsettle_team(changed->annex->member);
    }
    if (changed->annex->mirror) {
        imp_update_mirror(self, changed);
    }
}

int32_t imp_priority_under(const behavior *parent, const step_def *def)
{
    if (def->modifiers & HAS_OWN_PRIORITY) {
        return def->priority;
    }
    int64_t sum = (int64_t)parent->priority + def->priority;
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
    if (self->root_annex) {
        imp_mirror_step(self, entered);
    }
    enter_state(self, entered, entered->def->kind == STEP_WAIT ? STATE_WAITING : STATE_READY);
    add_step_checks(self, entered);
}

void imp_advance_step(agent *self, step *advanced)
{
    if (advanced->annex) {
        drop_annex(self, advanced);
    }
    advanced->def++;
    advanced->modifiers = (uint8_t)advanced->def->modifiers;
    advanced->priority = imp_priority_under(advanced->parent, advanced->def);
    imp_enter_step(self, advanced);
}

static bool counts_as_leaf(const step *counted)
{
    return counted->parent->def->kind != SEQUENTIAL && !is_goal(counted) &&
           counted->def->kind != STEP_WAIT;
}

step *imp_add_step(agent *self, behavior *parent, const step_def *def, int32_t priority)
{
    step *added = take_node(self, sizeof *added);
    /* Field by field, since gcc clears a struct of this size with a slow string instruction. */
    added->def = def;
    added->parent = parent;
    added->checks = NULL;
    added->spawned = NULL;
    added->failed = NULL;
    added->annex = NULL;
    added->modifiers = (uint8_t)def->modifiers;
    added->priority = priority;
    added->candidate = 0;
    added->suspensions = parent->goal && parent->goal->suspensions > 0;
    added->state = STATE_IDLE;
    added->in_holds = added->resuming = added->opens = false;
    list_append(&parent->steps, &added->sibling);
    parent->leaf_count += counts_as_leaf(added);
    self->step_count++;
    return added;
}

behavior *imp_attach_behavior(agent *self, step *goal, const behavior_def *def, variables *own)
{
    behavior *started = def->kind == STATECHART ? take_node(self, sizeof(chart_behavior))
                                                : take_node(self, sizeof(behavior));
    *started = (behavior){.def = def, .goal = goal, .variables = own, .needed = def->needed};
    self->mind.tree_bytes += variables_bytes(def);
    if (goal) {
        const behavior *above = goal->parent;
        started->variables = def->name ? own : above->variables;
        started->priority = goal->priority;
        started->pass = pass_of(goal);
        started->fork = above->def->kind == SEQUENTIAL ? above->fork : goal;
        started->depth = (uint16_t)(above->depth + 1);
        goal->child = started;
        enter_state(self, goal, STATE_EXPANDED);
    } else {
        self->root = started;
    }
    return started;
}

behavior *imp_start_behavior(agent *self, step *goal, const behavior_def *def, variables *own)
{
    behavior *started = imp_attach_behavior(self, goal, def, own);
    if (goal) {
        add_behavior_checks(self, goal);
    }
    if (self->root_annex) {
        imp_mirror_behavior(self, started);
    }
    if (def->kind == STATECHART) {
        imp_start_chart(self, started);
    }
    uint32_t count = def->kind == SEQUENTIAL && def->step_count > 0 ? 1 : def->step_count;
    for (uint32_t i = 0; i < count; i++) {
        step *added = imp_add_step(self, started, &def->steps[i],
                                   imp_priority_under(started, &def->steps[i]));
        added->opens = goal && added->def->kind == STEP_MENTAL;
        imp_enter_step(self, added);
    }
    return started;
}

step *imp_spawn_step(agent *self, behavior *parent, const step_def *def, int32_t priority,
                     spawning origin)
{
    step *added = imp_add_step(self, parent, def, priority);
    added->spawned = pool_take(pool_of(self), sizeof origin);
    *added->spawned = origin;
    recount_steps(self, parent, !(def->modifiers & EFFECT_ONLY), 0);
    imp_enter_step(self, added);
    return added;
}

void imp_discard_step(agent *self, step *discarded)
{
    imp_stop_step(self, discarded);
    if (discarded->spawned) {
        recount_steps(self, discarded->parent, -!(discarded->modifiers & EFFECT_ONLY), 0);
    }
    imp_free_step(self, discarded);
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

void imp_forget_failures(agent *self, step *goal)
{
    if (goal->failed) {
        pool_give(pool_of(self), goal->failed, failed_size(goal));
        goal->failed = NULL;
    }
}

void imp_begin_goal_again(agent *self, step *goal)
{
    if (goal->state == STATE_EXPANDED) {
        imp_remove_behavior(self, goal->child);
    }
    imp_forget_failures(self, goal);
    leave_state(self, goal);
    enter_state(self, goal, STATE_READY);
}

static void stop_annexed(agent *self, step *stopped)
{
    if (stopped->annex->member) {
        imp_desert_team(stopped->annex->member);
    }
    if (self->planner->meta_act == stopped) {
        self->planner->meta_act = NULL;
    }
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
        imp_forget_failures(self, stopped);
    }
    if (stopped->annex) {
        stop_annexed(self, stopped);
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
    if (freed->annex) {
        drop_annex(self, freed);
    }
    if (freed->spawned) {
        if (freed->spawned->request && parent->goal) {
            imp_tell_game(self, freed->spawned->request, IMPEL_CANCELLED, NULL);
        }
        variables_release(store_of(self), freed->spawned->arguments);
        variables_release(store_of(self), freed->spawned->scope);
        pool_give(pool_of(self), freed->spawned, sizeof *freed->spawned);
    }
    list_remove(&parent->steps, &freed->sibling);
    parent->leaf_count -= counts_as_leaf(freed);
    give_node(self, freed, sizeof *freed);
    self->step_count--;
}

/* Frees a behavior that has no steps left. */
static void close_behavior(agent *self, behavior *closed)
{
    step *goal = closed->goal;
    if (goal && goal->checks) {
        imp_remove_checks(self, goal, BEHAVIOR_CHECKS);
    }
    if (closed->def->kind == STATECHART) {
        imp_stop_chart(self, closed);
    }
    if (closed->def->on_exit) {
        run_code(self, goal, closed->def->on_exit, closed->variables);
    }
    if (closed->in_atomics) {
        imp_leave_atomic(self, closed);
    }
    if (self->root_annex) {
        imp_end_behavior_mirror(self, closed);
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
    self->mind.tree_bytes -= variables_bytes(closed->def);
    give_node(self, closed,
              closed->def->kind == STATECHART ? sizeof(chart_behavior) : sizeof *closed);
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
