/* What is legal but surely wrong. Where that cannot be told, there is no warning. */
#include "lang/checker.h"

#include "program/chart.h"

#include <inttypes.h>

void imp_note_in_own_memory(const data_type *type)
{
    for (; type && type->record; type = type->parent) {
        type->record->reaches_own_memory = true;
    }
}

void imp_warn_of_patterns(checker *c)
{
    for (size_t i = 0; i < c->own_memory_patterns.count; i++) {
        own_pattern each = c->own_memory_patterns.items[i];
        const char *memory = each.matched->sensed_in;
        if (memory && !each.matched->reaches_own_memory) {
            imp_warning(
                c->log, each.where,
                "this looks in the agent's own memory, but %s is only sensed into %s; write "
                "{ %s (%s ...) }",
                each.matched->type.name, memory, memory, each.matched->type.name);
        }
    }
}

static bool has(const step_def *step, unsigned modifiers)
{
    return (step->modifiers & modifiers) != 0;
}

static bool is_bare_wait(const step_def *step)
{
    return step->kind == STEP_WAIT && !step->code && !step->success_test && !step->timeout;
}

/* Whether its parent can hear that it failed. Faults are left out. */
static bool can_fail(const step_def *step)
{
    bool never_fails = step->kind == STEP_MENTAL || step->kind == STEP_WAIT ||
                       step->kind == STEP_SUCCEED || step->kind == STEP_SPAWN;
    return !has(step, EFFECT_ONLY | IGNORES_FAILURE | RESTARTS_ON_FAILURE) &&
           (!never_fails || step->timeout);
}

/* Whether it can count as a success of its parent. */
static bool can_count(const behavior_def *parent, const step_def *step)
{
    bool can_succeed = step->kind != STEP_FAIL && !is_bare_wait(step);
    return (can_succeed && !has(step, EFFECT_ONLY | RESTARTS_ON_SUCCESS)) ||
           (parent->kind == COLLECTION && can_fail(step));
}

void imp_warn_of_needed(checker *c, const behavior_def *behavior, location where)
{
    uint32_t most = 0;
    for (uint32_t i = 0; i < behavior->step_count; i++) {
        most += can_count(behavior, &behavior->steps[i]);
    }
    if (most < behavior->needed) {
        imp_warning(c->log, where,
                    "'number_needed_for_success' cannot be reached: only %" PRIu32
                    " of the steps can count toward it",
                    most);
    }
}

/* How a behavior or a goal can come to be in the tree. */
typedef enum reach { UNREACHED, REACHED, REACHED_UNDER_AN_END } reach;

typedef struct survey {
    checker *c;
    table reaches; /* by address, and never listed */
    VEC(const behavior_def *) waiting, found;
    VEC(const chart_def *) charts; /* yet to be followed */
} survey;

static reach *reach_of(survey *self, const void *definition)
{
    uint64_t hash = imp_hash_number((uintptr_t)definition);
    reach *known = imp_table_find(&self->reaches, hash, NULL, NULL);
    if (!known) {
        known = ARENA_NEW(self->c->scratch, reach);
        (void)imp_table_add(&self->reaches, &self->c->scratch->allocator, hash, known);
    }
    return known;
}

static void reach_chart(survey *self, const chart_def *chart)
{
    if (chart && *reach_of(self, chart) == UNREACHED) {
        *reach_of(self, chart) = REACHED_UNDER_AN_END;
        APPEND(self->c->scratch, &self->charts, chart);
    }
}

static void reach_behavior(survey *self, const behavior_def *behavior, reach how)
{
    if (!behavior) {
        return;
    }
    if (behavior->context_condition || behavior->success_condition) {
        how = REACHED_UNDER_AN_END;
    }
    reach *known = reach_of(self, behavior);
    if (*known == UNREACHED) {
        APPEND(self->c->scratch, &self->found, behavior);
        reach_chart(self, behavior->chart);
    }
    if (*known < how) {
        *known = how;
        APPEND(self->c->scratch, &self->waiting, behavior);
    }
}

static void reach_goal(survey *self, const goal_def *goal, reach how)
{
    reach *known = reach_of(self, goal);
    if (*known < how) {
        *known = how;
        for (uint32_t i = 0; i < goal->candidate_count; i++) {
            reach_behavior(self, goal->candidates[i], how);
        }
    }
}

/* What the steps of a parallel or a collection can do to end it. */
typedef struct endings {
    uint32_t successes, failures;
    bool has_effects;
} endings;

