/* The C library does the hard rounding. The locale only touches its decimal point, so what it is
 * given has none, and from what it writes only the digits and the exponent are taken. */
#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* No double needs more digits than this to be rounded correctly. */
enum { MOST_DIGITS = 770, LARGEST_EXPONENT = 100000000 };

static double read_scaled(const char *digits, int count, long long exponent, bool single)
{
    char plain[MOST_DIGITS + 32];
    (void)snprintf(plain, sizeof plain, "0%.*se%lld", count, digits, exponent);
    return single ? (double)strtof(plain, NULL) : strtod(plain, NULL);
}

static long long read_exponent(const char *at, const char *end)
{
    bool negative = at < end && *at == '-';
    long long exponent = 0;
    for (; at < end; at++) {
        if (is_decimal_digit(*at) && exponent < LARGEST_EXPONENT) {
            exponent = exponent * 10 + (*at - '0');
        }
    }
    return negative ? -exponent : exponent;
}

double imp_parse_real(const char *digits, size_t length, bool single)
{
    char kept[MOST_DIGITS];
    int count = 0;
    long long exponent = 0;
    bool after_point = false;
    const char *end = digits + length;
    for (; digits < end && *digits != 'e' && *digits != 'E'; digits++) {
        if (!is_decimal_digit(*digits)) {
            after_point = after_point || *digits == '.';
            continue;
        }
        exponent -= after_point;
        if (count == MOST_DIGITS) {
            exponent++;
            if (*digits != '0') {
                kept[count - 1] = '1'; /* enough to break a tie */
            }
        } else if (count > 0 || *digits != '0') {
            kept[count++] = *digits;
        }
    }
    if (digits < end) {
        exponent += read_exponent(digits + 1, end);
    }
    return count ? read_scaled(kept, count, exponent, single) : 0.0;
}

/* The value is d.ddd times ten to the exponent. */
typedef struct decimal {
    char digits[NUMBER_TEXT_SIZE];
    int count, exponent;
} decimal;

static decimal round_to_digits(double magnitude, int count)
{
    char written[2 * NUMBER_TEXT_SIZE];
    (void)snprintf(written, sizeof written, "%.*e", count - 1, magnitude);
    decimal rounded = {0};
    const char *at = written;
    for (; *at != 'e'; at++) {
        if (is_decimal_digit(*at)) {
            rounded.digits[rounded.count++] = *at;
        }
    }
    rounded.exponent = (int)read_exponent(at + 1, at + strlen(at));
    return rounded;
}

static double value_of(const decimal *number, bool single)
{
    return read_scaled(number->digits, number->count, number->exponent - number->count + 1, single);
}

static decimal shortest(double magnitude, bool single)
{
    /* Any shorter decimal that identifies a normal number is this one without its final zeros. */
    int fewest = single ? FLT_DIG : DBL_DIG;
    for (int count = magnitude >= (single ? (double)FLT_MIN : DBL_MIN) ? fewest : 2;; count++) {
        decimal nearest = round_to_digits(magnitude, count);
        /* Above a power of two the gap is twice as wide, so the next decimal up may identify the
         * value when the nearest does not. */
        if (value_of(&nearest, single) < magnitude && nearest.digits[count - 1] != '9') {
            nearest.digits[count - 1]++;
        }
        if (value_of(&nearest, single) == magnitude) {
            while (nearest.count > 1 && nearest.digits[nearest.count - 1] == '0') {
                nearest.count--;
            }
            return nearest;
        }
    }
}

/* Writes the digits with `whole` of them before the point, and zeros where there are too few. */
static char *write_digits(char *out, const decimal *number, int whole)
{
    int last = number->count > whole ? number->count : whole + 1;
    for (int i = whole > 0 ? 0 : whole - 1; i < last; i++) {
        if (i == whole) {
            *out++ = '.';
        }
        *out++ = (char)(i >= 0 && i < number->count ? number->digits[i] : '0');
    }
    *out = '\0';
    return out;
}

size_t imp_format_real(double value, bool single, char out[NUMBER_TEXT_SIZE])
{
    if (isnan(value)) {
        return (size_t)snprintf(out, NUMBER_TEXT_SIZE, "NaN");
    }
    const char *sign = signbit(value) ? "-" : "";
    if (isinf(value) || value == 0) {
        return (size_t)snprintf(out, NUMBER_TEXT_SIZE, "%s%s", sign,
                                value == 0 ? "0.0" : "Infinity");
    }
    decimal number = shortest(single ? (double)(float)fabs(value) : fabs(value), single);
    char *end = out + snprintf(out, NUMBER_TEXT_SIZE, "%s", sign);
    if (number.exponent >= -3 && number.exponent < 7) {
        end = write_digits(end, &number, number.exponent + 1);
    } else {
        end = write_digits(end, &number, 1);
        end += snprintf(end, (size_t)(out + NUMBER_TEXT_SIZE - end), "E%d", number.exponent);
    }
    return (size_t)(end - out);
}
