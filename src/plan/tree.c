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

annex *imp_annex_of(agent *self, step *annexed)
{
    if (!annexed->annex) {
        annexed->annex = pool_take(pool_of(self), sizeof *annexed->annex);
        *annexed->annex = (annex){.owner = self, .step = annexed};
    }
    return annexed->annex;
}

void imp_trim_annex(agent *self, step *annexed)
{
    const annex *held = annexed->annex;
    if (!held->member && !held->mirror && !held->failed && held->pauses == 0 &&
        !(child_of(annexed) && annexed->child->in_atomics)) {
        pool_give(pool_of(self), annexed->annex, sizeof *held);
        annexed->annex = NULL;
    }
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

void imp_enter_step(agent *self, step *entered)
{
    begin_pass(self, entered);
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
    become_step(advanced, advanced->def + 1);
    imp_enter_step(self, advanced);
}

static bool is_leaf(const step *counted)
{
    return !is_goal(counted) && counted->def->kind != STEP_WAIT;
}

static size_t strand_size(bool is_spawned)
{
    return is_spawned ? sizeof(spawned_strand) : sizeof(strand);
}

static step *add_strand(agent *self, bundle *parent, const spawning *origin)
{
    strand *added = take_node(self, strand_size(origin != NULL));
    list_append(&parent->strands, &added->sibling);
    if (origin) {
        ((spawned_strand *)added)->origin = *origin;
    }
    return &added->step;
}

step *imp_add_step(agent *self, behavior *parent, const step_def *def, int32_t priority,
                   const spawning *origin)
{
    bundle *among = as_bundle(parent);
    step *added = among ? add_strand(self, among, origin) : &((sequence *)parent)->step;
    *added = (step){.def = def,
                    .parent = parent,
                    .suspensions = parent->goal && parent->goal->suspensions > 0,
                    .priority = priority,
                    .modifiers = (uint8_t)def->modifiers,
                    .is_spawned = origin != NULL};
    self->step_count++;
    if (among) {
        among->leaf_count += is_leaf(added);
    }
    if (request_of(added)) {
        imp_note_errand(self, added);
    }
    return added;
}

static size_t behavior_size(const behavior_def *def)
{
    if (def->kind == SEQUENTIAL) {
        return sizeof(sequence);
    }
    return def->kind == STATECHART ? sizeof(chart_behavior) : sizeof(bundle);
}

static behavior *create_behavior(agent *self, const behavior_def *def)
{
    if (def->kind == SEQUENTIAL) {
        sequence *made = take_node(self, sizeof *made);
        made->step.def = NULL;
        return &made->node;
    }
    bundle *made = take_node(self, behavior_size(def));
    *made = (bundle){.needed = def->needed};
    return &made->node;
}

behavior *imp_attach_behavior(agent *self, step *goal, const behavior_def *def, variables *own)
{
    behavior *started = create_behavior(self, def);
    self->mind.tree_bytes += variables_bytes(def);
    if (goal) {
        init_behavior(started, goal, def, def->name ? own : goal->parent->variables);
        goal->child = started;
        enter_state(self, goal, STATE_EXPANDED);
    } else {
        *started = (behavior){.def = def, .variables = own};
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
                                   priority_under(started, &def->steps[i]), NULL);
        added->opens = goal && added->def->kind == STEP_MENTAL;
        imp_enter_step(self, added);
    }
    return started;
}

step *imp_spawn_step(agent *self, behavior *parent, const step_def *def, int32_t priority,
                     spawning origin)
{
    step *added = imp_add_step(self, parent, def, priority, &origin);
    recount_steps(self, parent, !(def->modifiers & EFFECT_ONLY), 0);
    imp_enter_step(self, added);
    return added;
}

void imp_discard_step(agent *self, step *discarded)
{
    imp_stop_step(self, discarded);
    if (discarded->is_spawned) {
        recount_steps(self, discarded->parent, -!(discarded->modifiers & EFFECT_ONLY), 0);
    }
    imp_free_step(self, discarded);
}

static size_t failed_size(const step *goal)
{
    uint32_t candidates = goal->def->kind == STEP_GOAL ? goal->def->goal->candidate_count : 1;
    return (candidates / 64 + 1) * sizeof(uint64_t);
}

void imp_record_failure(agent *self, step *goal, uint32_t candidate)
{
    annex *kept = imp_annex_of(self, goal);
    if (!kept->failed) {
        kept->failed = imp_alloc(&pool_of(self)->allocator, failed_size(goal));
    }
    kept->failed[candidate / 64] |= (uint64_t)1 << (candidate % 64);
}

void imp_forget_failures(agent *self, step *goal)
{
    if (failures_of(goal)) {
        pool_give(pool_of(self), goal->annex->failed, failed_size(goal));
        goal->annex->failed = NULL;
        imp_trim_annex(self, goal);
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
    imp_forget_failures(self, stopped);
}

/* Stops a step that holds no behavior. */
static inline void stop_leaf(agent *self, step *stopped)
{
    if (stopped->state == STATE_ACTING) {
        imp_abort_act(self, stopped);
    } else if (stopped->state == STATE_SLEEPING && stopped->husk) {
        free_sequence(self, stopped->husk);
    }
    leave_state(self, stopped);
    if (stopped->checks) {
        imp_remove_checks(self, stopped, ALL_CHECKS);
    }
    if (stopped->in_holds) {
        imp_leave_conflicts(self, stopped);
    }
    if (stopped->annex) {
        stop_annexed(self, stopped);
    }
    stopped->opens = false;
}

void imp_stop_step(agent *self, step *stopped)
{
    if (stopped->state == STATE_EXPANDED) {
        imp_remove_behavior(self, stopped->child);
    }
    stop_leaf(self, stopped);
}

static void free_strand(agent *self, bundle *parent, step *freed)
{
    if (parent->current == freed) {
        parent->current = NULL;
    }
    const spawning *origin = origin_of(freed);
    if (origin) {
        if (origin->request && parent->node.goal) {
            imp_end_errand(self, freed, IMPEL_CANCELLED);
        } else if (origin->request) {
            imp_forget_errand(self, freed);
        }
        variables_release(store_of(self), origin->arguments);
        variables_release(store_of(self), origin->scope);
    }
    list_remove(&parent->strands, sibling_link(freed));
    parent->leaf_count -= is_leaf(freed);
    give_node(self, CONTAINER_OF(freed, strand, step), strand_size(origin != NULL));
}

void imp_free_step(agent *self, step *freed)
{
    if (freed->annex) {
        drop_annex(self, freed);
    }
    self->step_count--;
    if (freed->parent->is_sequential) {
        freed->def = NULL;
    } else {
        free_strand(self, as_bundle(freed->parent), freed);
    }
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
    give_node(self, closed, behavior_size(closed->def));
}

void imp_remove_behavior(agent *self, behavior *top)
{
    for (behavior *at = top; at;) {
        step *first = first_step(at);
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
