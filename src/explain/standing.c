#include "explain/standing.h"

#include "explain/rehearsal.h"
#include "explain/words.h"
#include "plan/checks.h"
#include "plan/conflicts.h"

enum { MOST_STEPS = 200, DEEPEST_INDENT = 20 };

static void indent(text *out, unsigned depth)
{
    imp_text_printf(out, "%*s", (int)(2 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT)), "");
}

static void say_suspension(text *out, const agent *owner, const step *suspended)
{
    const char *separator = "suspended by its conflict with ";
    bool is_held = false;
    LIST_FOR_EACH (const hold, each, &owner->holds, link) {
        if (each->loser == suspended) {
            imp_text_printf(out, "%s", separator);
            imp_say_step(out, owner, each->winner);
            imp_text_printf(out, " at priority %d", (int)each->winner->priority);
            separator = " and ";
            is_held = true;
        }
    }
    if (!is_held) {
        imp_text_printf(out,
                        suspended->resuming ? "about to resume" : "suspended with the goal above");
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
        imp_text_printf(out, said->checks ? "waiting" : "waiting until something above it ends");
        break;
    default:
        imp_text_printf(out, "ready");
    }
}

static void say_condition(text *out, agent *owner, const char *what, const routine *test,
                          variables *locals)
{
    imp_text_printf(out, "%s ", what);
    imp_say_test(out, owner, test);
    imp_text_printf(out, ", which now ");
    imp_say_rehearsal(out, owner, test, locals);
}

static void say_check(text *out, agent *owner, const check *said)
{
    const step *at = said->step;
    switch ((check_kind)said->kind) {
    case CHECK_SUCCESS_TEST:
        say_condition(out, owner, "until", at->def->success_test, scope_of(at));
        break;
    case CHECK_CONTEXT:
        say_condition(out, owner, "while", at->child->def->context_condition, at->child->variables);
        break;
    case CHECK_SUCCESS_CONDITION:
        say_condition(out, owner, "until", at->child->def->success_condition, at->child->variables);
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

static void write_step(text *out, agent *owner, const step *written, unsigned depth)
{
    indent(out, depth);
    imp_say_step(out, owner, written);
    imp_text_printf(out, " at priority %d: ", (int)written->priority);
    say_state(out, owner, written);
    imp_text_printf(out, "\n");
    for (const check *each = written->checks; each; each = each->next) {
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
    const step *top = NULL; /* the step of that name that the walk is under */
    const step *at = LIST_FIRST(&owner->root->steps, step, sibling);
    for (; at; at = imp_next_step(NULL, at, true)) {
        if (goal && (!top || at->parent->depth <= top->parent->depth)) {
            top = is_named(at->def, goal) ? at : NULL;
        }
        if ((!goal || top) && ++count <= MOST_STEPS) {
            write_step(out, owner, at, 1U + at->parent->depth - (top ? top->parent->depth : 0U));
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
        count += write_mentions(out, owner, named, def->body, goal);
        count += write_mentions(out, owner, named, def->otherwise, goal);
    }
    return count;
}

static void write_absence(text *out, const agent *owner, const char *goal)
{
    const entity_def *entity = owner->entity->def;
    imp_text_printf(out, "  %s is not in the tree\n", goal);
    size_t count = write_mentions(out, owner, entity->root, entity->root, goal);
    for (uint32_t i = 0; i < entity->goal_count; i++) {
        const goal_def *other = entity->goals[i].goal;
        for (uint32_t k = 0; k < other->candidate_count; k++) {
            count += write_mentions(out, owner, other->candidates[k], other->candidates[k], goal);
        }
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
    if (write_tree(out, explained, goal) > 0) {
        return;
    }
    if (goal) {
        write_absence(out, explained, goal);
    } else {
        imp_text_printf(out, "  empty: every step of initial_tree has ended\n");
    }
}
