/* Java's arithmetic on cells. The interpreter and the compiler's constant folding both expand these
 * tables, so they cannot disagree. Each row is an opcode and its result from operands `b` and `c`.
 *
 * A float operation is the double one followed by TO_FLOAT, which rounds the same. An int is a
 * valid long, and a float a valid double, so widening those takes no instruction. */
#ifndef IMPEL_PROGRAM_ARITHMETIC_H
#define IMPEL_PROGRAM_ARITHMETIC_H

#include "base/power.h"
#include "base/root.h"
#include "base/trig.h"
#include "program/cell.h"

#include <math.h>

static inline cell wrap_int(uint64_t bits)
{
    return int_cell((int32_t)(uint32_t)bits);
}

static inline cell shift_right(int64_t value, uint64_t count)
{
    return int_cell(value < 0 ? ~(~value >> count) : value >> count);
}

static inline cell saturate(double value, int64_t lowest, int64_t highest)
{
    if (isnan(value)) {
        return int_cell(0);
    }
    if (value <= (double)lowest) {
        return int_cell(lowest);
    }
    return int_cell(value >= (double)highest ? highest : (int64_t)value);
}

/* Unlike fmin, NaN wins, and -0.0 is below 0.0. */
static inline double least_real(double a, double b)
{
    return isnan(a) || a < b || (a == b && signbit(a)) ? a : b;
}

/* Halves go up. Adding 0.5 first would round twice. */
static inline double round_half_up(double value)
{
    double below = floor(value);
    return value - below >= 0.5 ? below + 1 : below;
}

/* Unlike rint, whatever the rounding mode. */
static inline double round_half_even(double value)
{
    double above = round_half_up(value);
    return copysign(above - value == 0.5 && fmod(above, 2) != 0 ? above - 1 : above, value);
}

#define UNARY_OPERATIONS(X)                                             \
    X(NOT, int_cell(b.i ^ 1))                                           \
    X(COMPLEMENT, bits_cell(~b.bits))                                   \
    X(NEGATE_INT, wrap_int(0 - b.bits))                                 \
    X(NEGATE_LONG, bits_cell(0 - b.bits))                               \
    X(NEGATE_REAL, real_cell(-b.d))                                     \
    X(ABS_INT, wrap_int(b.i < 0 ? 0 - b.bits : b.bits))                 \
    X(ABS_LONG, bits_cell(b.i < 0 ? 0 - b.bits : b.bits))               \
    X(ABS_REAL, real_cell(fabs(b.d)))                                   \
    X(FLOOR, real_cell(floor(b.d)))                                     \
    X(CEIL, real_cell(ceil(b.d)))                                       \
    X(ROUND, real_cell(round_half_up(b.d)))                             \
    X(RINT, real_cell(round_half_even(b.d)))                            \
    X(SIGNUM, isnan(b.d) || b.d == 0 ? b : real_cell(copysign(1, b.d))) \
    X(SQRT, real_cell(exact_sqrt(b.d)))                                 \
    X(TO_BYTE, int_cell((int8_t)(uint8_t)b.bits))                       \
    X(TO_SHORT, int_cell((int16_t)(uint16_t)b.bits))                    \
    X(TO_CHAR, int_cell((uint16_t)b.bits))                              \
    X(TO_INT, wrap_int(b.bits))                                         \
    X(TO_FLOAT, real_cell((double)(float)b.d))                          \
    X(LONG_TO_FLOAT, real_cell((double)(float)b.i))                     \
    X(LONG_TO_DOUBLE, real_cell((double)b.i))                           \
    X(REAL_TO_INT, saturate(b.d, INT32_MIN, INT32_MAX))                 \
    X(REAL_TO_LONG, saturate(b.d, INT64_MIN, INT64_MAX))

