/* The leading terms of each series are summed in pairs of doubles, and the result rounded once. */
#include "base/trig.h"

#include "base/pair.h"
#include "base/root.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum { SINE_TERMS = 10, ARCTANGENT_TERMS = 24, PAIRED_TERMS = 3, WINDOW_WORDS = 6 };

/* Below this, an angle is its own sine and tangent. */
static const double NEGLIGIBLE = 0x1p-30;

static const pair HALF_PI = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
static const pair LN_10 = {0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};

/* The bits after the point, as many as the greatest double needs. */
static const uint32_t TWO_OVER_PI[] = {
    0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599, 0x3C439041, 0xFE5163AB, 0xDEBBC561,
    0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C, 0xFE1DEB1C, 0xB129A73E, 0xE88235F5, 0x2EBB4484,
    0xE99C7026, 0xB45F7E41, 0x3991D639, 0x835339F4, 0x9C845F8B, 0xBDF9283B, 0x1FF897FF, 0xDE05980F,
    0xEF2F118B, 0x5A0A6D1F, 0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D, 0x7527BAC7, 0xEBE5F17B,
    0x3D0739F7, 0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046, 0xFC7B6BAB,
};

static pair times(pair value, double power_of_two)
{
    return (pair){value.high * power_of_two, value.low * power_of_two};
}

static pair subtract(pair a, pair b)
{
    return add(a, times(b, -1));
}

static pair square_root(pair value)
{
    double root = exact_sqrt(value.high);
    if (root == 0) {
        return value;
    }
    return exact_sum(root, subtract(value, exact_product(root, root)).high / (2 * root));
}

/* The 32 bits of 2/pi that follow the first `skipped`, which may be as few as -64. */
static uint64_t bits_after(int skipped)
{
    int word = (skipped + 64) / 32 - 2;
    uint64_t high = word >= 0 ? TWO_OVER_PI[word] : 0;
    uint64_t low = word >= -1 ? TWO_OVER_PI[word + 1] : 0;
    return (uint32_t)((high << 32 | low) >> (32 - (skipped + 64) % 32));
}

/* quarters * pi/2 + rest, less whole turns, where the rest is within pi/4 of zero. */
typedef struct reduced {
    unsigned quarters;
    pair rest;
} reduced;

/* Multiplies by 2/pi in integers, leaving out the bits that would only add whole turns. */
static reduced reduce(double angle)
{
    if (angle <= HALF_PI.high / 2) {
        return (reduced){0, pair_of(angle)};
    }
    int scale = 0;
    uint64_t significand = (uint64_t)ldexp(frexp(angle, &scale), DBL_MANT_DIG);
    uint32_t turn[WINDOW_WORDS]; /* a fraction, most significant word first */
    uint64_t carry = 0;
    for (int i = WINDOW_WORDS - 1; i >= 0; i--) {
        uint64_t bits = bits_after(scale - DBL_MANT_DIG - 2 + 32 * i);
        uint64_t low = bits * (uint32_t)significand + (uint32_t)carry;
        turn[i] = (uint32_t)low;
        carry = (carry >> 32) + (low >> 32) + bits * (significand >> 32);
    }
    unsigned quarters = ((turn[0] >> 29) + 1) / 2;
    pair rest = pair_of(-(double)quarters);
    double weight = 0x1p-30;
    for (int i = 0; i < WINDOW_WORDS; i++) {
        rest = add(rest, pair_of(turn[i] * weight));
        weight *= 0x1p-32;
    }
    return (reduced){quarters, multiply(rest, HALF_PI)};
}

/* sin r = r (1 - r^2/(2*3) (1 - r^2/(4*5) ...)) and cos r = 1 - r^2/(1*2) (1 - r^2/(3*4) ...). */
static pair sine_of(reduced angle, unsigned more_quarters)
{
    unsigned quarters = angle.quarters + more_quarters;
    int odd = quarters % 2 == 0;
    pair square = multiply(angle.rest, angle.rest);
    pair series = pair_of(1);
    for (int term = SINE_TERMS; term > 0; term--) {
        double divisor = (2 * term + odd) * (2 * term + odd - 1);
        series = term > PAIRED_TERMS
                     ? pair_of(1 - series.high * square.high / divisor)
                     : add(pair_of(1), divide(multiply(series, square), pair_of(-divisor)));
    }
    return times(odd ? multiply(series, angle.rest) : series, quarters % 4 < 2 ? 1 : -1);
}

