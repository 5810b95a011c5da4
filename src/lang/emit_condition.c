/* Conditions and searches, which give their answer by jumping. */
#include "lang/emit.h"

void imp_begin_clause(emitter *e, const term *mark)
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

static holding holding_of(emitter *e, const term *read, uint32_t part)
{
    holding found = {FROM_REGISTER,
                     imp_describe_slot(e->scratch, read->variable, read->slot + part).kind,
                     first_slot(read) + part};
    if (!is_in_register(e, read)) {
        found.source = read->variable->storage == ENTITY_VARIABLE ? FROM_GLOBAL : FROM_LOCAL;
    }
    return found;
}

/* See plan_search.h. */
static pattern describe_pattern(emitter *e, const term *match)
{
    pattern described = match->pattern;
    const term *value = described.is_indexed ? match->operands.items[0] : NULL;
    if (value && !is_constant(value)) {
        described.value = holding_of(e, value, 0);
    } else if (value) {
        described.code = value->string.bytes
                             ? imp_hash_bytes(value->string.bytes, value->string.length)
                             : imp_hash_number(value->value.bits);
    }
    VEC(holding) inputs = {0};
    for (size_t i = described.is_indexed; i < match->operands.count; i++) {
        const term *read = match->operands.items[i];
        for (uint32_t part = 0; part < read->type->width; part++) {
            APPEND(e->scratch, &inputs, holding_of(e, read, part));
        }
    }
    described.inputs = KEEP(&e->out.program->arena, &inputs);
    described.input_count = (uint32_t)inputs.count;
    return described;
}

static void open_pattern(emitter *e, const term *match, jump_list failures)
{
    open_match opened = {.match = match, .cursor = reserve(e, 2), .when_exhausted = failures};
    match->variable->slot = opened.cursor + 1;
    imp_put_jump(&e->out, match->where, OP_FIRST, opened.cursor, (uint32_t)e->out.patterns.count,
                 &opened.when_exhausted);
    APPEND(e->scratch, &e->out.patterns, describe_pattern(e, match));
    opened.first_instruction = next_index(&e->out);
    APPEND(e->scratch, &e->matches, opened);
}

/* Each pattern is a loop around all that follows it, and what fails goes to the NEXT of the
 * nearest. */
void imp_search(emitter *e, const term *self, jump_list *on_match)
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
            imp_branch(e, each, false, &failures);
        }
    }
    if (on_match) {
        jump(e, self, on_match);
    }
    while (e->matches.count > outer) {
        const open_match *last = &e->matches.items[--e->matches.count];
        imp_land(&e->out, &failures);
        imp_put(&e->out, last->match->where, OP_NEXT, last->cursor,
                last->match->pattern.is_remembered, last->first_instruction);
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
    uint32_t a = imp_locate_before(e, left, right);
    if (is_zero(right) && (op == OP_JUMP_EQUAL || op == OP_JUMP_EQUAL_STRING)) {
        imp_put_jump(&e->out, self->where, OP_JUMP_ZERO, a, 0, list);
    } else if (is_zero(right) && (op == OP_JUMP_UNEQUAL || op == OP_JUMP_UNEQUAL_STRING)) {
        imp_put_jump(&e->out, self->where, OP_JUMP_NONZERO, a, 0, list);
    } else {
        uint32_t b = imp_locate(e, right);
        imp_put_jump(&e->out, self->where, op, swapped ? b : a, swapped ? a : b, list);
    }
}

void imp_branch(emitter *e, const term *self, bool when, jump_list *list)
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
            imp_branch(e, self->operands.items[i], decisive, decisive == when ? list : &onward);
        }
        break;
    case TERM_SEARCH:
        imp_search(e, self, when ? list : &onward);
        if (!when) {
            jump(e, self, list);
        }
        break;
    case TERM_SEQUENCE:
        imp_branch(e, imp_begin_sequence(e, self), when, list);
        break;
    default:
        imp_put_jump(&e->out, self->where, when ? OP_JUMP_NONZERO : OP_JUMP_ZERO,
                     imp_locate(e, self), 0, list);
    }
    imp_land(&e->out, &onward);
    e->out.top = top;
}

void imp_compute_condition(emitter *e, const term *self, uint32_t target)
{
    jump_list otherwise = {0};
    jump_list done = {0};
    imp_branch(e, self, false, &otherwise);
    imp_put_wide(&e->out, self->where, OP_INTEGER, target, true);
    jump(e, self, &done);
    imp_land(&e->out, &otherwise);
    imp_put_wide(&e->out, self->where, OP_INTEGER, target, false);
    imp_land(&e->out, &done);
}
