/* The power is worked out in pairs of doubles, and rounded once. */
#include "base/power.h"

#include "base/pair.h"
#include "base/root.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

enum { MOST_FACTORS = -HALF_LEAST_SCALE }; /* no longer product is exact, or a tie */

/* Exact if the result has at most 54 bits, so that ties such as 10^23 go to the even side. */
static scaled repeated_product(double base, int exponent)
{
    scaled parts = imp_near_one(base);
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
    scaled root = imp_near_one(exact_sqrt(value));
    pair square = multiply(root.significand, root.significand);
    return square.low == 0 && square.high == ldexp(value, -2 * root.scale);
}

/* For a positive base other than one, and an exponent other than zero, both finite. */
static double ordinary_power(double base, double exponent)
{
    if (exponent == 0.5) {
        return exact_sqrt(base);
    }
    /* Any power that is exact, or a tie, is a whole power of an exact root: 9^1.5 is 3^3. */
    while (!is_whole(exponent) && is_square(base)) {
        base = exact_sqrt(base);
        exponent *= 2;
    }
    if (is_whole(exponent) && fabs(exponent) <= MOST_FACTORS) {
        return imp_rounded(repeated_product(base, (int)exponent));
    }
    pair log_of_base = imp_logarithm(base);
    double estimate = log_of_base.high * exponent;
    if (fabs(estimate) > OUT_OF_RANGE_LOGARITHM) {
        return estimate > 0 ? INFINITY : 0;
    }
    return imp_rounded(imp_exponential(multiply(log_of_base, pair_of(exponent))));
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
