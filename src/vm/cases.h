/* The instructions that only move values among registers, as cases of a switch within a loop. They
 * use its `start`, `next`, `code` and `r`. Private to the interpreter. */
#ifndef IMPEL_VM_CASES_H
#define IMPEL_VM_CASES_H

#include "memory/object.h"

#define COMPARISON_CASE(name, condition)             \
    case OP_##name: {                                \
        const cell a = r[code->a];                   \
        const cell b = r[code->b];                   \
        next = (condition) ? start + code->c : next; \
        continue;                                    \
    }

#define UNARY_CASE(name, result)   \
    case OP_##name: {              \
        const cell b = r[code->b]; \
        r[code->a] = (result);     \
        continue;                  \
    }

#define BINARY_CASE(name, result)  \
    case OP_##name: {              \
        const cell b = r[code->b]; \
        const cell c = r[code->c]; \
        r[code->a] = (result);     \
        continue;                  \
    }

#define REGISTER_CASES(routine)                                              \
    case OP_MOVE:                                                            \
        r[code->a] = r[code->b];                                             \
        continue;                                                            \
    case OP_INTEGER:                                                         \
        r[code->a] = wide_integer(*code);                                    \
        continue;                                                            \
    case OP_CONSTANT:                                                        \
        r[code->a] = (routine)->constants[code->b];                          \
        continue;                                                            \
    case OP_MATCH_FIELD:                                                     \
        r[code->a] = ((const wme *)r[code->b].ref)->fields[code->c];         \
        continue;                                                            \
    case OP_ADD_SMALL:                                                       \
        r[code->a] = wrap_int(r[code->b].bits + (uint64_t)(int16_t)code->c); \
        continue;                                                            \
    case OP_JUMP:                                                            \
        next = start + code->c;                                              \
        continue;                                                            \
    case OP_JUMP_ZERO:                                                       \
        next = r[code->a].bits == 0 ? start + code->c : next;                \
        continue;                                                            \
    case OP_JUMP_NONZERO:                                                    \
        next = r[code->a].bits != 0 ? start + code->c : next;                \
        continue;                                                            \
        COMPARISONS(COMPARISON_CASE)                                         \
        UNARY_OPERATIONS(UNARY_CASE)                                         \
        BINARY_OPERATIONS(BINARY_CASE)

#endif
