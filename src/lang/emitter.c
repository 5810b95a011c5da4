/* Registers are a stack. A term is computed into a target that it writes only after its last read,
 * so the target may be a variable that the term uses, or the first free register. */
#include "lang/emitter.h"

/* A long concatenation is joined in parts, to spare registers. */
enum { MOST_JOINED = 256 };

static void compute(emitter *e, const term *self, uint32_t target);
static void perform(emitter *e, const term *self);
static void branch(emitter *e, const term *self, bool when, jump_list *list);

static uint32_t reserve(emitter *e, uint32_t count)
{
    e->out.top += count;
    imp_need_registers(&e->out, e->out.top);
    return e->out.top - count;
}

static void move(emitter *e, const term *self, uint32_t target, uint32_t source)
{
    for (uint32_t i = 0; i < self->type->width && target != source; i++) {
        imp_put(&e->out, self->where, OP_MOVE, target + i, source + i, 0);
    }
}

static void jump(emitter *e, const term *self, jump_list *list)
{
    imp_put_jump(&e->out, self->where, OP_JUMP, 0, 0, list);
}

static bool is_in_register(const emitter *e, const term *self)
{
    return self->kind == TERM_VARIABLE &&
           (self->variable->storage == LOCAL_VARIABLE ||
            (self->variable->storage == BEHAVIOR_VARIABLE && e->in_precondition));
}

static uint32_t first_slot(const term *place)
{
    return place->variable->slot + place->slot;
}

/* Computes a value into new registers. */
static uint32_t push(emitter *e, const term *self)
{
    compute(e, self, e->out.top);
    return reserve(e, self->type->width);
}

static uint32_t push_operands(emitter *e, const term *self)
{
    uint32_t first = e->out.top;
    for (size_t i = 0; i < self->operands.count; i++) {
        (void)push(e, self->operands.items[i]);
    }
    return first;
}

/* Where a value is: in a variable's own registers, or else in new ones. */
static uint32_t locate(emitter *e, const term *self)
{
    return is_in_register(e, self) ? first_slot(self) : push(e, self);
}

/* The same, for a value that must last while `next` is computed, as the first `i` of `i + i++`. */
static uint32_t locate_before(emitter *e, const term *self, const term *next)
{
    return next && next->assigns ? push(e, self) : locate(e, self);
}

static void load_constant(emitter *e, const term *self, uint32_t target)
{
    if (self->string.bytes) {
        uint32_t index = imp_pool_index(&e->strings, self->string);
        imp_put_wide(&e->out, self->where, OP_STRING, target, index);
    } else if (self->value.i < INT32_MIN || self->value.i > INT32_MAX) {
        imp_put(&e->out, self->where, OP_CONSTANT, target, (uint32_t)e->out.constants.count, 0);
        APPEND(e->scratch, &e->out.constants, self->value);
    } else {
        for (uint32_t i = 0; i < self->type->width; i++) {
            imp_put_wide(&e->out, self->where, OP_INTEGER, target + i, (uint32_t)self->value.bits);
        }
    }
}

/* Loads or stores a variable of the behavior or of the entity. */
static void transfer(emitter *e, const term *place, uint32_t first, opcode local, opcode global)
{
    opcode op = place->variable->storage == ENTITY_VARIABLE ? global : local;
    for (uint32_t i = 0; i < place->type->width; i++) {
        imp_put(&e->out, place->where, op, first + i, first_slot(place) + i, 0);
    }
}

/* The last slot to be loaded is the one that may replace the WME itself. */
static void load_field(emitter *e, const term *self, uint32_t target)
{
    uint32_t wme = locate(e, self->operands.items[0]);
    uint32_t width = self->type->width;
    uint32_t last = wme >= target && wme < target + width ? wme - target : width - 1;
    for (uint32_t i = 1; i <= width; i++) {
        uint32_t part = (last + i) % width;
        imp_put(&e->out, self->where, self->op, target + part, wme, self->slot + part);
    }
}

