#include "program/screen.h"

#include "base/limits.h"

/* The longest precondition that is screened. It keeps a screen far below a run that costs steps. */
enum { LONGEST = 200 };

enum operands {
    UNFIT = 0,
    FIT = 1,
    A_IS_REGISTER = 2,
    B_IS_REGISTER = 4,
    C_IS_REGISTER = 8,
    JUMPS = 16
};

static unsigned operands_of(opcode op)
{
    switch (op) {
    case OP_RETURN:
        return FIT;
    case OP_JUMP:
        return FIT | JUMPS;
    case OP_INTEGER:
    case OP_CONSTANT:
    case OP_GET_GLOBAL:
    case OP_FIRST:
    case OP_NEXT:
        return FIT | A_IS_REGISTER;
    case OP_JUMP_ZERO:
    case OP_JUMP_NONZERO:
        return FIT | A_IS_REGISTER | JUMPS;
        COMPARISONS(CASE_OF_ROW)
        return FIT | A_IS_REGISTER | B_IS_REGISTER | JUMPS;
    case OP_MOVE:
    case OP_MATCH_FIELD:
    case OP_ADD_SMALL:
        UNARY_OPERATIONS(CASE_OF_ROW)
        return FIT | A_IS_REGISTER | B_IS_REGISTER;
        BINARY_OPERATIONS(CASE_OF_ROW)
        return FIT | A_IS_REGISTER | B_IS_REGISTER | C_IS_REGISTER;
    default:
        return UNFIT;
    }
}

static bool is_fit(const behavior_def *candidate)
{
    const routine *test = candidate->precondition;
    for (uint32_t i = 0; test && i < test->length; i++) {
        if (test->length > LONGEST || operands_of((opcode)test->code[i].op) == UNFIT) {
            return false;
        }
    }
    return true;
}

typedef struct builder {
    const impel_allocator *allocator;
    VEC(instruction) code;
    VEC(cell) constants;
    VEC(pattern) patterns; /* the WME of each is in a register, from `first_wme` on */
    uint16_t first_wme, passed;
    uint32_t register_count;
} builder;

static size_t emit(builder *self, opcode op, size_t a, size_t b, size_t c)
{
    instruction made = {(uint16_t)op, (uint16_t)a, (uint16_t)b, (uint16_t)c};
    (void)VEC_PUSH(self->allocator, &self->code, made);
    return self->code.count - 1;
}

/* The register that holds the pattern's one WME. */
static uint16_t wme_register(builder *self, pattern sought)
{
    size_t i = 0;
    while (i < self->patterns.count && (self->patterns.items[i].memory != sought.memory ||
                                        self->patterns.items[i].type != sought.type)) {
        i++;
    }
    if (i == self->patterns.count) {
        (void)VEC_PUSH(self->allocator, &self->patterns, sought);
    }
    return (uint16_t)(self->first_wme + i);
}

/* Whether anything but a MATCH_FIELD reads the register. */
static bool is_read_whole(const routine *test, uint32_t reg)
{
    for (uint32_t i = 0; i < test->length; i++) {
        instruction code = test->code[i];
        unsigned uses = operands_of((opcode)code.op);
        if ((uses & JUMPS && uses & A_IS_REGISTER && code.a == reg) ||
            (uses & B_IS_REGISTER && code.op != OP_MATCH_FIELD && code.b == reg) ||
            (uses & C_IS_REGISTER && code.c == reg)) {
            return true;
        }
    }
    return false;
}

/* The FIRST that loaded the WME which the MATCH_FIELD at `index` reads, or NULL. */
static const instruction *source_of(const routine *test, uint32_t index)
{
    for (uint32_t i = index; i-- > 0;) {
        if (test->code[i].op == OP_FIRST && test->code[i].a + 1 == test->code[index].b) {
            return &test->code[i];
        }
    }
    return NULL;
}

static uint16_t in_window(builder *self, uint32_t window, uint32_t reg)
{
    if (window + reg >= self->register_count) {
        self->register_count = window + reg + 1;
    }
    return (uint16_t)(window + reg);
}

/* Whether all from `index` on translates to nothing. */
static bool ends_in_failures(const routine *test, uint32_t index)
{
    while (index < test->length && (test->code[index].op == OP_NEXT ||
                                    (test->code[index].op == OP_RETURN && !test->code[index].a))) {
        index++;
    }
    return index == test->length;
}

