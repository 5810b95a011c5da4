/* Arithmetic to some 93 bits, in pairs of doubles. Only operations that IEEE 754 defines to the bit
 * are used, and they must not be fused. */
#ifndef IMPEL_BASE_PAIR_H
#define IMPEL_BASE_PAIR_H

enum {
    HALF_LEAST_SCALE = -1075,    /* half of the least double is two to this power */
    OUT_OF_RANGE_LOGARITHM = 750 /* e to this overflows, and its reciprocal is zero */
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

static inline pair pair_of(double value)
{
    return (pair){value, 0};
}

static inline pair exact_sum(double a, double b)
{
    double sum = a + b;
    double part_of_b = sum - a;
    return (pair){sum, (a - (sum - part_of_b)) + (b - part_of_b)};
}

/* Two halves of 26 bits, whose products are exact. */
static inline pair halves(double value)
{
    double spread = value * (0x1p27 + 1);
    double high = spread - (spread - value);
    return (pair){high, value - high};
}

static inline pair exact_product(double a, double b)
{
    double product = a * b;
    pair x = halves(a);
    pair y = halves(b);
    return (pair){product,
                  x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low};
}

static inline pair add(pair a, pair b)
{
    pair high = exact_sum(a.high, b.high);
    pair low = exact_sum(a.low, b.low);
    pair sum = exact_sum(high.high, high.low + low.high);
    return exact_sum(sum.high, sum.low + low.low);
}

static inline pair multiply(pair a, pair b)
{
    pair product = exact_product(a.high, b.high);
    return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static inline pair divide(pair a, pair b)
{
    double quotient = a.high / b.high;
    pair remainder = add(a, multiply(b, pair_of(-quotient)));
    return exact_sum(quotient, remainder.high / b.high);
}

/* With a significand between the square roots of a half and of two. */
scaled imp_near_one(double value);

double imp_rounded(scaled value);

/* Of a positive, finite number. */
pair imp_logarithm(double value);

/* Of a number within OUT_OF_RANGE_LOGARITHM of zero. */
scaled imp_exponential(pair x);

#endif
