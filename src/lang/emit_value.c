/* Terms that give values, and the way to the rest. */
#include "lang/emit.h"

/* A long concatenation is joined in parts, to spare registers. */
enum { MOST_JOINED = 256 };

static void move(emitter *e, const term *self, uint32_t target, uint32_t source)
{
    for (uint32_t i = 0; i < self->type->width && target != source; i++) {
        imp_put(&e->out, self->where, OP_MOVE, target + i, source + i, 0);
    }
}

uint32_t imp_push(emitter *e, const term *self)
{
    imp_compute(e, self, e->out.top);
    return reserve(e, self->type->width);
}

static uint32_t push_operands(emitter *e, const term *self)
{
    uint32_t first = e->out.top;
    for (size_t i = 0; i < self->operands.count; i++) {
        (void)imp_push(e, self->operands.items[i]);
    }
    return first;
}

uint32_t imp_locate(emitter *e, const term *self)
{
    return is_in_register(e, self) ? first_slot(self) : imp_push(e, self);
}

uint32_t imp_locate_before(emitter *e, const term *self, const term *next)
{
    return next && next->assigns ? imp_push(e, self) : imp_locate(e, self);
}

static uint32_t add_constant(emitter *e, cell value)
{
    APPEND(e->scratch, &e->out.constants, value);
    return (uint32_t)e->out.constants.count - 1;
}

static uint32_t link_of(emitter *e, const term *self)
{
    const void *linked = self->procedure;
    return add_constant(
        e, ref_cell((void *)(linked ? linked : imp_class_of(&e->out.program->arena, self->class))));
}

static void load_constant(emitter *e, const term *self, uint32_t target)
{
    if (self->string.bytes) {
        uint32_t index = imp_pool_index(&e->strings, self->string);
        imp_put_wide(&e->out, self->where, OP_STRING, target, index);
    } else if (self->value.i < INT32_MIN || self->value.i > INT32_MAX) {
        imp_put(&e->out, self->where, OP_CONSTANT, target, add_constant(e, self->value), 0);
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
    uint32_t wme = imp_locate(e, self->operands.items[0]);
    uint32_t width = self->type->width;
    uint32_t last = wme >= target && wme < target + width ? wme - target : width - 1;
    for (uint32_t i = 1; i <= width; i++) {
        uint32_t part = (last + i) % width;
        imp_put(&e->out, self->where, self->op, target + part, wme, self->slot + part);
    }
}

/* A struct goes by way of new registers, so as to replace neither the array nor the index. */
static void load_element(emitter *e, const term *self, uint32_t target)
{
    uint32_t array = imp_locate(e, self->operands.items[0]);
    uint32_t first = self->type->width > 1 ? reserve(e, self->type->width) : target;
    for (uint32_t i = 0; i < self->type->width; i++) {
        imp_put(&e->out, self->where, OP_GET_ELEMENT, first + i, array, self->slot + i);
    }
    move(e, self, target, first);
}

/* Stores a value in the fields of a WME from the slot of `place` on. Returns where it is. */
static uint32_t store_field(emitter *e, opcode op, const term *place, uint32_t wme,
                            const term *value)
{
    uint32_t source = imp_locate(e, value);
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
        imp_compute(e, value, first_slot(place));
        return first_slot(place);
    }
    if (place->kind == TERM_FIELD) {
        uint32_t wme = imp_locate_before(e, place->operands.items[0], value);
        return store_field(e, place->op == OP_GET_ELEMENT ? OP_SET_ELEMENT : OP_SET_FIELD, place,
                           wme, value);
    }
    uint32_t source = imp_locate(e, value);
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

static uint32_t construct_array(emitter *e, const term *self)
{
    uint32_t array = reserve(e, 2);
    imp_put_wide(&e->out, self->where, OP_INTEGER, array, (uint32_t)self->operands.count);
    imp_put(&e->out, self->where, OP_NEW_ARRAY, array, link_of(e, self), 1);
    for (uint32_t i = 0; i < self->operands.count; i++) {
        imp_put_wide(&e->out, self->where, OP_INTEGER, array + 1, i);
        (void)store_field(e, OP_SET_ELEMENT, self, array, self->operands.items[i]);
        e->out.top = array + 2;
    }
    return array;
}

static uint32_t instruct(emitter *e, const term *self)
{
    imp_need_registers(&e->out, e->out.top + self->type->width + 1);
    uint32_t first = push_operands(e, self);
    if (self->class || self->procedure) {
        imp_put(&e->out, self->where, self->op, first, link_of(e, self), self->index);
    } else {
        imp_put_wide(&e->out, self->where, self->op, first, self->index);
    }
    return first;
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
    imp_put(&e->out, self->where, self->op, target, left, right ? imp_locate(e, right) : 0);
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
    uint32_t left = imp_locate_before(e, self, right);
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
        (void)imp_push(e, self->operands.items[i]);
    }
    imp_put(&e->out, self->where, OP_CONCAT, target, first, e->out.top - first);
}

void imp_compute(emitter *e, const term *self, uint32_t target)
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
        (self->op == OP_GET_ELEMENT ? load_element : load_field)(e, self, target);
        break;
    case TERM_ASSIGN:
        move(e, self, target, assign(e, self));
        break;
    case TERM_STRUCT:
        move(e, self, target, push_operands(e, self));
        break;
    case TERM_ARRAY:
        move(e, self, target, construct_array(e, self));
        break;
    case TERM_NEW:
        move(e, self, target, construct(e, self));
        break;
    case TERM_OPERATION:
        compute_operations(e, self, target);
        break;
    case TERM_INSTRUCTION:
        move(e, self, target, instruct(e, self));
        break;
    case TERM_TEXT:
        imp_put(&e->out, self->where, OP_TO_STRING, target, imp_locate(e, self->operands.items[0]),
                self->operands.items[0]->type->kind);
        break;
    case TERM_CONCAT:
        concatenate(e, self, target);
        break;
    case TERM_COMPARE:
    case TERM_ALL:
    case TERM_ANY:
        imp_compute_condition(e, self, target);
        break;
    case TERM_SEARCH:
        imp_search(e, self, NULL);
        break;
    case TERM_CLAUSE:
        imp_begin_clause(e, self);
        break;
    case TERM_CLAUSE_END:
        e->out.clauses.items[e->out.clauses.count - 1].end = next_index(&e->out);
        break;
    case TERM_SEQUENCE:
        self = imp_begin_sequence(e, self);
        if (self) {
            imp_compute(e, self, target);
        }
        break;
    case TERM_CHOICE:
        imp_choose(e, self, target);
        break;
    case TERM_LOOP:
        imp_repeat(e, self);
        break;
    case TERM_SWITCH:
        imp_switch(e, self);
        break;
    case TERM_BREAK:
    case TERM_CONTINUE:
        jump(e, self, imp_exit_of(e, self));
        break;
    case TERM_RETURN:
        imp_put(&e->out, self->where, self->op,
                operand_of(self, 0) ? imp_locate(e, operand_of(self, 0)) : 0, 0, 0);
        break;
    case TERM_CASE:
    case TERM_INIT:
    case TERM_MATCH:
    case TERM_DECLARE:
        break; /* their parents emit them */
    }
    e->out.top = top;
}
