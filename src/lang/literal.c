#include "lang/literal.h"

#include "base/limits.h"
#include "lang/unicode.h"

/* Each function that reads a number returns what is wrong with it, or NULL. */
static const char malformed[] = "is not a valid number";

enum { NO_DIGIT = 16 };

static unsigned digit_value(char c)
{
    if (is_decimal_digit(c)) {
        return (unsigned)(c - '0');
    }
    char lower = (char)(c | 0x20);
    return lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a' + 10) : NO_DIGIT;
}

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

/* Underscores count only between digits. */
static const char *skip_digits(const char *at, unsigned base)
{
    for (const char *next = at; digit_value(*next) < base; next += strspn(next, "_")) {
        at = ++next;
    }
    return at;
}

/* False if the digits, points and underscores up to `end` make a number above `most`. */
static bool read_digits(const char *at, const char *end, unsigned base, uint64_t most,
                        uint64_t *value)
{
    for (*value = 0; at < end; at++) {
        unsigned digit = digit_value(*at);
        if (digit == NO_DIGIT) {
            continue;
        }
        if (*value > (most - digit) / base) {
            return false;
        }
        *value = *value * base + digit;
    }
    return true;
}

static const char *read_integer(const char *digits, unsigned base, literal *out)
{
    const char *end = skip_digits(digits, base);
    bool is_long = is_one_of(*end, "lL");
    if (end == digits || end[is_long]) {
        return base == 8 && is_decimal_digit(*end) ? "begins with 0, so its digits must be octal"
                                                   : malformed;
    }
    uint64_t all_bits = is_long ? UINT64_MAX : UINT32_MAX;
    uint64_t most = base == 10 ? all_bits / 2 + 1 : all_bits;
    uint64_t value;
    if (!read_digits(digits, end, base, most, &value)) {
        return is_long ? "is too large for a long" : "is too large for an int; a long ends in 'L'";
    }
    out->type = is_long ? TYPE_LONG : TYPE_INT;
    out->value = is_long ? bits_cell(value) : wrap_int(value);
    out->needs_minus = base == 10 && value == most;
    return NULL;
}

static const char *read_duration(const char *digits, const char *end, uint64_t unit, literal *out)
{
    const char *point = digits + strcspn(digits, ".ms");
    while (end > point && is_one_of(end[-1], "0_")) {
        end--;
    }
    uint64_t value;
    if (!read_digits(digits, end, 10, INT64_MAX / unit, &value)) {
        return "has too many digits for a duration";
    }
    value *= unit;
    for (const char *at = point; at < end; at++) {
        if (is_decimal_digit(*at) && value % 10 != 0) {
            return "is not a whole number of milliseconds";
        }
        value /= is_decimal_digit(*at) ? 10 : 1;
    }
    out->type = TYPE_LONG;
    out->value = bits_cell(value);
    return NULL;
}

static const char *read_real(const char *digits, const char *end, literal *out)
{
    bool is_zero = strcspn(digits, "123456789") >= (size_t)(end - digits);
    if (is_one_of(*end, "eE")) {
        const char *exponent = end + 1 + is_one_of(end[1], "+-");
        end = skip_digits(exponent, 10);
        if (end == exponent) {
            return malformed;
        }
    }
    if (end[is_one_of(*end, "fFdD")]) {
        return malformed;
    }
    bool single = is_one_of(*end, "fF");
    double value = imp_parse_real(digits, (size_t)(end - digits), single);
    if (isinf(value) || (value == 0 && !is_zero)) {
        return single ? "is out of the range of a float" : "is out of the range of a double";
    }
    out->type = single ? TYPE_FLOAT : TYPE_DOUBLE;
    out->value = real_cell(value);
    out->as_float = imp_parse_real(digits, (size_t)(end - digits), true);
    out->may_be_float = !*end && !isinf(out->as_float);
    return NULL;
}