#define BINARY_OPERATIONS(X)                                           \
    X(ADD_INT, wrap_int(b.bits + c.bits))                              \
    X(SUBTRACT_INT, wrap_int(b.bits - c.bits))                         \
    X(MULTIPLY_INT, wrap_int((b.bits) * (c.bits)))                     \
    X(SHIFT_LEFT_INT, wrap_int(b.bits << (c.bits & 31)))               \
    X(SHIFT_RIGHT_INT, shift_right(b.i, c.bits & 31))                  \
    X(SHIFT_UNSIGNED_INT, wrap_int((uint32_t)b.bits >> (c.bits & 31))) \
    X(ADD_LONG, bits_cell(b.bits + c.bits))                            \
    X(SUBTRACT_LONG, bits_cell(b.bits - c.bits))                       \
    X(MULTIPLY_LONG, bits_cell((b.bits) * (c.bits)))                   \
    X(SHIFT_LEFT_LONG, bits_cell(b.bits << (c.bits & 63)))             \
    X(SHIFT_RIGHT_LONG, shift_right(b.i, c.bits & 63))                 \
    X(SHIFT_UNSIGNED_LONG, bits_cell(b.bits >> (c.bits & 63)))         \
    X(AND, bits_cell((b.bits) & (c.bits)))                             \
    X(OR, bits_cell(b.bits | c.bits))                                  \
    X(XOR, bits_cell(b.bits ^ c.bits))                                 \
    X(MIN, b.i < c.i ? b : c)                                          \
    X(MAX, b.i > c.i ? b : c)                                          \
    X(ADD_REAL, real_cell(b.d + c.d))                                  \
    X(SUBTRACT_REAL, real_cell(b.d - c.d))                             \
    X(MULTIPLY_REAL, real_cell((b.d) * (c.d)))                         \
    X(DIVIDE_REAL, real_cell(b.d / c.d))                               \
    X(REMAINDER_REAL, real_cell(fmod(b.d, c.d)))                       \
    X(MIN_REAL, real_cell(least_real(b.d, c.d)))                       \
    X(MAX_REAL, real_cell(-least_real(-b.d, -c.d)))

/* These take as long as hundreds of instructions. Those of one operand ignore `c`. */
#define SLOW_OPERATIONS(X)                   \
    X(POWER, real_cell(imp_power(b.d, c.d))) \
    X(EXP, real_cell(imp_exp(b.d)))          \
    X(LOG, real_cell(imp_log(b.d)))          \
    X(LOG10, real_cell(imp_log10(b.d)))      \
    X(HYPOT, real_cell(imp_hypot(b.d, c.d))) \
    X(SIN, real_cell(imp_sin(b.d)))          \
    X(COS, real_cell(imp_cos(b.d)))          \
    X(TAN, real_cell(imp_tan(b.d)))          \
    X(ASIN, real_cell(imp_asin(b.d)))        \
    X(ACOS, real_cell(imp_acos(b.d)))        \
    X(ATAN, real_cell(imp_atan2(b.d, 1)))    \
    X(ATAN2, real_cell(imp_atan2(b.d, c.d)))

/* These fault if `c` is zero. */
#define DIVISIONS(X)                                                        \
    X(DIVIDE_INT, wrap_int((uint64_t)(b.i / c.i)))                          \
    X(DIVIDE_LONG, c.i == -1 ? bits_cell(0 - b.bits) : int_cell(b.i / c.i)) \
    X(REMAINDER, int_cell(c.i == -1 ? 0 : b.i % c.i))

/* Each row is a jump and its condition on operands `a` and `b`. The integer ones also compare
 * booleans, handles, agents and references. NaN makes the last two necessary. */
#define COMPARISONS(X)                  \
    X(JUMP_EQUAL, a.i == b.i)           \
    X(JUMP_UNEQUAL, a.i != b.i)         \
    X(JUMP_LESS, a.i < b.i)             \
    X(JUMP_AT_MOST, a.i <= b.i)         \
    X(JUMP_EQUAL_REAL, a.d == b.d)      \
    X(JUMP_UNEQUAL_REAL, a.d != b.d)    \
    X(JUMP_LESS_REAL, a.d < b.d)        \
    X(JUMP_AT_MOST_REAL, a.d <= b.d)    \
    X(JUMP_NOT_LESS_REAL, !(a.d < b.d)) \
    X(JUMP_NOT_AT_MOST_REAL, !(a.d <= b.d))

#endif
