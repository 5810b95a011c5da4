#include "plan/footprint.h"

#include "plan/charts.h"
#include "plan/checks.h"

/* Each level takes at least a sequence, so no deeper tree could fit. */
enum { DEEPEST = LARGEST_ROOM / sizeof(sequence), MOST_VISITS = 1000 };

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static size_t variables_grains(const shape *layout)
{
    return layout->slot_count ? grains_for(variables_size(layout->slot_count)) : 0;
}

/* With a watch for each pattern and variable. `code` may be NULL. */
static size_t check_grains(const routine *code)
{
    size_t grains = code ? grains_for(sizeof(check)) : 0;
    bool reads_variables = false;
    for (uint32_t i = 0; code && i < code->length; i++) {
        opcode op = (opcode)code->code[i].op;
        grains += op == OP_FIRST ? grains_for(sizeof(struct watch)) : 0;
        reads_variables = reads_variables || op == OP_GET_GLOBAL ||
                          (op == OP_GET_LOCAL && !code->has_sole_access);
    }
    return grains + (reads_variables ? grains_for(sizeof(struct watch)) : 0);
}

static size_t behavior_grains(const behavior_def *def, unsigned depth, unsigned *visits);

static size_t step_grains(const step_def *def, unsigned depth, unsigned *visits)
{
    size_t below = larger(behavior_grains(def->body, depth + 1, visits),
                          behavior_grains(def->otherwise, depth + 1, visits));
    for (uint32_t i = 0; def->kind == STEP_GOAL && i < def->goal->candidate_count; i++) {
        below = larger(below, behavior_grains(def->goal->candidates[i], depth + 1, visits));
    }
    return below + check_grains(def->success_test) + check_grains(def->timeout) +
           check_grains(def->kind == STEP_WAIT ? def->code : NULL);
}

static size_t behavior_grains(const behavior_def *def, unsigned depth, unsigned *visits)
{
    if (!def || depth > DEEPEST || ++*visits > MOST_VISITS) {
        return 0;
    }
    size_t own = variables_grains(&def->variables) + check_grains(def->context_condition) +
                 check_grains(def->success_condition);
    if (def->kind == STATECHART) {
        return own + grains_for(sizeof(chart_behavior)) + grains_for(sizeof(check));
    }
    size_t below = 0;
    for (uint32_t i = 0; i < def->step_count && ++*visits <= MOST_VISITS; i++) {
        size_t each = step_grains(&def->steps[i], depth, visits);
        below = def->kind == SEQUENTIAL ? larger(below, each)
                                        : below + grains_for(sizeof(strand)) + each;
    }
    return own + grains_for(def->kind == SEQUENTIAL ? sizeof(sequence) : sizeof(bundle)) + below;
}

size_t imp_room_size_for(const entity_def *def)
{
    unsigned visits = 0;
    size_t grains = variables_grains(&def->variables) + behavior_grains(def->root, 0, &visits);
    return grains < LARGEST_ROOM / ROOM_GRAIN ? grains * ROOM_GRAIN : LARGEST_ROOM;
}
