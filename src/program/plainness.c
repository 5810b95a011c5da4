#include "program/plainness.h"

#include "program/branches.h"

static bool is_plain_step(const step_def *def)
{
    if (def->conflict || def->timeout || def->modifiers & POSTS) {
        return false;
    }
    if (def->kind == STEP_WAIT) {
        return !def->success_test != !def->code; /* it has one check */
    }
    return !def->success_test && (def->kind == STEP_ACT || def->kind == STEP_MENTAL ||
                                  (def->kind == STEP_GOAL && !def->goal->is_joint));
}

static bool suits_glance(const routine *test, const instruction *code)
{
    switch (code->op) {
    case OP_MATCH_FIELD:
    case OP_NEXT:
        return true;
    case OP_GET_LOCAL:
    case OP_SET_LOCAL:
        return test->has_sole_access;
    default:
        return code->op != OP_GET_GLOBAL && imp_is_pure(code, 1);
    }
}

/* Whether its bindings are too few to be charged for. Sole access skips that charge, so with more
 * it would change what the test takes from the budget. */
static bool has_free_trials(const routine *test)
{
    uint32_t bindings = 0;
    for (uint32_t i = 0; i < test->length; i++) {
        opcode op = (opcode)test->code[i].op;
        bindings +=
            op == OP_CALL ? TRIALS_PER_INSTRUCTION : op == OP_SET_LOCAL || op == OP_SET_GLOBAL;
    }
    return bindings < TRIALS_PER_INSTRUCTION;
}

/* It may be NULL. */
static void mark_test(const routine *marked, bool is_alone)
{
    enum { LONGEST = 200 }; /* which keeps a glance far below a run that costs steps */
    routine *test = (routine *)marked;
    if (!test) {
        return;
    }
    test->has_sole_access = is_alone && has_free_trials(test);
    test->is_glance = test->length <= LONGEST && test->code->op == OP_FIRST &&
                      test->patterns->memory == OWN_MEMORY;
    for (uint32_t i = 1; test->is_glance && i < test->length; i++) {
        test->is_glance = suits_glance(test, &test->code[i]);
    }
}

static bool is_unconditional_sequence(const behavior_def *def)
{
    return def->kind == SEQUENTIAL && !def->context_condition && !def->success_condition;
}

/* Whether a goal that it spawns can read its variables. */
static bool lends_variables(const behavior_def *def)
{
    for (uint32_t i = 0; def && i < def->step_count; i++) {
        FOR_EACH_BRANCH (each, &def->steps[i]) {
            if ((each->spawned && reads_spawner(each->spawned)) || lends_variables(each->body) ||
                lends_variables(last_else_of(each))) {
                return true;
            }
        }
    }
    return false;
}

static bool is_one_bare_act(const behavior_def *def)
{
    const step_def *only = def->steps;
    return def->is_plain && def->step_count == 1 && only->kind == STEP_ACT && is_plain_step(only) &&
           only->modifiers == 0 && only->priority == 0 && (!only->code || only->code->is_pure);
}

static bool repeats_acts(const step_def *def)
{
    bool does = def->is_plain && def->kind == STEP_GOAL && def->modifiers & RESTARTS_ON_SUCCESS &&
                def->goal->screen && def->goal->parameters.slot_count == 0;
    for (uint32_t i = 0; does && i < def->goal->candidate_count; i++) {
        does = is_one_bare_act(def->goal->candidates[i]);
    }
    return does;
}

/* It `is_alone` if nothing outside it can use the variables while it runs, or needs to know that
 * they have changed, as a persistent step does. */
static void mark_steps(const behavior_def *def, bool is_alone)
{
    if (!def) {
        return;
    }
    mark_test(def->context_condition, false);
    mark_test(def->success_condition, false);
    is_alone = is_alone && is_unconditional_sequence(def);
    for (uint32_t i = 0; i < def->step_count; i++) {
        step_def *at = (step_def *)&def->steps[i];
        at->is_plain = !def->atomic && is_plain_step(at);
        at->repeats_acts = repeats_acts(at);
        bool is_step_alone = is_alone && !at->timeout &&
                             !(at->modifiers & (RESTARTS_ON_SUCCESS | RESTARTS_ON_FAILURE));
        mark_test(at->success_test, is_step_alone && at->kind == STEP_WAIT);
        FOR_EACH_BRANCH (each, at) {
            is_step_alone = is_step_alone && !each->success_test;
            mark_steps(each->body, is_step_alone);
            mark_steps(last_else_of(each), is_step_alone);
        }
    }
}

/* A meta-behavior can change any step's modifiers, and must be told of all that a step does. */
void imp_mark_plain_parts(program *self)
{
    for (uint32_t i = 0; !self->reflects && i < self->entity_count; i++) {
        const entity_def *entity = &self->entities[i];
        for (uint32_t j = 0; j < entity->behavior_count; j++) {
            behavior_def *each = (behavior_def *)&entity->behaviors[j];
            each->is_plain = is_unconditional_sequence(each) && each->step_count > 0 &&
                             !each->atomic && !each->initializer && !each->on_exit &&
                             !lends_variables(each);
        }
        for (uint32_t j = 0; j < entity->behavior_count; j++) {
            mark_steps(&entity->behaviors[j], !lends_variables(&entity->behaviors[j]));
        }
        mark_steps(entity->root, false);
    }
}
