#include "explain/narration.h"

#include "explain/charts.h"
#include "explain/rehearsal.h"
#include "explain/teams.h"
#include "explain/words.h"
#include "plan/checks.h"
#include "plan/ready.h"

static void say_step_at_priority(text *out, const agent *owner, const step *said)
{
    imp_say_step(out, owner, said);
    imp_text_printf(out, " at priority %d", (int)said->priority);
}

/* Why a step that is no worse by priority lost. */
static const char *tie_breaker(const agent *owner, const step *chosen, const step *other)
{
    for (const behavior *atomic = NULL; (atomic = imp_earlier_atomic(owner, atomic));) {
        if (imp_is_inside(chosen, atomic)) {
            if (!imp_is_inside(other, atomic)) {
                return "outside the atomic behavior";
            }
            break;
        }
    }
    if (imp_is_in_line(chosen) && !imp_is_in_line(other)) {
        return "off the current line of expansion";
    }
    return chosen->def == other->def ? "younger" : "later in the source";
}

/* The ready step that comes next after `previous`, or the first, leaving out the chosen one. */
static const step *next_rival(const agent *owner, const step *chosen, const step *previous)
{
    const step *next = NULL;
    const step *at = first_step(owner->root);
    for (; at; at = imp_next_step(NULL, at, at->suspensions == 0)) {
        if (at != chosen && at->state == STATE_READY && at->suspensions == 0 &&
            (!previous || imp_runs_before(previous, at)) && (!next || imp_runs_before(at, next))) {
            next = at;
        }
    }
    return next;
}

static void narrate_choice_of_step(text *out, const agent *owner, const step *chosen)
{
    enum { MOST_RIVALS = 3, LARGEST_SEARCHED_TREE = 2000 };
    imp_text_printf(out, "chose ");
    say_step_at_priority(out, owner, chosen);
    if (owner->step_count > LARGEST_SEARCHED_TREE) {
        imp_text_printf(out, "%s", owner->ready->first_behind ? ", over others" : "");
        return;
    }
    const step *other = NULL;
    for (int count = 0; (other = next_rival(owner, chosen, other)); count++) {
        if (count == MOST_RIVALS) {
            imp_text_printf(out, "; and more");
            break;
        }
        imp_text_printf(out, "%s", count == 0 ? ", over " : "; ");
        say_step_at_priority(out, owner, other);
        if (other->priority >= chosen->priority) {
            imp_text_printf(out, ", which is %s", tie_breaker(owner, chosen, other));
        }
    }
}

static void narrate_candidate(text *out, const happening *what)
{
    agent *owner = what->agent;
    const member *own = member_of(what->step);
    if (own && !is_initiator(own)) {
        imp_text_printf(out, "asked by ");
        imp_say_agent(out, own->team->members[0].agent);
        imp_text_printf(out, ", tried ");
    } else {
        imp_text_printf(out, "  ");
    }
    imp_say_behavior(out, owner, what->behavior);
    if (what->kind == CANDIDATE_SKIPPED) {
        imp_text_printf(out, ": has already failed for this goal");
    } else if (!what->behavior->precondition) {
        imp_text_printf(out, ": has no precondition");
    } else {
        imp_text_printf(out, ": the precondition ");
        imp_load_arguments(owner, what->step->def->goal);
        imp_say_rehearsal(out, owner, what->step, what->behavior->precondition, NULL);
    }
}

static void narrate_choice_of_behavior(text *out, const happening *what)
{
    const goal_def *goal = what->step->def->goal;
    if (!what->behavior) {
        imp_text_printf(out, "  no behavior is left for %s", goal->name);
    } else {
        imp_text_printf(out, "  picked ");
        imp_say_behavior(out, what->agent, what->behavior);
    }
    if (goal->parameters.slot_count > 0) {
        imp_text_printf(out, " with arguments ");
        imp_say_values(out, &goal->parameters, what->agent->planner->arguments.items);
    }
    if (what->count > 1) {
        imp_text_printf(out, ", at random among %u equals", (unsigned)what->count);
    }
    for (uint32_t i = 0; what->behavior && i < goal->candidate_count; i++) {
        if (goal->candidates[i]->specificity < what->behavior->specificity) {
            imp_text_printf(out, "; not tried, being less specific: ");
            imp_say_place(out, what->agent, goal->candidates[i]->where);
            if (goal->candidate_count - i > 1) {
                imp_text_printf(out, " and %u more", (unsigned)(goal->candidate_count - i - 1));
            }
            break;
        }
    }
}

