/* Floating point to and from text, as Java does it, whatever the host's locale. */
#ifndef IMPEL_BASE_NUMBER_H
#define IMPEL_BASE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>

enum { NUMBER_TEXT_SIZE = 32 };

static inline bool is_decimal_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* The fewest digits that identify the value, as a float if `single`. Returns the length. */
size_t imp_format_real(double value, bool single, char out[NUMBER_TEXT_SIZE]);

/* Reads digits with an optional point and exponent, which the caller has checked, and rounds once,
 * to a float if `single`. */
double imp_parse_real(const char *digits, size_t length, bool single);

#endif
