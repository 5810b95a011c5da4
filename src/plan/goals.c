#include "plan/goals.h"

#include "plan/conflicts.h"
#include "plan/messages.h"
#include "plan/mirrors.h"
#include "plan/observer.h"
#include "plan/outcome.h"
#include "plan/teams.h"
#include "program/screen.h"

/* Fails a step that the tree has no room for. */
OUT_OF_LINE static void refuse_room(agent *self, step *at, uint32_t depth, uint32_t steps)
{
    if (depth > LIMIT_TREE_DEPTH) {
        imp_report(self, IMPEL_MESSAGE_LIMIT, goal_above(at), at->def->where,
                   "goals are nested %d deep, the limit; does the recursion end?",
                   LIMIT_TREE_DEPTH);
    } else if (self->step_count + steps > LIMIT_TREE_STEPS) {
        imp_report(self, IMPEL_MESSAGE_LIMIT, goal_above(at), at->def->where,
                   "the agent's tree has %d steps, the limit", LIMIT_TREE_STEPS);
    } else {
        imp_report(self, IMPEL_MESSAGE_LIMIT, goal_above(at), at->def->where,
                   "the agent's tree holds more than %d MB of variables and scripts, the limit",
                   LIMIT_TREE_BYTES >> 20);
    }
    imp_forfeit_turn(self);
    imp_end_step(self, at, IMPEL_FAILURE);
}

static bool has_room(agent *self, step *at, uint32_t depth, uint32_t steps)
{
    bool fits = has_room_for(self, depth, steps);
    if (!fits) {
        refuse_room(self, at, depth, steps);
    }
    return fits;
}

void imp_expand_goal(agent *self, step *goal, const behavior_def *def, const cell *bound)
{
    if (!has_room(self, goal, goal->parent->depth + 1U,
                  def->kind == SEQUENTIAL ? 1 : def->step_count)) {
        return;
    }
    variables *own = create_variables(self, &def->variables, bound, def->entry_slots);
    if (def->initializer &&
        !run_code(self, goal, def->initializer, def->name ? own : scope_of(goal))) {
        variables_release(store_of(self), own);
        imp_pass_over(self, goal, def);
        return;
    }
    if (goal->def->conflict && goal->suspensions == 0) {
        imp_suspend_rivals(self, goal);
    }
    OBSERVE(BEHAVIOR_STARTING, self, .step = goal, .behavior = def);
    imp_start_behavior(self, goal, def, own);
    if (def->step_count == 0 && def->kind != STATECHART) {
        imp_end_step(self, goal, IMPEL_SUCCESS);
    }
}

/* If it does, its first variables are in the registers. */
static bool passes(agent *self, step *goal, uint32_t index)
{
    const behavior_def *candidate = goal->def->goal->candidates[index];
    if (has_failed(goal, index)) {
        OBSERVE(CANDIDATE_SKIPPED, self, .step = goal, .behavior = candidate);
        return false;
    }
    if (!suits_team(member_of(goal), candidate)) {
        return false;
    }
    OBSERVE(CANDIDATE_TESTING, self, .step = goal, .behavior = candidate);
    copy_cells(registers_of(self), self->planner->arguments.items,
               goal->def->goal->parameters.slot_count);
    verdict holds = candidate->precondition ? run_test(self, goal, candidate->precondition, NULL)
                                            : VERDICT_TRUE;
    if (holds == VERDICT_FAULT) {
        imp_record_failure(self, goal, index);
    }
    return holds == VERDICT_TRUE;
}

/* Passes over whole words of candidates that have failed, unless an observer is to hear of each. */
static uint32_t skip_failed(const agent *self, const step *goal, uint32_t index)
{
    while (failures_of(goal) && failures_of(goal)[index / 64] == UINT64_MAX &&
           may_take_shortcuts(self->planner)) {
        index = (index / 64 + 1) * 64;
    }
    return index;
}

/* Leaves the first variables of the chosen behavior at `*bound`. */
OUT_OF_LINE static const behavior_def *choose_by_testing(agent *self, step *goal,
                                                         const cell **bound)
{
    const goal_def *def = goal->def->goal;
    const behavior_def *chosen = NULL;
    uint32_t passing = 0;
    copy_cells(self->planner->arguments.items, registers_of(self), def->parameters.slot_count);
    for (uint32_t i = skip_failed(self, goal, 0); i < def->candidate_count; i++) {
        const behavior_def *candidate = def->candidates[i];
        if (chosen && candidate->specificity < chosen->specificity) {
            break;
        }
        if (passes(self, goal, i) && takes_next_passing(self, &passing)) {
            chosen = candidate;
            copy_cells(self->planner->bindings.items, registers_of(self), chosen->entry_slots);
        }
    }
    OBSERVE(CHOICE_MADE, self, .step = goal, .behavior = chosen, .count = passing);
    *bound = self->planner->bindings.items;
    return chosen;
}

