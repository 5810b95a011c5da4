/* Java's Math, with the same bits on every machine, which the C library does not promise. Each
 * result is less than an ulp from the exact one. */
#ifndef IMPEL_BASE_TRIG_H
#define IMPEL_BASE_TRIG_H

double imp_sin(double angle);
double imp_cos(double angle);
double imp_tan(double angle);
double imp_asin(double sine);
double imp_acos(double cosine);
double imp_atan2(double y, double x);
double imp_hypot(double x, double y);
double imp_exp(double x);
double imp_log(double x);
double imp_log10(double x);

#endif