/* Stores a value in the fields of a WME from the slot of `place` on. Returns where it is. */
static uint32_t store_field(emitter *e, opcode op, const term *place, uint32_t wme,
                            const term *value)
{
    uint32_t source = locate(e, value);
    for (uint32_t i = 0; i < value->type->width; i++) {
        imp_put(&e->out, place->where, op, source + i, wme, place->slot + i);
    }
    return source;
}

/* Returns where the value is. */
static uint32_t assign(emitter *e, const term *self)
{
    const term *place = self->operands.items[0];
    const term *value = self->operands.items[1];
    if (is_in_register(e, place)) {
        compute(e, value, first_slot(place));
        return first_slot(place);
    }
    if (place->kind == TERM_FIELD) {
        uint32_t wme = locate_before(e, place->operands.items[0], value);
        return store_field(e, OP_SET_FIELD, place, wme, value);
    }
    uint32_t source = locate(e, value);
    transfer(e, place, source, OP_SET_LOCAL, OP_SET_GLOBAL);
    return source;
}

static uint32_t construct(emitter *e, const term *self)
{
    uint32_t wme = reserve(e, 1);
    imp_put_wide(&e->out, self->where, OP_NEW, wme, self->index);
    for (size_t i = 0; i < self->operands.count; i++) {
        const term *init = self->operands.items[i];
        (void)store_field(e, OP_INIT_FIELD, init, wme, init->operands.items[0]);
        e->out.top = wme + 1;
    }
    return wme;
}

static void operate(emitter *e, const term *self, uint32_t target, uint32_t left)
{
    const term *right = operand_of(self, 1);
    if (right && is_constant(right) && (self->op == OP_ADD_INT || self->op == OP_SUBTRACT_INT)) {
        int64_t addend = self->op == OP_ADD_INT ? right->value.i : -right->value.i;
        if (addend >= INT16_MIN && addend <= INT16_MAX) {
            imp_put(&e->out, self->where, OP_ADD_SMALL, target, left, (uint16_t)addend);
            return;
        }
    }
    imp_put(&e->out, self->where, self->op, target, left, right ? locate(e, right) : 0);
}

/* `a + b + c + ...` is as deep as it is long, so its left side is followed with a loop. */
static void compute_operations(emitter *e, const term *self, uint32_t target)
{
    size_t outer = e->operations.count;
    const term *right = NULL;
    for (; self->kind == TERM_OPERATION; self = self->operands.items[0]) {
        APPEND(e->scratch, &e->operations, self);
        right = operand_of(self, 1);
    }
    uint32_t partial = e->out.top;
    uint32_t left = locate_before(e, self, right);
    while (e->operations.count > outer + 1) {
        operate(e, e->operations.items[--e->operations.count], partial, left);
        e->out.top = partial;
        left = reserve(e, 1);
    }
    operate(e, e->operations.items[--e->operations.count], target, left);
}

static void concatenate(emitter *e, const term *self, uint32_t target)
{
    uint32_t first = e->out.top;
    for (size_t i = 0; i < self->operands.count; i++) {
        if (e->out.top - first == MOST_JOINED) {
            imp_put(&e->out, self->where, OP_CONCAT, first, first, MOST_JOINED);
            e->out.top = first + 1;
        }
        (void)push(e, self->operands.items[i]);
    }
    imp_put(&e->out, self->where, OP_CONCAT, target, first, e->out.top - first);
}

/* Performs a sequence up to its value, and returns that; NULL if it is void. */
static const term *begin_sequence(emitter *e, const term *self)
{
    size_t count = self->operands.count - (self->type->tag != TYPE_VOID);
    for (size_t i = 0; i < count; i++) {
        const term *each = self->operands.items[i];
        if (each->kind != TERM_DECLARE) {
            perform(e, each);
        } else if (each->operands.count > 0) {
            each->variable->slot = push(e, each->operands.items[0]);
        } else {
            each->variable->slot = reserve(e, each->variable->type->width);
        }
    }
    return operand_of(self, count);
}