/* Whether the goal's screen applies, and so has left its findings in the registers. A profile shows
 * a lone precondition as itself. */
static inline bool run_screen(agent *self, step *goal)
{
    const goal_def *def = goal->def->goal;
    if (!def->screen || failures_of(goal)) {
        return false;
    }
    if (!self->planner->observers) {
        return evaluate_screen(def->screen, registers_of(self), &self->mind);
    }
    return may_take_shortcuts(self->planner) && def->candidate_count > 1 &&
           run_test(self, goal, &def->screen->routine, NULL) == VERDICT_TRUE;
}

const behavior_def *imp_choose_by_preconditions(agent *self, step *goal, const cell **bound)
{
    if (!run_screen(self, goal)) {
        return choose_by_testing(self, goal, bound);
    }
    const goal_def *def = goal->def->goal;
    if (!registers_of(self)[def->screen->passed].bits) {
        OBSERVE(CHOICE_MADE, self, .step = goal);
        return NULL;
    }
    return choose_screened(self, def, bound);
}

void imp_execute_goal(agent *self, step *goal)
{
    const cell *bound = NULL;
    const behavior_def *chosen =
        prepare_step(self, goal) ? choose_behavior(self, goal, &bound) : NULL;
    if (chosen) {
        imp_expand_goal(self, goal, chosen, bound);
    } else {
        imp_end_step(self, goal, IMPEL_FAILURE);
    }
}

void imp_execute_block(agent *self, step *block)
{
    const step_def *def = block->def;
    if (has_failed(block, 0)) {
        imp_end_step(self, block, IMPEL_FAILURE);
        return;
    }
    verdict holds = VERDICT_TRUE;
    if (def->kind == STEP_IF) {
        OBSERVE(BRANCH_TESTING, self, .step = block);
        holds = run_test(self, block, def->code, scope_of(block));
    }
    const behavior_def *branch = holds == VERDICT_TRUE ? def->body : def->otherwise;
    if (holds == VERDICT_FAULT || !branch) {
        imp_end_step(self, block, outcome_of(holds != VERDICT_FAULT));
    } else {
        imp_expand_goal(self, block, branch, registers_of(self));
    }
}

static bool names_slot_from(const routine *code, uint32_t first)
{
    for (uint32_t i = 0; code && i < code->length; i++) {
        instruction each = code->code[i];
        if ((each.op == OP_GET_LOCAL || each.op == OP_SET_LOCAL) && each.b >= first) {
            return true;
        }
    }
    return false;
}

/* The variables for a spawned goal's modifiers. The next run of a block reuses the
 * cells of this one, so if they name a block's variable they get a copy. */
static variables *lend_scope(agent *self, const step *spawner)
{
    const step_def *def = spawner->def->spawned;
    variables *scope = scope_of(spawner);
    if (!scope || !reads_spawner(def)) {
        return NULL;
    }
    uint32_t first_of_blocks = NO_INDEX;
    for (const behavior *block = spawner->parent; !block->def->name; block = block->goal->parent) {
        first_of_blocks = block->goal->def->first_inner_slot;
    }
    if (names_slot_from(def->success_test, first_of_blocks) ||
        names_slot_from(def->timeout, first_of_blocks) ||
        names_slot_from(def->properties, first_of_blocks)) {
        return variables_create(store_of(self), scope->shape, scope->cells, scope->count);
    }
    return variables_hold(scope);
}

/* The root, or the behavior after `at`; NULL if that has ended. */
static behavior *find_host(agent *self, step *spawner)
{
    if (!spawner->def->host) {
        return self->root;
    }
    if (!run_code(self, spawner, spawner->def->host, scope_of(spawner))) {
        return NULL;
    }
    const wme *named = registers_of(self)[0].ref;
    const annex *found = named ? imp_find_mirrored(self->planner, named) : NULL;
    if (!named || (found && found->owner != self)) {
        imp_report(self, IMPEL_MESSAGE_FAULT, spawner, spawner->def->where,
                   "cannot spawn a goal at %s", named ? "another agent's behavior" : "null");
        return NULL;
    }
    return found && !(found->member && found->member->is_done) ? behavior_of_annex(found) : NULL;
}

void imp_execute_spawn(agent *self, step *spawner)
{
    const step_def *def = spawner->def->spawned;
    if (!has_room(self, spawner, 0, 1)) {
        return;
    }
    behavior *host = find_host(self, spawner);
    if (!host || !prepare_step(self, spawner)) {
        imp_end_step(self, spawner, IMPEL_FAILURE);
        return;
    }
    const shape *parameters = &def->goal->parameters;
    spawning origin = {
        .arguments = variables_create(store_of(self), parameters, registers_of(self),
                                      parameters->slot_count),
        .scope = lend_scope(self, spawner),
    };
    imp_spawn_step(self, host, def, spawner->priority, origin);
    imp_end_step(self, spawner, IMPEL_SUCCESS);
}
