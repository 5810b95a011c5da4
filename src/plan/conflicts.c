#include "plan/conflicts.h"

#include "plan/acts.h"
#include "plan/checks.h"
#include "plan/observer.h"
#include "plan/teams.h"

/* A ready step is in the ready heap only while nothing suspends it, so it must pass through idle.
 */
static void set_suspensions(agent *self, step *changed, uint32_t count)
{
    bool ready = changed->state == STATE_READY;
    if (ready) {
        leave_state(self, changed);
    }
    changed->suspensions = count;
    if (ready) {
        enter_state(self, changed, STATE_READY);
    } else {
        announce_step(self, changed);
    }
}

/* Where this frees a goal that is under way and has conflicts, it stops there: a rival may have
 * started meanwhile, so the goal waits for imp_resume_goal. */
void imp_release_step(agent *self, step *top)
{
    for (step *at = top; at;) {
        bool last = at->suspensions == 1;
        if (last && !at->resuming && at->state == STATE_EXPANDED && at->def->conflict) {
            imp_note_resuming(self, at);
            last = false;
            announce_step(self, at);
        } else {
            set_suspensions(self, at, at->suspensions - 1);
        }
        if (last) {
            at->resuming = false;
            imp_wake_dormant_checks(at);
        }
        at = imp_next_step(top, at, last);
    }
}

/* Ends the holds that the step has won, and if `lost_too`, those that it has lost. */
static void end_holds(agent *self, const step *party, bool lost_too)
{
    for (struct tie *next = imp_first_tie(self, party); next;) {
        hold *each = next->hold;
        step *loser = each->loser;
        next = LIST_NEXT(next, struct tie, link);
        if (loser != party) {
            OBSERVE(STEP_RELEASED, self, .step = loser, .rival = party);
        }
        if (loser != party || lost_too) {
            imp_remove_hold(self, each);
            imp_release_step(self, loser);
        }
    }
}

void imp_suspend_step(agent *self, step *top)
{
    for (step *at = top; at;) {
        bool first = at->suspensions == 0;
        set_suspensions(self, at, at->suspensions + 1);
        if (at->state == STATE_ACTING) {
            imp_abort_act(self, at);
            leave_state(self, at);
            enter_state(self, at, STATE_READY);
        }
        if (first && at->in_holds) {
            end_holds(self, at, false);
        }
        at = imp_next_step(top, at, first);
    }
}

/* Suspending changes the list of contenders, so all the holds are made first: from `first` on. */
static void enforce_holds(agent *self, const hold *first)
{
    for (const hold *each = first; each; each = LIST_NEXT(each, hold, link)) {
        OBSERVE(STEP_SUSPENDED, self, .step = each->loser, .rival = each->winner);
        imp_suspend_step(self, each->loser);
    }
}

void imp_hold_step(agent *self, step *winner, step *loser)
{
    enforce_holds(self, imp_add_hold(self, winner, loser));
}

static bool is_at_or_under(const step *inner, const step *goal)
{
    return inner == goal || (child_of(goal) && imp_is_inside(inner, goal->child));
}

/* A teammate's goal is at its root, but serves whatever its initiator's serves. */
static bool serves(const agent *self, const step *servant, const step *goal)
{
    if (is_at_or_under(servant, goal)) {
        return true;
    }
    if (self->entity->def->joint_goal_count == 0) {
        return false;
    }
    while (goal_above(servant)) {
        servant = goal_above(servant);
    }
    const team *outer = member_of(servant) ? member_of(servant)->team->outer : NULL;
    for (; outer; outer = outer->outer) {
        for (const member *each = outer->members; each < outer->members + outer->size; each++) {
            if (each->agent == self && is_at_or_under(each->goal, goal)) {
                return true;
            }
        }
    }
    return false;
}

/* A goal is no rival of the steps that serve it. `from` is where the challenger counts as being. */
static bool is_rival(const agent *self, const step *contender, const step *challenger,
                     const step *from)
{
    return !serves(self, from, contender) && !serves(self, contender, challenger);
}

static bool yield_from(agent *self, step *challenger, const step *from)
{
    const hold *first = NULL;
    int64_t work = 0; /* telling whether a contender is a rival may take a walk up the tree */
    imp_find_rivals(self, challenger->def->conflict);
    for (size_t i = 0; i < self->planner->rivals.count; i++) {
        step *contender = self->planner->rivals.items[i];
        work += from->parent->depth;
        if (contender->priority >= challenger->priority &&
            is_rival(self, contender, challenger, from)) {
            const hold *added = imp_add_hold(self, contender, challenger);
            first = first ? first : added;
        }
    }
    self->steps_left -= work / LIMIT_STEP_INSTRUCTIONS;
    enforce_holds(self, first);
    return first != NULL;
}

static void suspend_from(agent *self, step *winner, const step *from)
{
    const hold *first = NULL;
    imp_find_rivals(self, winner->def->conflict);
    for (size_t i = 0; i < self->planner->rivals.count; i++) {
        step *contender = self->planner->rivals.items[i];
        if (is_rival(self, contender, winner, from)) {
            const hold *added = imp_add_hold(self, winner, contender);
            first = first ? first : added;
        }
    }
    enforce_holds(self, first);
}

bool imp_yield_to_rivals(agent *self, step *challenger)
{
    return yield_from(self, challenger, challenger);
}

void imp_suspend_rivals(agent *self, step *winner)
{
    suspend_from(self, winner, winner);
}

bool imp_contend_for(agent *self, step *called, const step *caller)
{
    if (yield_from(self, called, caller)) {
        return false;
    }
    suspend_from(self, called, caller);
    return true;
}

void imp_leave_conflicts(agent *self, step *leaving)
{
    end_holds(self, leaving, true);
    imp_leave_contest(self, leaving);
}

void imp_resume_goal(agent *self)
{
    step *best = imp_first_resuming(self);
    if (!best) {
        self->has_resuming = false;
        return;
    }
    self->steps_left--;
    if (best->suspensions > 1 || imp_yield_to_rivals(self, best)) {
        best->resuming = false;
    } else {
        imp_suspend_rivals(self, best);
    }
    imp_release_step(self, best);
}
