#include "lang/assembler.h"

#include "base/limits.h"

void imp_begin_routine(assembler *self, location where, uint32_t registers_in_use)
{
    self->code.count = self->locations.count = 0;
    self->constants.count = self->patterns.count = self->clauses.count = 0;
    self->where = where;
    self->top = registers_in_use;
    self->register_count = 1;
    self->past_limit = false;
    imp_need_registers(self, registers_in_use);
}

static void pass_limit(assembler *self, const char *what, int limit)
{
    size_t others = self->log->errors.count - self->limit_errors;
    imp_error(self->log, self->where, "this code needs too many %s (the limit is %d); split it up",
              what, limit);
    self->limit_errors = self->log->errors.count - others;
    self->past_limit = true;
}

void imp_need_registers(assembler *self, uint32_t end)
{
    if (end > LIMIT_REGISTERS) {
        pass_limit(self, "registers", LIMIT_REGISTERS);
        return;
    }
    if (end > self->register_count) {
        self->register_count = end;
    }
    if (end > self->program->register_count) {
        self->program->register_count = end;
    }
}

void imp_put(assembler *self, location where, opcode op, uint32_t a, uint32_t b, uint32_t c)
{
    if (self->code.count == LIMIT_CODE) {
        pass_limit(self, "instructions", LIMIT_CODE);
    }
    if (!self->past_limit) {
        instruction code = {(uint16_t)op, (uint16_t)a, (uint16_t)b, (uint16_t)c};
        APPEND(self->log->scratch, &self->code, code);
        APPEND(self->log->scratch, &self->locations, where);
    }
}

void imp_put_wide(assembler *self, location where, opcode op, uint32_t a, uint32_t wide)
{
    imp_put(self, where, op, a, wide & UINT16_MAX, wide >> 16);
}

void imp_put_jump(assembler *self, location where, opcode op, uint32_t a, uint32_t b,
                  jump_list *list)
{
    imp_put(self, where, op, a, b, list->last);
    if (!self->past_limit) {
        list->last = next_index(self);
    }
}

void imp_land(assembler *self, jump_list *list)
{
    while (list->last) {
        instruction *jump = &self->code.items[list->last - 1];
        list->last = jump->c;
        jump->c = (uint16_t)next_index(self);
    }
}

/* A jump to a jump or to a RETURN becomes what it leads to. */
static void shorten_jumps(assembler *self)
{
    for (size_t i = self->code.count; i-- > 0;) {
        instruction *code = &self->code.items[i];
        if (code->op == OP_JUMP) {
            instruction target = self->code.items[code->c];
            *code = target.op == OP_JUMP || target.op == OP_RETURN ? target : *code;
        }
    }
}

const routine *imp_end_routine(assembler *self, bool result)
{
    if (self->code.count == 0) {
        return NULL;
    }
    imp_put(self, self->where, OP_RETURN, result, 0, 0);
    if (self->past_limit) {
        return NULL;
    }
    shorten_jumps(self);
    arena *memory = &self->program->arena;
    routine *made = ARENA_NEW(memory, routine);
    made->code = KEEP(memory, &self->code);
    made->locations = KEEP(memory, &self->locations);
    made->constants = KEEP(memory, &self->constants);
    made->patterns = KEEP(memory, &self->patterns);
    made->clauses = KEEP(memory, &self->clauses);
    made->clause_count = (uint32_t)self->clauses.count;
    made->length = next_index(self);
    made->register_count = self->register_count;
    made->where = self->where;
    made->is_pure = imp_is_pure(made->code, made->length);
    for (uint32_t i = 0; i < made->length; i++) {
        made->leaves_bindings = made->leaves_bindings || made->code[i].op == OP_SET_LOCAL;
    }
    return made;
}