static void narrate_check(text *out, const happening *what)
{
    agent *owner = what->agent;
    const step *at = what->step;
    check_kind kind = (check_kind)what->check->kind;
    static const char *const subjects[] = {[CHECK_SUCCESS_TEST] = "the success_test of ",
                                           [CHECK_WAIT] = "the time of ",
                                           [CHECK_TIMEOUT] = "the timeout of ",
                                           [CHECK_CONTEXT] = "the context_condition of ",
                                           [CHECK_SUCCESS_CONDITION] = "the success_condition of "};
    imp_text_printf(out, "%s", subjects[kind]);
    if (kind == CHECK_CONTEXT || kind == CHECK_SUCCESS_CONDITION) {
        imp_say_behavior(out, owner, at->child->def);
    } else {
        imp_say_step(out, owner, at);
    }
    if (what->count) {
        imp_text_printf(out, " faulted");
    } else if (kind == CHECK_WAIT || kind == CHECK_TIMEOUT) {
        imp_text_printf(out, " is up");
    } else if (kind != CHECK_CONTEXT) {
        imp_text_printf(out, " holds: ");
        imp_say_test(out, owner,
                     kind == CHECK_SUCCESS_TEST ? at->def->success_test
                                                : at->child->def->success_condition);
    } else if (what->check->decision != VERDICT_FALSE) {
        imp_text_printf(out, " failed on the event"); /* which is gone by now */
    } else {
        imp_text_printf(out, " ");
        imp_say_failure(out, owner, what->step, at->child->def->context_condition,
                        at->child->variables);
    }
}

static void narrate_ending(text *out, const happening *what)
{
    const step *ended = what->step;
    bool succeeded = what->count == IMPEL_SUCCESS;
    if (ended->state == STATE_COMPLETED) {
        imp_text_printf(out, "the game reported that ");
    } else if (succeeded && !is_goal(ended)) {
        return;
    } else {
        imp_text_printf(out, "  ");
    }
    imp_say_step(out, what->agent, ended);
    imp_text_printf(out, " %s",
                    succeeded                        ? "succeeded"
                    : what->count == IMPEL_CANCELLED ? "was cancelled"
                                                     : "failed");
    if (!succeeded && ended->modifiers & IGNORES_FAILURE) {
        imp_text_printf(out, ", which is ignored");
    }
}

static void narrate_conflict(text *out, const happening *what)
{
    imp_text_printf(out, "  ");
    say_step_at_priority(out, what->agent, what->step);
    imp_text_printf(out, what->kind == STEP_SUSPENDED ? " is suspended by its conflict with "
                                                      : " is released by ");
    say_step_at_priority(out, what->agent, what->rival);
}

static void narrate_event(text *out, const happening *what)
{
    imp_say_event(out, what->event);
    imp_text_printf(out,
                    what->kind == EVENT_TAKEN ? " is taken" : " is dropped: nothing waits for it");
}

static void say_around_step(text *out, const happening *what, const char *before, const char *after)
{
    imp_text_printf(out, "%s", before);
    imp_say_step(out, what->agent, what->step);
    imp_text_printf(out, "%s", after);
}

