/* Duktape itself, and the two functions that reach into it. */
#define DUK_COMPILING_DUKTAPE
#include "script/duk.h"

#include "base/power.h"
#include "base/trig.h"

static double arc_tangent(double x)
{
    return imp_atan2(x, 1);
}

/* Exact for a power of two. */
static double binary_log(double x)
{
    int exponent = 0;
    return frexp(x, &exponent) == 0.5 ? exponent - 1 : imp_log(x) / imp_log(2);
}

/* A third is not exact, which one step of Newton's method makes up for. */
static double cube_root(double x)
{
    if (x == 0 || !isfinite(x)) {
        return x;
    }
    double root = copysign(imp_power(fabs(x), 1.0 / 3), x);
    return root + (x / (root * root) - root) / 3;
}

/* The C library's results differ from one machine to the next. */
#undef DUK_SIN
#undef DUK_COS
#undef DUK_TAN
#undef DUK_ASIN
#undef DUK_ACOS
#undef DUK_ATAN
#undef DUK_ATAN2
#undef DUK_EXP
#undef DUK_LOG
#undef DUK_LOG2
#undef DUK_LOG10
#undef DUK_POW
#undef DUK_CBRT
#define DUK_SIN imp_sin
#define DUK_COS imp_cos
#define DUK_TAN imp_tan
#define DUK_ASIN imp_asin
#define DUK_ACOS imp_acos
#define DUK_ATAN arc_tangent
#define DUK_ATAN2 imp_atan2
#define DUK_EXP imp_exp
#define DUK_LOG imp_log
#define DUK_LOG2 binary_log
#define DUK_LOG10 imp_log10
#define DUK_POW imp_power
#define DUK_CBRT cube_root

#include <duktape.c> /* NOLINT(bugprone-suspicious-include) */

void imp_halt_duktape(duk_context *js)
{
    js->interrupt_counter = 0;
    if (js->heap->ms_prevent_count == 0) {
        js->heap->ms_prevent_count = 1;
    }
}

void imp_release_duktape(duk_context *js)
{
    js->heap->ms_prevent_count = 0;
}
