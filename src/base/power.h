#ifndef IMPEL_BASE_POWER_H
#define IMPEL_BASE_POWER_H

/* Java's Math.pow, with the same bits on every machine, which the C library's does not give. */
double imp_power(double base, double exponent);

#endif