/* Where a `break` or a `continue` goes; NULL for any other term. */
static jump_list *exit_of(const emitter *e, const term *self)
{
    if (self->kind == TERM_BREAK) {
        return &e->loop->breaks;
    }
    return self->kind == TERM_CONTINUE ? &e->loop->continues : NULL;
}

static void choose(emitter *e, const term *self, uint32_t target)
{
    jump_list done = {0};
    size_t i = 0;
    for (; i + 1 < self->operands.count; i += 2) {
        const term *condition = self->operands.items[i];
        const term *chosen = self->operands.items[i + 1];
        if (exit_of(e, chosen)) {
            branch(e, condition, true, exit_of(e, chosen));
            continue;
        }
        jump_list next = {0};
        branch(e, condition, false, &next);
        compute(e, chosen, target);
        if (i + 2 < self->operands.count) {
            jump(e, self, &done);
        }
        imp_land(&e->out, &next);
    }
    if (i < self->operands.count) {
        compute(e, self->operands.items[i], target);
    }
    imp_land(&e->out, &done);
}

static void repeat(emitter *e, const term *self)
{
    loop_exits exits = {{0}, {0}};
    loop_exits *outer = e->loop;
    e->loop = &exits;
    uint32_t start = next_index(&e->out);
    perform(e, self->operands.items[0]);
    imp_land(&e->out, &exits.continues);
    perform(e, self->operands.items[1]);
    imp_put(&e->out, self->where, OP_LOOP, 0, 0, start);
    imp_land(&e->out, &exits.breaks);
    e->loop = outer;
}

static void begin_clause(emitter *e, const term *mark)
{
    arena *memory = &e->out.program->arena;
    VEC(struct clause_input) inputs = {0};
    for (size_t i = 0; i < mark->operands.count; i++) {
        const term *read = mark->operands.items[i];
        for (uint32_t j = 0; is_in_register(e, read) && j < read->type->width; j++) {
            slot_def slot = imp_describe_slot(memory, read->variable, j);
            APPEND(e->scratch, &inputs,
                   (struct clause_input){slot.name, slot.kind, first_slot(read) + j});
        }
    }
    clause begun = {.where = mark->where,
                    .text = imp_arena_string(memory, mark->string.bytes),
                    .first = next_index(&e->out),
                    .inputs = KEEP(memory, &inputs),
                    .input_count = (uint32_t)inputs.count};
    APPEND(e->scratch, &e->out.clauses, begun);
}

static void open_pattern(emitter *e, const term *match, jump_list failures)
{
    open_match opened = {.match = match, .cursor = reserve(e, 2), .when_exhausted = failures};
    match->variable->slot = opened.cursor + 1;
    imp_put_jump(&e->out, match->where, OP_FIRST, opened.cursor, (uint32_t)e->out.patterns.count,
                 &opened.when_exhausted);
    APPEND(e->scratch, &e->out.patterns, match->pattern);
    opened.first_instruction = next_index(&e->out);
    APPEND(e->scratch, &e->matches, opened);
}

/* Each pattern is a loop around all that follows it, and what fails goes to the NEXT of the
 * nearest. A match jumps to `on_match`, if there is one; control goes on when none is left. */
static void search(emitter *e, const term *self, jump_list *on_match)
{
    size_t outer = e->matches.count;
    jump_list failures = {0};
    for (size_t i = 0; i < self->operands.count; i++) {
        const term *each = self->operands.items[i];
        if (each->kind == TERM_MATCH) {
            open_pattern(e, each, failures);
            failures = (jump_list){0};
        } else if (each->type->tag == TYPE_VOID) {
            perform(e, each);
        } else {
            branch(e, each, false, &failures);
        }
    }
    if (on_match) {
        jump(e, self, on_match);
    }
    while (e->matches.count > outer) {
        const open_match *last = &e->matches.items[--e->matches.count];
        imp_land(&e->out, &failures);
        imp_put(&e->out, last->match->where, OP_NEXT, last->cursor, 0, last->first_instruction);
        failures = last->when_exhausted;
    }
    imp_land(&e->out, &failures);
}