static void narrate_change(text *out, const happening *what)
{
    static const char *const deeds[] = {
        [REQUEST_SUCCEED - FIRST_TREE_CHANGE] = "succeeds",
        [REQUEST_FAIL - FIRST_TREE_CHANGE] = "fails",
        [REQUEST_RESET - FIRST_TREE_CHANGE] = "resets",
        [REQUEST_SUSPEND - FIRST_TREE_CHANGE] = "suspends",
        [REQUEST_UNSUSPEND - FIRST_TREE_CHANGE] = "unsuspends",
        [REQUEST_SET_PRIORITY - FIRST_TREE_CHANGE] = "sets the priority of",
        [REQUEST_SET_MODIFIERS - FIRST_TREE_CHANGE] = "changes the modifiers of"};
    imp_text_printf(out, "  the mental act ");
    if (what->other != what->agent) {
        imp_text_printf(out, "of ");
        imp_say_agent(out, what->other);
        imp_text_printf(out, " ");
    }
    if (what->other) {
        imp_text_printf(out, "at ");
        imp_say_place(out, what->other, what->where);
        imp_text_printf(out, " ");
    }
    imp_text_printf(out, "%s ", deeds[what->count - FIRST_TREE_CHANGE]);
    imp_say_step(out, what->agent, what->step);
}

/* An act that an action issues at once has not been chosen, so no line has said where it is. */
static void narrate_start(text *out, const happening *what)
{
    const step_def *def = what->step->def;
    imp_text_printf(out, "  started %s", def->act->name);
    imp_say_values(out, &def->act->parameters, what->arguments);
    if (memcmp(&what->where, &def->where, sizeof what->where) != 0) {
        imp_text_printf(out, " at ");
        imp_say_place(out, what->agent, what->where);
    }
}

void imp_narrate(text *out, const happening *what)
{
    switch (what->kind) {
    case STEP_CHOSEN:
        /* A block that has failed is chosen once more only to pass that on. */
        if (what->step->def->kind == STEP_GOAL || !failures_of(what->step)) {
            narrate_choice_of_step(out, what->agent, what->step);
        }
        break;
    case CANDIDATE_SKIPPED:
    case CANDIDATE_TESTING:
        narrate_candidate(out, what);
        break;
    case CHOICE_MADE:
        narrate_choice_of_behavior(out, what);
        break;
    case BRANCH_TESTING:
        imp_text_printf(out, "  the test ");
        imp_say_rehearsal(out, what->agent, what->step, what->step->def->code,
                          scope_of(what->step));
        break;
    case BEHAVIOR_FAILED:
        if (what->step->def->kind == STEP_GOAL) {
            say_around_step(out, what, "  the behavior of ", " failed");
        }
        break;
    case ACT_STARTING:
        narrate_start(out, what);
        break;
    case ACT_ABORTED:
        say_around_step(out, what, "  aborted ", "");
        break;
    case CHECK_FIRING:
        narrate_check(out, what);
        break;
    case STEP_ENDING:
        narrate_ending(out, what);
        break;
    case STEP_SLEEPING:
        say_around_step(out, what, "  ", " changed nothing, so it restarts in the next tick");
        break;
    case STEP_SUSPENDED:
    case STEP_RELEASED:
        narrate_conflict(out, what);
        break;
    case EVENT_TAKEN:
    case EVENT_DROPPED:
        narrate_event(out, what);
        break;
    case CHART_NEWS:
        imp_narrate_chart(out, what);
        break;
    case TEAM_ASKED:
    case TEAM_REFUSED:
    case TEAM_ENTERED:
    case TEAM_PART_DONE:
    case TEAM_LEAVING:
    case TEAM_HELD:
        imp_narrate_team(out, what);
        break;
    case STEP_CHANGED:
        narrate_change(out, what);
        break;
    case ABILITY_INVOKED:
        imp_text_printf(out, "the game invoked the ability %s", what->words);
        break;
    case ABILITY_REFUSED:
        imp_text_printf(out, "the game invoked the ability %s, which was refused: %s",
                        event_name(what->event), what->words);
        break;
    case MESSAGE_REPORTED:
        imp_text_printf(out, "  %s", what->words);
        break;
    case BEHAVIOR_STARTING:
    case AGENT_ENDING:
    case CHART_SPENT:
        break;
    }
}
