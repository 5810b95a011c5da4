/* Changing the tree: steps and behaviors come and go, and steps pass from state to state. */
#ifndef IMPEL_PLAN_TREE_H
#define IMPEL_PLAN_TREE_H

#include "plan/contest.h"
#include "plan/nodes.h"
#include "plan/step_heap.h"

/* What a running behavior adds to its agent's `tree_bytes`. */
static inline size_t variables_bytes(const behavior_def *def)
{
    return def->variables.slot_count * sizeof(cell);
}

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

/* Frees a step's annex if nothing is left in it. */
void imp_trim_annex(agent *self, step *annexed);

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

static inline int32_t priority_under(const behavior *parent, const step_def *def)
{
    if (def->modifiers & HAS_OWN_PRIORITY) {
        return def->priority;
    }
    if (def->priority == 0) {
        return parent->priority;
    }
    int64_t sum = (int64_t)parent->priority + def->priority;
    if (sum < INT32_MIN) {
        return INT32_MIN;
    }
    return sum > INT32_MAX ? INT32_MAX : (int32_t)sum;
}

/* For any but the root. */
static inline void init_behavior(behavior *started, step *goal, const behavior_def *def,
                                 variables *own)
{
    const behavior *above = goal->parent;
    *started = (behavior){.def = def,
                          .goal = goal,
                          .variables = own,
                          .pass = pass_of(goal),
                          .fork = above->is_sequential ? above->fork : goal,
                          .priority = goal->priority,
                          .depth = (uint16_t)(above->depth + 1),
                          .is_sequential = def->kind == SEQUENTIAL};
}

static inline void begin_pass(agent *self, step *entered)
{
    entered->serial = ++self->planner->serial;
    entered->pass_tick = self->planner->tick;
    entered->pass_chosen = false;
    entered->pass_changed = false;
}

/* Pays for a step that is about to be executed, and has the line of expansion follow it. */
static inline void note_choice(agent *self, step *chosen)
{
    self->steps_left--;
    if (!chosen->parent->is_sequential) {
        as_bundle(chosen->parent)->current = is_goal(chosen) ? chosen : NULL;
    }
    if (!chosen->pass_chosen) {
        chosen->pass_chosen = true;
        chosen->pass_tick = self->planner->tick;
    }
}

static inline bool is_last_of_sequence(const step *self)
{
    return self->def + 1 == self->parent->def->steps + self->parent->def->step_count;
}

static inline void become_step(step *self, const step_def *def)
{
    self->def = def;
    self->modifiers = (uint8_t)def->modifiers;
    self->priority = priority_under(self->parent, def);
}

/* Turns a named behavior into another of the same goal, whose first variables are `bound`. */
static inline void refill_behavior(agent *self, behavior *reused, const behavior_def *def,
                                   const cell *bound)
{
    variables *own = reused->variables;
    if (own && own->holders == 1 && own->count == def->variables.slot_count) {
        own->shape = &def->variables;
        variables_fill(own, bound, def->entry_slots);
    } else {
        variables_release(store_of(self), own);
        reused->variables = create_variables(self, &def->variables, bound, def->entry_slots);
    }
    reused->def = def;
    reused->priority = reused->goal->priority;
}

/* For one that no longer counts as part of the tree. */
static inline void free_sequence(agent *self, sequence *freed)
{
    variables_release(store_of(self), freed->node.variables);
    give_node(self, freed, sizeof *freed);
}

/* The bare nodes, which the two functions after these fill in: an idle step, with no `origin` if it
 * is its parent's own, and a behavior that has no steps or checks. */
step *imp_add_step(agent *self, behavior *parent, const step_def *def, int32_t priority,
                   const spawning *origin);
behavior *imp_attach_behavior(agent *self, step *goal, const behavior_def *def, variables *own);

/* Gives a goal a behavior, or with no goal makes the root. Takes over the caller's hold on `own`,
 * the variables of a named behavior. */
behavior *imp_start_behavior(agent *self, step *goal, const behavior_def *def, variables *own);

/* Adds a ready step to a behavior that is not sequential. Takes over the holds in `origin`. */
step *imp_spawn_step(agent *self, behavior *parent, const step_def *def, int32_t priority,
                     spawning origin);

/* Removes a step with no result, and without ending its behavior. */
void imp_discard_step(agent *self, step *discarded);

/* Makes an idle step ready or waiting, as if it had just come into the tree. */
void imp_enter_step(agent *self, step *entered);

/* Turns an idle step of a sequential behavior into the next one. */
void imp_advance_step(agent *self, step *advanced);

/* Leaves a step idle, with nothing running, nothing below it, and no memory of having run. */
void imp_stop_step(agent *self, step *stopped);

/* Most steps that end have been executed, and have nothing to stop. */
static inline void stop_step(agent *self, step *stopped)
{
    if (stopped->state != STATE_IDLE || stopped->checks || stopped->annex || stopped->in_holds) {
        imp_stop_step(self, stopped);
    }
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

#endif