static bool is_zero(const term *self)
{
    return is_constant(self) && !self->string.bytes && self->value.bits == 0 &&
           !is_real(self->type);
}

static opcode opposite_jump(opcode op, bool *swapped)
{
    static const opcode pairs[][2] = {
        {OP_JUMP_EQUAL, OP_JUMP_UNEQUAL},
        {OP_JUMP_EQUAL_STRING, OP_JUMP_UNEQUAL_STRING},
        {OP_JUMP_EQUAL_REAL, OP_JUMP_UNEQUAL_REAL},
        {OP_JUMP_LESS_REAL, OP_JUMP_NOT_LESS_REAL},
        {OP_JUMP_AT_MOST_REAL, OP_JUMP_NOT_AT_MOST_REAL},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (op == pairs[i][0] || op == pairs[i][1]) {
            return pairs[i][op == pairs[i][0]];
        }
    }
    *swapped = !*swapped;
    return op == OP_JUMP_LESS ? OP_JUMP_AT_MOST : OP_JUMP_LESS;
}

static void compare(emitter *e, const term *self, bool when, jump_list *list)
{
    const term *left = self->operands.items[0];
    const term *right = self->operands.items[1];
    bool swapped = self->swapped;
    opcode op = when ? self->op : opposite_jump(self->op, &swapped);
    uint32_t a = locate_before(e, left, right);
    if (is_zero(right) && (op == OP_JUMP_EQUAL || op == OP_JUMP_EQUAL_STRING)) {
        imp_put_jump(&e->out, self->where, OP_JUMP_ZERO, a, 0, list);
    } else if (is_zero(right) && (op == OP_JUMP_UNEQUAL || op == OP_JUMP_UNEQUAL_STRING)) {
        imp_put_jump(&e->out, self->where, OP_JUMP_NONZERO, a, 0, list);
    } else {
        uint32_t b = locate(e, right);
        imp_put_jump(&e->out, self->where, op, swapped ? b : a, swapped ? a : b, list);
    }
}

/* Jumps if the condition has the value `when`, and otherwise goes on. */
static void branch(emitter *e, const term *self, bool when, jump_list *list)
{
    for (; self->kind == TERM_OPERATION && self->op == OP_NOT; self = self->operands.items[0]) {
        when = !when;
    }
    uint32_t top = e->out.top;
    jump_list onward = {0};
    switch (self->kind) {
    case TERM_CONSTANT:
        if (self->value.i == when) {
            jump(e, self, list);
        }
        break;
    case TERM_COMPARE:
        compare(e, self, when, list);
        break;
    case TERM_ALL:
    case TERM_ANY:
        for (size_t i = 0; i < self->operands.count; i++) {
            bool decisive = i + 1 < self->operands.count ? self->kind == TERM_ANY : when;
            branch(e, self->operands.items[i], decisive, decisive == when ? list : &onward);
        }
        break;
    case TERM_SEARCH:
        search(e, self, when ? list : &onward);
        if (!when) {
            jump(e, self, list);
        }
        break;
    case TERM_SEQUENCE:
        branch(e, begin_sequence(e, self), when, list);
        break;
    default:
        imp_put_jump(&e->out, self->where, when ? OP_JUMP_NONZERO : OP_JUMP_ZERO, locate(e, self),
                     0, list);
    }
    imp_land(&e->out, &onward);
    e->out.top = top;
}

static void compute_condition(emitter *e, const term *self, uint32_t target)
{
    jump_list otherwise = {0};
    jump_list done = {0};
    branch(e, self, false, &otherwise);
    imp_put_wide(&e->out, self->where, OP_INTEGER, target, true);
    jump(e, self, &done);
    imp_land(&e->out, &otherwise);
    imp_put_wide(&e->out, self->where, OP_INTEGER, target, false);
    imp_land(&e->out, &done);
}