/* Jumps keep their old targets for now, and a RETURN becomes one to the end of the old code. */
static void translate(builder *self, const routine *test, uint32_t index, uint32_t window,
                      unsigned bit)
{
    instruction code = test->code[index];
    unsigned uses = operands_of((opcode)code.op);
    if (code.op == OP_RETURN) {
        if (code.a) {
            emit(self, OP_ADD_SMALL, self->passed, self->passed, bit);
        }
        if (!ends_in_failures(test, index + 1)) {
            emit(self, OP_JUMP, 0, 0, test->length);
        }
    } else if (code.op == OP_FIRST && is_read_whole(test, code.a + 1U)) {
        emit(self, OP_MOVE, in_window(self, window, code.a + 1U),
             wme_register(self, test->patterns[code.b]), 0);
    } else if (code.op == OP_MATCH_FIELD && source_of(test, index)) {
        emit(self, OP_MATCH_FIELD, in_window(self, window, code.a),
             wme_register(self, test->patterns[source_of(test, index)->b]), code.c);
    } else if (code.op == OP_CONSTANT) {
        emit(self, OP_CONSTANT, in_window(self, window, code.a), self->constants.count, 0);
        (void)VEC_PUSH(self->allocator, &self->constants, test->constants[code.b]);
    } else if (code.op != OP_FIRST && code.op != OP_NEXT) {
        emit(self, (opcode)code.op, uses & A_IS_REGISTER ? in_window(self, window, code.a) : code.a,
             uses & B_IS_REGISTER ? in_window(self, window, code.b) : code.b,
             uses & C_IS_REGISTER ? in_window(self, window, code.c) : code.c);
    }
}

static void add_precondition(builder *self, const routine *test, uint32_t window, unsigned bit)
{
    size_t first = self->code.count;
    uint16_t moved[LONGEST + 1];
    for (uint32_t i = 0; i < test->length; i++) {
        moved[i] = (uint16_t)self->code.count;
        translate(self, test, i, window, bit);
    }
    moved[test->length] = (uint16_t)self->code.count;
    for (size_t i = first; i < self->code.count; i++) {
        if (operands_of((opcode)self->code.items[i].op) & JUMPS) {
            self->code.items[i].c = moved[self->code.items[i].c];
        }
    }
}

/* All jumps go forwards, so from the end each target is already final. */
static void shorten_jumps(builder *self)
{
    for (size_t i = self->code.count; i-- > 0;) {
        instruction *code = &self->code.items[i];
        if (operands_of((opcode)code->op) & JUMPS && self->code.items[code->c].op == OP_JUMP) {
            code->c = self->code.items[code->c].c;
        }
    }
}

static void add_prologue(builder *self, const goal_def *goal)
{
    for (uint32_t i = 0; i < goal->candidate_count; i++) {
        const routine *test = goal->candidates[i]->precondition;
        for (uint32_t at = 0; test && at < test->length; at++) {
            if (test->code[at].op == OP_FIRST) {
                wme_register(self, test->patterns[test->code[at].b]);
            }
        }
    }
    for (size_t i = 0; i < self->patterns.count; i++) {
        emit(self, OP_SOLE, self->first_wme + i, i, 0);
    }
    self->passed = (uint16_t)(self->first_wme + self->patterns.count);
    self->register_count = self->passed + 1U;
    emit(self, OP_INTEGER, self->passed, 0, 0);
}

static void add_candidate(builder *self, const goal_def *goal, uint32_t index, screen *made)
{
    const behavior_def *candidate = goal->candidates[index];
    if (index > 0 && candidate->specificity < goal->candidates[index - 1]->specificity) {
        emit(self, OP_JUMP_ZERO, self->passed, 0, self->code.count + 2);
        emit(self, OP_RETURN, true, 0, 0);
    }
    uint32_t window = self->register_count;
    made->windows[index] = (uint16_t)window;
    self->register_count += candidate->entry_slots;
    for (uint32_t i = 0; i < goal->parameters.slot_count; i++) {
        emit(self, OP_MOVE, window + i, i, 0);
    }
    if (candidate->precondition) {
        add_precondition(self, candidate->precondition, window, 1U << index);
    } else {
        emit(self, OP_ADD_SMALL, self->passed, self->passed, 1U << index);
    }
}

static void add_screen(program *owner, goal_def *goal)
{
    bool has_choice = goal->candidate_count > 1 ||
                      (goal->candidate_count == 1 && goal->candidates[0]->precondition);
    if (!has_choice || goal->candidate_count > MOST_SCREENED ||
        goal->parameters.slot_count > LONGEST) {
        return;
    }
    for (uint32_t i = 0; i < goal->candidate_count; i++) {
        if (!is_fit(goal->candidates[i])) {
            return;
        }
    }
    screen *made = ARENA_NEW(&owner->arena, screen);
    builder self = {.allocator = &owner->arena.allocator,
                    .first_wme = (uint16_t)goal->parameters.slot_count};
    add_prologue(&self, goal);
    for (uint32_t i = 0; i < goal->candidate_count; i++) {
        add_candidate(&self, goal, i, made);
    }
    emit(&self, OP_RETURN, true, 0, 0);
    if (self.register_count > LIMIT_REGISTERS) {
        return;
    }
    shorten_jumps(&self);
    made->passed = self.passed;
    made->routine = (routine){.code = self.code.items,
                              .constants = self.constants.items,
                              .patterns = self.patterns.items,
                              .length = (uint32_t)self.code.count};
    goal->screen = made;
    if (owner->register_count < self.register_count) {
        owner->register_count = self.register_count;
    }
}

void imp_add_screens(program *self)
{
    for (uint32_t i = 0; i < self->entity_count; i++) {
        for (uint32_t k = 0; k < self->entities[i].goal_count; k++) {
            add_screen(self, (goal_def *)self->entities[i].goals[k].goal);
        }
    }
}
