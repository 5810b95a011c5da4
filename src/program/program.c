#include "program/program.h"

#include <string.h>

program *imp_program_create(const impel_allocator *allocator)
{
    return imp_arena_create(allocator, sizeof(program), offsetof(program, arena));
}

void imp_program_destroy(program *self)
{
    if (self) {
        imp_arena_free(&self->arena);
    }
}

bool imp_in_conflict(const conflict_name *a, const conflict_name *b)
{
    if (!a || !b) {
        return false;
    }
    for (uint32_t i = 0, j = 0; i < a->count && j < b->count;) {
        uint32_t left = a->listings[i].declaration;
        uint32_t right = b->listings[j].declaration;
        if (left == right && (a != b || a->listings[i].repeated)) {
            return true;
        }
        i += left <= right;
        j += right <= left;
    }
    return false;
}

uint32_t imp_shape_find(const shape *self, const char *name)
{
    for (uint32_t slot = 0; slot < self->slot_count; slot++) {
        if (strcmp(self->slots[slot].name, name) == 0) {
            return slot;
        }
    }
    return NO_INDEX;
}

void imp_describe_types(text *out, const shape *parameters)
{
    for (uint32_t i = 0; i < parameters->member_count; i++) {
        imp_text_printf(out, "%s%s", i ? ", " : "", parameters->members[i].type.name);
    }
}

bool imp_is_pure(const instruction *code, uint32_t length)
{
    for (uint32_t i = 0; i < length; i++) {
        switch (code[i].op) {
        case OP_RETURN:
        case OP_MOVE:
        case OP_INTEGER:
        case OP_CONSTANT:
        case OP_STRING:
        case OP_GET_LOCAL:
        case OP_GET_GLOBAL:
        case OP_JUMP:
        case OP_JUMP_ZERO:
        case OP_JUMP_NONZERO:
        case OP_ADD_SMALL:
            COMPARISONS(CASE_OF_ROW)
            UNARY_OPERATIONS(CASE_OF_ROW)
            BINARY_OPERATIONS(CASE_OF_ROW)
            break;
        default:
            return false;
        }
    }
    return true;
}

int imp_compare_candidates(const behavior_def *a, const behavior_def *b)
{
    if (a->specificity != b->specificity) {
        return a->specificity > b->specificity ? -1 : 1;
    }
    return (a > b) - (a < b); /* their entity has them in source order */
}

uint32_t imp_candidate_index(const goal_def *self, const behavior_def *candidate)
{
    uint32_t low = 0;
    for (uint32_t high = self->candidate_count - 1; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (imp_compare_candidates(self->candidates[middle], candidate) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const char *imp_step_name(const step_def *self)
{
    switch (self->kind) {
    case STEP_GOAL:
        return self->goal->name;
    case STEP_SPAWN:
        return self->spawned->goal->name;
    case STEP_ACT:
        return self->act->name;
    default:
        return NULL;
    }
}

const shape *imp_step_parameters(const step_def *self)
{
    return self->kind == STEP_GOAL ? &self->goal->parameters : &self->act->parameters;
}

bool imp_has_goal_or_act(const entity_def *self, const char *name)
{
    for (uint32_t i = 0; i < self->goal_count; i++) {
        if (strcmp(self->goals[i].goal->name, name) == 0) {
            return true;
        }
    }
    for (uint32_t i = 0; i < self->joint_goal_count; i++) {
        if (strcmp(self->joint_goals[i].goal->name, name) == 0) {
            return true;
        }
    }
    for (uint32_t i = 0; i < self->act_count; i++) {
        if (strcmp(self->acts[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}