static void compute(emitter *e, const term *self, uint32_t target)
{
    uint32_t top = e->out.top;
    imp_need_registers(&e->out, target + self->type->width);
    if (e->out.past_limit) {
        return;
    }
    switch (self->kind) {
    case TERM_CONSTANT:
        load_constant(e, self, target);
        break;
    case TERM_VARIABLE:
        if (is_in_register(e, self)) {
            move(e, self, target, first_slot(self));
        } else {
            transfer(e, self, target, OP_GET_LOCAL, OP_GET_GLOBAL);
        }
        break;
    case TERM_FIELD:
        load_field(e, self, target);
        break;
    case TERM_ASSIGN:
        move(e, self, target, assign(e, self));
        break;
    case TERM_STRUCT:
        move(e, self, target, push_operands(e, self));
        break;
    case TERM_NEW:
        move(e, self, target, construct(e, self));
        break;
    case TERM_OPERATION:
        compute_operations(e, self, target);
        break;
    case TERM_INSTRUCTION:
        imp_need_registers(&e->out, top + 1);
        imp_put_wide(&e->out, self->where, self->op, push_operands(e, self), self->index);
        move(e, self, target, top);
        break;
    case TERM_TEXT:
        imp_put(&e->out, self->where, OP_TO_STRING, target, locate(e, self->operands.items[0]),
                self->operands.items[0]->type->kind);
        break;
    case TERM_CONCAT:
        concatenate(e, self, target);
        break;
    case TERM_COMPARE:
    case TERM_ALL:
    case TERM_ANY:
        compute_condition(e, self, target);
        break;
    case TERM_SEARCH:
        search(e, self, NULL);
        break;
    case TERM_CLAUSE:
        begin_clause(e, self);
        break;
    case TERM_CLAUSE_END:
        e->out.clauses.items[e->out.clauses.count - 1].end = next_index(&e->out);
        break;
    case TERM_SEQUENCE:
        self = begin_sequence(e, self);
        if (self) {
            compute(e, self, target);
        }
        break;
    case TERM_CHOICE:
        choose(e, self, target);
        break;
    case TERM_LOOP:
        repeat(e, self);
        break;
    case TERM_BREAK:
    case TERM_CONTINUE:
        jump(e, self, exit_of(e, self));
        break;
    case TERM_RETURN:
        imp_put(&e->out, self->where, OP_RETURN, 0, 0, 0);
        break;
    case TERM_INIT:
    case TERM_MATCH:
    case TERM_DECLARE:
        break; /* their parents emit them */
    }
    e->out.top = top;
}

/* Runs a term for its effects. */
static void perform(emitter *e, const term *self)
{
    compute(e, self, e->out.top);
}

static bool begin(emitter *e, const term *body, uint32_t registers_in_use)
{
    imp_begin_routine(&e->out, body->where, registers_in_use);
    return e->out.log->errors.count == 0;
}

const routine *imp_emit_statements(emitter *e, const term *body)
{
    if (begin(e, body, 0)) {
        perform(e, body);
    }
    return imp_end_routine(&e->out, false);
}

static const routine *emit_test(emitter *e, const term *test, uint32_t registers_in_use)
{
    if (begin(e, test, registers_in_use)) {
        jump_list holds = {0};
        branch(e, test, true, &holds);
        imp_put(&e->out, test->where, OP_RETURN, false, 0, 0);
        imp_land(&e->out, &holds);
    }
    return imp_end_routine(&e->out, true);
}

const routine *imp_emit_test(emitter *e, const term *test)
{
    return emit_test(e, test, 0);
}

const routine *imp_emit_precondition(emitter *e, const term *test, uint32_t entry_slots)
{
    e->in_precondition = true;
    const routine *precondition = emit_test(e, test, entry_slots);
    e->in_precondition = false;
    return precondition;
}