static double odd_function(double angle, bool is_tangent)
{
    if (!isfinite(angle) || fabs(angle) < NEGLIGIBLE) {
        return isfinite(angle) ? angle : NAN;
    }
    reduced near = reduce(fabs(angle));
    pair result = is_tangent ? divide(sine_of(near, 0), sine_of(near, 1)) : sine_of(near, 0);
    return angle < 0 ? -result.high : result.high;
}

double imp_sin(double angle)
{
    return odd_function(angle, false);
}

double imp_tan(double angle)
{
    return odd_function(angle, true);
}

double imp_cos(double angle)
{
    return isfinite(angle) ? sine_of(reduce(fabs(angle)), 1).high : NAN;
}

/* atan t = t (1 - t^2 (1/3 - t^2 (1/5 ...))), for a t no greater than tan pi/8. */
static pair arctangent(pair t)
{
    pair square = multiply(t, t);
    pair series = pair_of(0);
    for (int term = ARCTANGENT_TERMS; term >= 0; term--) {
        double divisor = 2 * term + 1;
        series = term > PAIRED_TERMS
                     ? pair_of(1 / divisor - series.high * square.high)
                     : subtract(divide(pair_of(1), pair_of(divisor)), multiply(series, square));
    }
    return multiply(series, t);
}

/* The angle of a point, where y is not negative and the greater coordinate is not far from one. */
static pair angle_of(pair y, pair x)
{
    const double tan_eighth_pi = 0.4142;
    if (signbit(x.high)) {
        return subtract(times(HALF_PI, 2), angle_of(y, times(x, -1)));
    }
    if (y.high > x.high) {
        return subtract(HALF_PI, angle_of(x, y));
    }
    if (y.high > x.high * tan_eighth_pi) {
        return add(times(HALF_PI, 0.5), arctangent(divide(subtract(y, x), add(y, x))));
    }
    return y.high == 0 ? pair_of(0) : arctangent(divide(y, x));
}

/* sqrt(1 - x^2) */
static pair other_leg(double x)
{
    return square_root(multiply(exact_sum(1, -x), exact_sum(1, x)));
}

double imp_asin(double sine)
{
    if (!(fabs(sine) <= 1) || fabs(sine) < NEGLIGIBLE) {
        return fabs(sine) <= 1 ? sine : NAN;
    }
    return copysign(angle_of(pair_of(fabs(sine)), other_leg(sine)).high, sine);
}

double imp_acos(double cosine)
{
    return fabs(cosine) <= 1 ? angle_of(other_leg(cosine), pair_of(cosine)).high : NAN;
}

/* Brings the greater of two finite numbers near one. Returns the scale that it took out. */
static int normalize(double *a, double *b)
{
    int scale = 0;
    (void)frexp(fabs(*a) > fabs(*b) ? *a : *b, &scale);
    *a = ldexp(*a, -scale);
    *b = ldexp(*b, -scale);
    return scale;
}

double imp_atan2(double y, double x)
{
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    if (isinf(x) || isinf(y)) {
        x = copysign(isinf(x) ? 1 : 0, x);
        y = copysign(isinf(y) ? 1 : 0, y);
    }
    if (x > 0 && fabs(y / x) < NEGLIGIBLE) {
        return y / x;
    }
    (void)normalize(&x, &y);
    return copysign(angle_of(pair_of(fabs(y)), pair_of(x)).high, y);
}

double imp_hypot(double x, double y)
{
    if (!isfinite(x) || !isfinite(y)) {
        return isinf(x) || isinf(y) ? INFINITY : NAN;
    }
    int scale = normalize(&x, &y);
    pair length = square_root(add(exact_product(x, x), exact_product(y, y)));
    return imp_rounded((scaled){length, scale});
}

double imp_exp(double x)
{
    if (fabs(x) > OUT_OF_RANGE_LOGARITHM) {
        return x > 0 ? INFINITY : 0;
    }
    return isnan(x) ? NAN : imp_rounded(imp_exponential(pair_of(x)));
}

static double logarithm_in(pair log_of_base, double x)
{
    if (isnan(x) || x <= 0) {
        return x == 0 ? -INFINITY : NAN;
    }
    return isinf(x) ? x : divide(imp_logarithm(x), log_of_base).high;
}

double imp_log(double x)
{
    return logarithm_in(pair_of(1), x);
}

double imp_log10(double x)
{
    return logarithm_in(LN_10, x);
}