static endings endings_of(const behavior_def *behavior)
{
    endings all = {0};
    for (uint32_t i = 0; i < behavior->step_count; i++) {
        const step_def *step = &behavior->steps[i];
        all.successes += can_count(behavior, step);
        all.failures += behavior->kind == PARALLEL && can_fail(step);
        all.has_effects |= has(step, EFFECT_ONLY);
    }
    return all;
}

static bool can_end_without(const behavior_def *behavior, endings all, const step_def *step)
{
    if (behavior->kind == SEQUENTIAL) {
        return false;
    }
    uint32_t successes = all.successes - can_count(behavior, step);
    return all.failures > (uint32_t)can_fail(step) ||
           (behavior->needed > 0 && successes >= behavior->needed);
}

static void follow_steps(survey *self, const behavior_def *behavior)
{
    endings all = endings_of(behavior);
    for (uint32_t i = 0; i < behavior->step_count; i++) {
        const step_def *step = &behavior->steps[i];
        bool can_end = *reach_of(self, behavior) == REACHED_UNDER_AN_END ||
                       can_end_without(behavior, all, step);
        if (step->spawned) {
            step = step->spawned;
            can_end = has(step, EFFECT_ONLY);
        }
        reach how = can_end || step->success_test || step->timeout ? REACHED_UNDER_AN_END : REACHED;
        if (step->goal) {
            reach_goal(self, step->goal, how);
        }
        reach_behavior(self, step->body, how);
        reach_behavior(self, step->otherwise, how);
    }
}

/* Leaving a state ends its steps. */
static void reach_state_body(survey *self, const step_def *block)
{
    reach_behavior(self, block ? block->body : NULL, REACHED_UNDER_AN_END);
}

static void follow_states(survey *self, const chart_def *chart)
{
    for (uint32_t i = 0; i < chart->state_count; i++) {
        const state_spec *spec = chart->states[i].spec;
        reach_state_body(self, spec->body);
        for (uint32_t j = 0; j < spec->invoke_count; j++) {
            const invoke_spec *invoked = &spec->invokes[j];
            reach_state_body(self, invoked->body);
            for (uint32_t k = 0; k < invoked->chart_count; k++) {
                reach_chart(self, invoked->charts[k].chart);
            }
        }
    }
}

/* A `wait` beside effect_only steps is there to keep them going. */
static void warn_of_waits(checker *c, const behavior_def *behavior)
{
    endings all = endings_of(behavior);
    for (uint32_t i = 0; i < behavior->step_count; i++) {
        const step_def *step = &behavior->steps[i];
        bool keeps_others_going = all.has_effects && !has(step, EFFECT_ONLY);
        if (is_bare_wait(step) && !keeps_others_going && !can_end_without(behavior, all, step)) {
            imp_warning(c->log, step->where,
                        "nothing can end this 'wait'; give it a duration or a 'success_test'");
        }
    }
}

void imp_warn_of_reach(checker *c, const entity_def *entity, const behavior_def *behaviors,
                       size_t behavior_count)
{
    survey self = {.c = c};
    reach_behavior(&self, entity->root, REACHED);
    for (uint32_t i = 0; i < entity->goal_count; i++) {
        const goal_def *goal = entity->goals[i].goal;
        const family *named = imp_names_find(&c->entity->goals.families, goal->name);
        if (named->is_registered) {
            reach_goal(&self, goal, REACHED_UNDER_AN_END); /* the game can cancel it */
        }
    }
    for (uint32_t i = 0; i < entity->joint_goal_count; i++) {
        reach_goal(&self, entity->joint_goals[i].goal, REACHED_UNDER_AN_END); /* by a teammate */
    }
    while (self.waiting.count > 0 || self.charts.count > 0) {
        if (self.waiting.count > 0) {
            follow_steps(&self, self.waiting.items[--self.waiting.count]);
        } else {
            follow_states(&self, self.charts.items[--self.charts.count]);
        }
    }
    for (size_t i = 0; i < self.found.count; i++) {
        const behavior_def *each = self.found.items[i];
        bool stands_by = each == entity->root && entity->joint_goal_count > 0;
        if (*reach_of(&self, each) == REACHED && !stands_by && !c->program->reflects) {
            warn_of_waits(c, each);
        }
    }
    for (size_t i = 0; i < behavior_count; i++) {
        if (*reach_of(&self, &behaviors[i]) == UNREACHED) {
            imp_warning(
                c->log, behaviors[i].where,
                "behavior '%s' is never used; if the game starts it, write 'register goal %s;'",
                behaviors[i].name, behaviors[i].name);
        }
    }
}
