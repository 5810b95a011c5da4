/* Statements, and whole routines. */
#include "lang/emit.h"

const term *imp_begin_sequence(emitter *e, const term *self)
{
    size_t count = self->operands.count - (self->type->tag != TYPE_VOID);
    for (size_t i = 0; i < count; i++) {
        const term *each = self->operands.items[i];
        if (each->kind != TERM_DECLARE) {
            perform(e, each);
        } else if (each->operands.count > 0) {
            each->variable->slot = imp_push(e, each->operands.items[0]);
        } else {
            each->variable->slot = reserve(e, each->variable->type->width);
        }
    }
    return operand_of(self, count);
}

jump_list *imp_exit_of(const emitter *e, const term *self)
{
    if (self->kind == TERM_BREAK) {
        return e->breaks;
    }
    return self->kind == TERM_CONTINUE ? e->continues : NULL;
}

void imp_choose(emitter *e, const term *self, uint32_t target)
{
    jump_list done = {0};
    size_t i = 0;
    for (; i + 1 < self->operands.count; i += 2) {
        const term *condition = self->operands.items[i];
        const term *chosen = self->operands.items[i + 1];
        if (imp_exit_of(e, chosen)) {
            imp_branch(e, condition, true, imp_exit_of(e, chosen));
            continue;
        }
        jump_list next = {0};
        imp_branch(e, condition, false, &next);
        imp_compute(e, chosen, target);
        if (i + 2 < self->operands.count) {
            jump(e, self, &done);
        }
        imp_land(&e->out, &next);
    }
    if (i < self->operands.count) {
        imp_compute(e, self->operands.items[i], target);
    }
    imp_land(&e->out, &done);
}

void imp_repeat(emitter *e, const term *self)
{
    jump_list breaks = {0};
    jump_list continues = {0};
    jump_list *outer_breaks = e->breaks;
    jump_list *outer_continues = e->continues;
    e->breaks = &breaks;
    e->continues = &continues;
    uint32_t start = next_index(&e->out);
    perform(e, self->operands.items[0]);
    imp_land(&e->out, &continues);
    perform(e, self->operands.items[1]);
    imp_put(&e->out, self->where, OP_LOOP, 0, 0, start);
    imp_land(&e->out, &breaks);
    e->breaks = outer_breaks;
    e->continues = outer_continues;
}

void imp_switch(emitter *e, const term *self)
{
    jump_list breaks = {0};
    jump_list *outer_breaks = e->breaks;
    jump_list *entries = ARENA_ARRAY(e->scratch, jump_list, self->operands.count);
    jump_list *otherwise = e->breaks = &breaks;
    for (size_t i = 0; i < self->operands.count; i++) {
        const term *each = self->operands.items[i];
        if (each->kind == TERM_CASE && each->operands.count > 0) {
            imp_branch(e, each->operands.items[0], true, &entries[i]);
        } else if (each->kind == TERM_CASE) {
            otherwise = &entries[i];
        }
    }
    jump(e, self, otherwise);
    for (size_t i = 0; i < self->operands.count; i++) {
        imp_land(&e->out, &entries[i]);
        perform(e, self->operands.items[i]);
    }
    imp_land(&e->out, &breaks);
    e->breaks = outer_breaks;
}

static bool begin(emitter *e, const term *body, uint32_t registers_in_use)
{
    imp_begin_routine(&e->out, body->where, registers_in_use);
    return e->out.log->errors.count == e->out.limit_errors && !imp_enough_errors(e->out.log);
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
        imp_branch(e, test, true, &holds);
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
