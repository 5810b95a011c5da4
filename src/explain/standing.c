#include "explain/standing.h"

#include "explain/charts.h"
#include "explain/outline.h"
#include "explain/rehearsal.h"
#include "explain/teams.h"
#include "explain/words.h"
#include "plan/charts.h"
#include "plan/checks.h"
#include "plan/conflicts.h"
#include "program/branches.h"

enum { MOST_STEPS = 200, MOST_TRANSITIONS = 20, DEEPEST_INDENT = 20 };

static void indent(text *out, unsigned depth)
{
    imp_text_printf(out, "%*s", (int)(2 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT)), "");
}

static void say_suspension(text *out, const agent *owner, const step *suspended)
{
    size_t start = out->bytes.count;
    const char *separator = "suspended by its conflict with ";
    for (const hold *each = first_hold(owner); each; each = LIST_NEXT(each, hold, link)) {
        if (each->loser == suspended) {
            imp_text_printf(out, "%s", separator);
            imp_say_step(out, owner, each->winner);
            imp_text_printf(out, " at priority %d", (int)each->winner->priority);
            separator = " and ";
        }
    }
    if (suspended->annex && suspended->annex->pauses > 0) {
        imp_text_printf(out, "%s by a call of suspend()",
                        out->bytes.count > start ? ", and" : "suspended");
    }
    const member *own = member_of(suspended);
    if (own && own->is_held) {
        imp_text_printf(out, "%s along with ", out->bytes.count > start ? ", and" : "suspended");
        imp_say_agent(out, imp_holder_of(own));
    }
    if (out->bytes.count == start) {
        imp_text_printf(out,
                        suspended->resuming ? "about to resume" : "suspended with the goal above");
    }
}

static void say_waiting(text *out, const step *said)
{
    if (member_of(said)) {
        imp_text_printf(out, "its part is done; waiting for the others");
    } else {
        imp_text_printf(out, said->checks ? "waiting" : "waiting until something above it ends");
    }
}

static void say_state(text *out, const agent *owner, const step *said)
{
    if (said->suspensions > 0) {
        say_suspension(out, owner, said);
        return;
    }
    switch ((step_state)said->state) {
    case STATE_EXPANDED:
        imp_text_printf(out, "running ");
        imp_say_behavior(out, owner, said->child->def);
        break;
    case STATE_ACTING:
        imp_text_printf(out, "waiting for the game to finish it");
        break;
    case STATE_COMPLETED:
        imp_text_printf(out, "finished by the game");
        break;
    case STATE_SLEEPING:
        imp_text_printf(out, "restarts in the next tick");
        break;
    case STATE_WAITING:
        say_waiting(out, said);
        break;
    default:
        imp_text_printf(out, "ready");
    }
}

static void say_condition(text *out, agent *owner, step *at, const char *what, const routine *test,
                          variables *locals)
{
    imp_text_printf(out, "%s ", what);
    imp_say_test(out, owner, test);
    imp_text_printf(out, ", which now ");
    imp_say_rehearsal(out, owner, at, test, locals);
}

static void say_check(text *out, agent *owner, const check *said)
{
    step *at = said->step;
    switch ((check_kind)said->kind) {
    case CHECK_SUCCESS_TEST:
        say_condition(out, owner, at, "until", at->def->success_test, scope_of(at));
        break;
    case CHECK_CONTEXT:
        say_condition(out, owner, at, "while", at->child->def->context_condition,
                      at->child->variables);
        break;
    case CHECK_SUCCESS_CONDITION:
        say_condition(out, owner, at, "until", at->child->def->success_condition,
                      at->child->variables);
        break;
    default:
        imp_text_printf(out, said->kind == CHECK_WAIT ? "ends " : "times out ");
        if (said->deadline < 0) {
            imp_text_printf(out, "after a time that has not begun");
        } else {
            imp_text_printf(out, "in ");
            imp_say_time(out, imp_check_time_left(said));
        }
    }
}

static void write_prospects(text *out, agent *owner, step *goal, uint32_t state, unsigned depth)
{
    const state_def *source = &imp_chart_def(imp_chart_of(goal->child))->states[state];
    for (uint32_t i = 0; i < source->transition_count && i < MOST_TRANSITIONS; i++) {
        indent(out, depth);
        imp_say_prospect(out, owner, goal, &source->transitions[i]);
        imp_text_printf(out, "\n");
    }
    if (source->transition_count > MOST_TRANSITIONS) {
        indent(out, depth);
        imp_text_printf(out, "and %u more transitions\n",
                        (unsigned)source->transition_count - MOST_TRANSITIONS);
    }
}

static void write_state(text *out, agent *owner, outline_item written, unsigned depth)
{
    const state_def *state =
        &imp_chart_def(imp_chart_of(written.step->child))->states[written.state];
    indent(out, depth);
    imp_text_printf(out, "state %s (", state->name);
    imp_say_place(out, owner, state->spec->where);
    imp_text_printf(out, ")");
    if (imp_state_time_left(owner, written) != IMPEL_NEVER) {
        imp_text_printf(out, ": its time is up in ");
        imp_say_time(out, imp_state_time_left(owner, written));
    }
    imp_text_printf(out, "\n");
    write_prospects(out, owner, written.step, written.state, depth + 1);
}

