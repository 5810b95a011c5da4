#include "plan/outcome.h"

#include "plan/charts.h"
#include "plan/mirrors.h"
#include "plan/observer.h"
#include "plan/posts.h"
#include "plan/ready.h"
#include "plan/teams.h"

void imp_fall_back(agent *self, step *goal)
{
    imp_pass_over(self, goal, goal->child->def);
}

void imp_pass_over(agent *self, step *goal, const behavior_def *failed)
{
    OBSERVE(BEHAVIOR_FAILED, self, .step = goal);
    if (goal->state == STATE_EXPANDED) {
        imp_remove_behavior(self, goal->child);
    }
    imp_record_failure(self, goal, failed->name ? imp_candidate_index(goal->def->goal, failed) : 0);
    enter_state(self, goal, STATE_READY);
}

static void restart(agent *self, step *restarted)
{
    if (would_only_repeat(self, restarted)) {
        OBSERVE(STEP_SLEEPING, self, .step = restarted);
        restarted->husk = NULL;
        enter_state(self, restarted, STATE_SLEEPING);
    } else {
        imp_enter_step(self, restarted);
    }
}

/* Each of these takes an idle step's result, and returns that of its behavior or IMPEL_RUNNING. */

static impel_outcome tell_sequential(agent *self, step *ended, bool succeeded)
{
    if (!succeeded || is_last_of_sequence(ended)) {
        imp_free_step(self, ended);
        return outcome_of(succeeded);
    }
    imp_advance_step(self, ended);
    return IMPEL_RUNNING;
}

static impel_outcome tell_parallel(agent *self, step *ended, bool succeeded)
{
    behavior *parent = ended->parent;
    bool counts = !(ended->modifiers & EFFECT_ONLY);
    imp_free_step(self, ended);
    if (counts && !succeeded && parent->def->kind == PARALLEL) {
        return IMPEL_FAILURE;
    }
    recount_steps(self, parent, 0, counts);
    bool done =
        parent->def->needed == 0 ? !first_step(parent) : counts && successes_needed(parent) == 0;
    return done ? IMPEL_SUCCESS : IMPEL_RUNNING;
}

static impel_outcome tell_parent(agent *self, step *ended, bool succeeded)
{
    switch (ended->parent->def->kind) {
    case SEQUENTIAL:
        return tell_sequential(self, ended, succeeded);
    case STATECHART:
        imp_tell_chart(self, ended, succeeded);
        return IMPEL_RUNNING;
    default:
        return tell_parallel(self, ended, succeeded);
    }
}

/* The root stays, empty, for any goals that come later. */
static void end_root(agent *self)
{
    while (first_step(self->root)) {
        step *left_over = first_step(self->root);
        uint64_t request = request_of(left_over);
        imp_discard_step(self, left_over);
        if (request) {
            imp_tell_game(self, request, IMPEL_CANCELLED, NULL);
        }
    }
}

void imp_end_step(agent *self, step *ended, impel_outcome outcome)
{
    for (bool is_from_below = false;; is_from_below = true) {
        if (member_of(ended)) {
            imp_end_part(member_of(ended), outcome, is_from_below);
            return;
        }
        OBSERVE(STEP_ENDING, self, .step = ended, .count = outcome);
        stop_step(self, ended);
        enter_if_atomic(self, ended->parent);
        unsigned modifiers = ended->modifiers;
        if (modifiers & POSTS) {
            imp_post_completion(self, ended, outcome);
        }
        bool succeeded = outcome == IMPEL_SUCCESS || modifiers & IGNORES_FAILURE;
        if (modifiers & (succeeded ? RESTARTS_ON_SUCCESS : RESTARTS_ON_FAILURE) &&
            outcome != IMPEL_CANCELLED) {
            restart(self, ended);
            return;
        }
        if (request_of(ended)) {
            imp_end_errand(self, ended, outcome);
        }
        step *goal = goal_above(ended);
        outcome = tell_parent(self, ended, succeeded);
        if (outcome == IMPEL_RUNNING) {
            return;
        }
        if (!goal) {
            end_root(self);
            return;
        }
        if (outcome == IMPEL_FAILURE) {
            imp_fall_back(self, goal);
            return;
        }
        ended = goal;
    }
}

void imp_complete_behavior(agent *self, step *goal)
{
    if (member_of(goal)) {
        imp_end_part(member_of(goal), IMPEL_SUCCESS, true);
    } else {
        imp_end_step(self, goal, IMPEL_SUCCESS);
    }
}
