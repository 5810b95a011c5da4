#ifndef IMPEL_BASE_ROOT_H
#define IMPEL_BASE_ROOT_H

#include <math.h>

#if defined(__MINGW32__) && defined(__SSE2__)
#include <emmintrin.h>
#endif

/* Rounded once, as IEEE 754 asks. MinGW's sqrt rounds twice, by way of the x87. */
static inline double exact_sqrt(double value)
{
#if defined(__MINGW32__) && defined(__SSE2__)
    return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set_sd(value)));
#else
    return sqrt(value);
#endif
}

#endif
