#include "base/pair.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

enum { LOG_TERMS = 21, EXP_TERMS = 23 };

static const pair LN_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

scaled imp_near_one(double value)
{
    int scale = 0;
    double significand = frexp(value, &scale);
    if (significand * significand < 0.5) {
        return (scaled){pair_of(2 * significand), scale - 1};
    }
    return (scaled){pair_of(significand), scale};
}

double imp_rounded(scaled value)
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
pair imp_logarithm(double value)
{
    scaled parts = imp_near_one(value);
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
scaled imp_exponential(pair x)
{
    double k = floor(x.high / LN_2.high + 0.5);
    pair r = add(x, multiply(LN_2, pair_of(-k)));
    pair series = pair_of(1);
    for (int term = EXP_TERMS; term > 0; term--) {
        series = add(pair_of(1), multiply(series, divide(r, pair_of(term))));
    }
    return (scaled){series, (int)k};
}