static void write_step(text *out, agent *owner, step *written, unsigned depth)
{
    indent(out, depth);
    imp_say_step(out, owner, written);
    imp_text_printf(out, " at priority %d", (int)written->priority);
    if (member_of(written)) {
        imp_say_teammates(out, member_of(written));
    }
    imp_text_printf(out, ": ");
    say_state(out, owner, written);
    imp_text_printf(out, "\n");
    for (const check *each = written->checks; each; each = each->next) {
        if (each->kind == CHECK_CHART) {
            write_prospects(out, owner, written, 0, depth + 1);
            continue;
        }
        indent(out, depth + 1);
        say_check(out, owner, each);
        imp_text_printf(out, "\n");
    }
}

static bool is_named(const step_def *def, const char *name)
{
    return imp_step_name(def) && strcmp(imp_step_name(def), name) == 0;
}

/* Returns the number of steps that there were to write. */
static size_t write_tree(text *out, agent *owner, const char *goal)
{
    size_t count = 0;
    uint32_t top =
        goal ? NO_INDEX : 0; /* the level of the step of that name that the walk is under */
    outline walk = {.allocator = &pool_of(owner)->allocator, .owner = owner};
    for (outline_item at; imp_outline_next(&walk, &at);) {
        if (goal && at.level <= top) {
            top = at.state == NO_INDEX && is_named(at.step->def, goal) ? at.level : NO_INDEX;
        }
        if (top == NO_INDEX || ++count > MOST_STEPS) {
            continue;
        }
        if (at.state == NO_INDEX) {
            write_step(out, owner, at.step, 1 + at.level - top);
        } else {
            write_state(out, owner, at, 1 + at.level - top);
        }
    }
    if (count > MOST_STEPS) {
        imp_text_printf(out, "  and %zu more steps\n", count - MOST_STEPS);
    }
    return count;
}

/* The recursion follows the blocks in the source, which nest to a limit. */
static size_t write_mentions(text *out, const agent *owner, const behavior_def *named,
                             const behavior_def *searched, const char *goal)
{
    size_t count = 0;
    for (uint32_t i = 0; searched && i < searched->step_count; i++) {
        const step_def *def = &searched->steps[i];
        if (is_named(def, goal)) {
            imp_text_printf(out, "  it would come from ");
            imp_say_place(out, owner, def->where);
            imp_text_printf(out, ", in %s%s\n", named == owner->root->def ? "" : "behavior ",
                            named->name);
            count++;
        }
        FOR_EACH_BRANCH (each, def) {
            count += write_mentions(out, owner, named, each->body, goal);
            count += write_mentions(out, owner, named, last_else_of(each), goal);
        }
    }
    return count;
}

static size_t write_mentions_in_chart(text *out, const agent *owner, const behavior_def *named,
                                      const char *goal)
{
    const chart_def *def = named->chart;
    size_t count = 0;
    for (uint32_t i = 0; def && i < def->state_count; i++) {
        const state_spec *state = def->states[i].spec;
        count += write_mentions(out, owner, named, state->body ? state->body->body : NULL, goal);
        for (uint32_t j = 0; j < state->invoke_count; j++) {
            const step_def *body = state->invokes[j].body;
            count += write_mentions(out, owner, named, body ? body->body : NULL, goal);
        }
    }
    for (uint32_t i = 0; def && i < def->ability_count; i++) {
        if (strcmp(def->abilities[i].spec->name, goal) == 0) {
            imp_text_printf(out, "  it is an ability at ");
            imp_say_place(out, owner, def->abilities[i].spec->where);
            imp_text_printf(out, ", in behavior %s\n", named->name);
            count++;
        }
    }
    return count;
}

static void write_absence(text *out, const agent *owner, const char *goal)
{
    const entity_def *entity = owner->entity->def;
    imp_text_printf(out, "  %s is not in the tree\n", goal);
    size_t count = write_mentions(out, owner, entity->root, entity->root, goal);
    for (uint32_t i = 0; i < entity->behavior_count; i++) {
        count += write_mentions(out, owner, &entity->behaviors[i], &entity->behaviors[i], goal);
        count += write_mentions_in_chart(out, owner, &entity->behaviors[i], goal);
    }
    if (count == 0) {
        imp_text_printf(out, "  no step pursues it\n");
    }
}

void imp_explain_standing(text *out, agent *explained, const char *goal)
{
    if (explained->overran) {
        imp_text_printf(out, "The step budget ran out before every ready step had its turn.\n");
    }
    imp_text_printf(out,
                    explained->paused ? "The agent is paused. Its tree:\n" : "The tree now:\n");
    bool is_empty = write_tree(out, explained, goal) == 0;
    if (is_empty && goal) {
        write_absence(out, explained, goal);
    } else if (is_empty) {
        imp_text_printf(out, "  empty: every step of initial_tree has ended\n");
    }
    imp_write_abilities(out, explained, goal);
}
