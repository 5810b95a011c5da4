/* Builds one routine at a time: its instructions, jumps, constants and registers. */
#ifndef IMPEL_LANG_ASSEMBLER_H
#define IMPEL_LANG_ASSEMBLER_H

#include "lang/diagnostics.h"

typedef struct assembler {
    diagnostics *log;
    program *program;
    VEC(instruction) code;
    VEC(location) locations;
    VEC(cell) constants;
    VEC(pattern) patterns;
    VEC(clause) clauses;
    location where; /* of the routine */
    uint32_t top;   /* the registers below are in use */
    uint32_t register_count;
    bool past_limit;     /* then the routine is no good, and nothing more is added */
    size_t limit_errors; /* those of the log that are its own */
} assembler;

/* Forward jumps that wait for their target. A zeroed list is empty. */
typedef struct jump_list {
    uint32_t last; /* one more than the index of a jump, whose `c` goes on in the same way */
} jump_list;

void imp_begin_routine(assembler *self, location where, uint32_t registers_in_use);

/* Ends the code with a RETURN of `result`. NULL if it has no code at all, or is past a limit. */
const routine *imp_end_routine(assembler *self, bool result);

void imp_put(assembler *self, location where, opcode op, uint32_t a, uint32_t b, uint32_t c);
void imp_put_wide(assembler *self, location where, opcode op, uint32_t a, uint32_t wide);
void imp_put_jump(assembler *self, location where, opcode op, uint32_t a, uint32_t b,
                  jump_list *list);

/* Makes the jumps go to the next instruction, and empties the list. */
void imp_land(assembler *self, jump_list *list);

/* Notes that the registers below `end` must exist. */
void imp_need_registers(assembler *self, uint32_t end);

static inline uint32_t next_index(const assembler *self)
{
    return (uint32_t)self->code.count;
}

#endif
