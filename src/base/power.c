/* The power is worked out to some 93 bits, in pairs of doubles, and rounded once. Only operations
 * that IEEE 754 defines to the bit are used, and they must not be fused. */
#include "base/power.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

enum {
    LOG_TERMS = 21,
    EXP_TERMS = 23,
    HALF_LEAST_SCALE = -1075,         /* half of the least double is two to this power */
    MOST_FACTORS = -HALF_LEAST_SCALE, /* no longer product is exact, or a tie */
    OUT_OF_RANGE_LOGARITHM = 750      /* e to this overflows, and its reciprocal is zero */
};

/* high + low, where high is that sum rounded. */
typedef struct pair {
    double high, low;
} pair;

/* significand * 2^scale, which neither overflows nor underflows. */
typedef struct scaled {
    pair significand;
    int scale;
} scaled;

static const pair LN_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

static pair pair_of(double value)
{
    return (pair){value, 0};
}

static pair exact_sum(double a, double b)
{
    double sum = a + b;
    double part_of_b = sum - a;
    return (pair){sum, (a - (sum - part_of_b)) + (b - part_of_b)};
}

/* Two halves of 26 bits, whose products are exact. */
static pair halves(double value)
{
    double spread = value * (0x1p27 + 1);
    double high = spread - (spread - value);
    return (pair){high, value - high};
}

static pair exact_product(double a, double b)
{
    double product = a * b;
    pair x = halves(a);
    pair y = halves(b);
    return (pair){product,
                  x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low};
}

static pair add(pair a, pair b)
{
    pair high = exact_sum(a.high, b.high);
    pair low = exact_sum(a.low, b.low);
    pair sum = exact_sum(high.high, high.low + low.high);
    return exact_sum(sum.high, sum.low + low.low);
}

static pair multiply(pair a, pair b)
{
    pair product = exact_product(a.high, b.high);
    return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static pair divide(pair a, pair b)
{
    double quotient = a.high / b.high;
    pair remainder = add(a, multiply(b, pair_of(-quotient)));
    return exact_sum(quotient, remainder.high / b.high);
}

/* With a significand between the square roots of a half and of two. */
static scaled near_one(double value)
{
    int scale = 0;
    double significand = frexp(value, &scale);
    if (significand * significand < 0.5) {
        return (scaled){pair_of(2 * significand), scale - 1};
    }
    return (scaled){pair_of(significand), scale};
}

static double rounded(scaled value)
{
    double result = ldexp(value.significand.high, value.scale);
    if (result > DBL_MIN) {
        return result;
    }
    /* A subnormal has been rounded a second time. What looked like a tie then may not be one. */
    double lost = value.significand.high - ldexp(result, -value.scale);
    bool seemed_a_tie = ldexp(fabs(lost), value.scale - HALF_LEAST_SCALE) == 1;
    if (seemed_a_tie && lost * value.significand.low > 0) {
        return lost > 0 ? result + DBL_TRUE_MIN : result - DBL_TRUE_MIN;
    }
    return result;
}

/* ln m = 2 (s + s^3/3 + s^5/5 + ...), where s = (m - 1) / (m + 1). */
static pair logarithm(double value)
{
    scaled parts = near_one(value);
    double m = parts.significand.high;
    pair s = divide(pair_of(m - 1), exact_sum(m, 1));
    pair square = multiply(s, s);
    pair series = pair_of(0);
    for (int term = LOG_TERMS - 1; term >= 0; term--) {
        series = add(multiply(series, square), divide(pair_of(2), pair_of(2 * term + 1)));
    }
    return add(multiply(LN_2, pair_of(parts.scale)), multiply(series, s));
}

/* e^x = 2^k (1 + r (1 + r/2 (1 + r/3 ...))), where x = k ln 2 + r. */
static scaled exponential(pair x)
{
    double k = floor(x.high / LN_2.high + 0.5);
    pair r = add(x, multiply(LN_2, pair_of(-k)));
    pair series = pair_of(1);
    for (int term = EXP_TERMS; term > 0; term--) {
        series = add(pair_of(1), multiply(series, divide(r, pair_of(term))));
    }
    return (scaled){series, (int)k};
}

/* Exact if the result has at most 54 bits, so that ties such as 10^23 go to the even side. */
static scaled repeated_product(double base, int exponent)
{
    scaled parts = near_one(base);
    pair product = pair_of(1);
    pair factor = parts.significand;
    for (int bits = abs(exponent); bits > 0; bits /= 2) {
        if (bits % 2 == 1) {
            product = multiply(product, factor);
        }
        if (bits > 1) {
            factor = multiply(factor, factor);
        }
    }
    return (scaled){exponent < 0 ? divide(pair_of(1), product) : product, parts.scale * exponent};
}

static bool is_whole(double value)
{
    return floor(value) == value;
}

static bool is_square(double value)
{
    scaled root = near_one(sqrt(value));
    pair square = multiply(root.significand, root.significand);
    return square.low == 0 && square.high == ldexp(value, -2 * root.scale);
}

/* For a positive base other than one, and an exponent other than zero, both finite. */
static double ordinary_power(double base, double exponent)
{
    if (exponent == 0.5) {
        return sqrt(base);
    }
    /* Any power that is exact, or a tie, is a whole power of an exact root: 9^1.5 is 3^3. */
    while (!is_whole(exponent) && is_square(base)) {
        base = sqrt(base);
        exponent *= 2;
    }
    if (is_whole(exponent) && fabs(exponent) <= MOST_FACTORS) {
        return rounded(repeated_product(base, (int)exponent));
    }
    pair log_of_base = logarithm(base);
    double estimate = log_of_base.high * exponent;
    if (fabs(estimate) > OUT_OF_RANGE_LOGARITHM) {
        return estimate > 0 ? INFINITY : 0;
    }
    return rounded(exponential(multiply(log_of_base, pair_of(exponent))));
}

static double unsigned_power(double base, double exponent)
{
    if (base == 1) {
        return isinf(exponent) ? NAN : 1;
    }
    if (base == 0 || isinf(base) || isinf(exponent)) {
        return (base > 1) == (exponent > 0) ? INFINITY : 0;
    }
    return ordinary_power(base, exponent);
}

double imp_power(double base, double exponent)
{
    if (exponent == 0) {
        return 1;
    }
    if (isnan(base) || isnan(exponent) || (base < 0 && !isinf(base) && !is_whole(exponent))) {
        return NAN;
    }
    double magnitude = unsigned_power(fabs(base), exponent);
    bool is_odd = is_whole(exponent) && !is_whole(exponent / 2);
    return signbit(base) && is_odd ? -magnitude : magnitude;
}