static const char *read_number(const char *digits, literal *out)
{
    static const struct {
        const char *suffix;
        uint64_t milliseconds;
    } units[] = {{"ms", 1}, {"s", 1000}, {"min", 60000}};

    if (digits[0] == '0' && is_one_of(digits[1], "xX") && strpbrk(digits, "pP")) {
        return "is a hexadecimal float, which is not supported; write it in decimal";
    }
    if (digits[0] == '0' && is_one_of(digits[1], "xXbB")) {
        return read_integer(digits + 2, is_one_of(digits[1], "xX") ? 16 : 2, out);
    }
    const char *end = skip_digits(digits, 10);
    if (!end[is_one_of(*end, "lL")]) {
        return read_integer(digits, digits[0] == '0' ? 8 : 10, out);
    }
    if (*end == '.') {
        end = skip_digits(end + 1, 10);
    }
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (same_name(end, units[i].suffix)) {
            return read_duration(digits, end, units[i].milliseconds, out);
        }
    }
    if (is_one_of(*end, "hmsHMS")) {
        return "has an unknown unit; a duration ends in 'ms', 's' or 'min'";
    }
    return read_real(digits, end, out);
}

/* Reads what follows a backslash. False if it is no escape. */
static bool read_escape(const char **cursor, uint32_t *code)
{
    static const char letters[] = "btnfrs\"'\\";
    static const char meanings[] = "\b\t\n\f\r \"'\\";
    const char *at = *cursor;
    if (is_one_of(*at, letters)) {
        *code = (uint32_t)meanings[strchr(letters, *at) - letters];
        *cursor = at + 1;
        return true;
    }
    unsigned base = *at == 'u' ? 16 : 8;
    int most = base == 16 ? 4 : 2 + (*at <= '3');
    int count = 0;
    at += strspn(at, "u");
    for (*code = 0; count < most && digit_value(*at) < base; count++) {
        *code = *code * base + digit_value(*at++);
    }
    *cursor = at;
    return base == 16 ? count == most : count > 0;
}

/* Joins the escape of a high surrogate with that of a low one after it. */
static uint32_t join_surrogates(uint32_t high, const char **cursor)
{
    const char *at = *cursor + 1;
    uint32_t low;
    if (high >> 10 != 0xD800 >> 10 || **cursor != '\\' || !read_escape(&at, &low) ||
        low >> 10 != 0xDC00 >> 10) {
        return high;
    }
    *cursor = at;
    return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

static void report_escape(diagnostics *log, const char *spelling, const char *backslash,
                          location where)
{
    for (const char *at = spelling; at < backslash; at++) {
        where.column += !continues_character(*at);
    }
    imp_error(log, where, "%s",
              backslash[1] == 'u' ? "'\\u' must be followed by four hexadecimal digits"
                                  : "unknown escape; write '\\\\' for a backslash");
}

static void read_quoted(diagnostics *log, const char *spelling, location where, literal *out)
{
    text bytes = {.allocator = &log->scratch->allocator};
    uint32_t code = 0;
    size_t count = 0;
    for (const char *at = spelling + 1; *at != *spelling; count++) {
        const char *start = at;
        code = imp_read_character(&at);
        if (code == '\\' && !read_escape(&at, &code)) {
            report_escape(log, spelling, start, where);
            return;
        }
        code = join_surrogates(code, &at);
        imp_write_character(&bytes, code);
    }
    if (*spelling == '\'' && (count != 1 || code > UINT16_MAX)) {
        imp_error(log, where, "single quotes hold one char; a String is in double quotes");
    } else if (*spelling == '\'') {
        *out = (literal){.type = TYPE_CHAR, .value = int_cell(code)};
    } else if (bytes.bytes.count > LIMIT_STRING_BYTES) {
        imp_error(log, where, "this String is too long (the limit is %d bytes)",
                  LIMIT_STRING_BYTES);
    } else {
        out->type = TYPE_STRING;
        out->string = (string_def){imp_text_string(&bytes), (uint32_t)bytes.bytes.count};
    }
}

const literal *imp_read_literal(diagnostics *log, const char *spelling, location where)
{
    literal *result = ARENA_NEW(log->scratch, literal);
    result->type = TYPE_INVALID;
    if (is_one_of(*spelling, "\"'")) {
        read_quoted(log, spelling, where, result);
        return result;
    }
    const char *problem = read_number(spelling, result);
    if (problem) {
        imp_error(log, where, "'%.60s' %s", spelling, problem);
    }
    return result;
}
