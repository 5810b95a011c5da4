#include "splice.h"

#include "fuzz.h"

#include <ctype.h>
#include <string.h>

typedef enum unit { WORD, LINE, STATEMENT, GROUP, UNIT_COUNT } unit;

static bool is_among(char c, const char *set)
{
    return c && strchr(set, c);
}

static bool is_in_word(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '#';
}

static bool begins(unit kind, span text, size_t at)
{
    const char *before = at > 0 ? &text.bytes[at - 1] : "\n";
    switch (kind) {
    case WORD:
        return is_in_word(text.bytes[at]) && !is_in_word(*before);
    case LINE:
        return *before == '\n';
    case STATEMENT:
        return is_among(*before, ";{}[,>");
    default:
        return is_among(text.bytes[at], "([{");
    }
}

/* These give the length of the unit that `rest` begins with. */

static size_t element_length(span rest)
{
    int depth = 0;
    for (size_t i = 1; i < rest.length; i++) {
        const char *pair = &rest.bytes[i - 1];
        depth += pair[0] != '<' ? 0 : pair[1] == '/' ? -1 : 1;
        if (pair[1] == '>' && (depth -= pair[0] == '/') <= 0) {
            return i + 1;
        }
    }
    return rest.length;
}

static size_t balanced_length(span rest, unit kind)
{
    int depth = 0;
    for (size_t i = 0; i < rest.length; i++) {
        char c = rest.bytes[i];
        depth += is_among(c, "([{") - is_among(c, ")]}");
        if (depth < 0) {
            return i;
        }
        if (depth == 0 && (kind == GROUP || is_among(c, ";,}"))) {
            return i + 1 + (kind != GROUP && i + 1 < rest.length && rest.bytes[i + 1] == ',');
        }
    }
    return rest.length;
}

static size_t unit_length(span rest, unit kind)
{
    size_t length = 0;
    while (length < rest.length && (kind == WORD   ? is_in_word(rest.bytes[length])
                                    : kind == LINE ? rest.bytes[length] != '\n'
                                                   : is_among(rest.bytes[length], " \n"))) {
        length++;
    }
    if (kind == WORD || length == rest.length) {
        return length;
    }
    if (kind == LINE) {
        return length + 1;
    }
    return rest.bytes[length] == '<' ? element_length(rest) : balanced_length(rest, kind);
}

static span draw_unit(span text, unit kind, uint64_t *random)
{
    size_t at = draw(random, text.length);
    while (at > 0 && !begins(kind, text, at)) {
        at--;
    }
    span rest = {text.bytes + at, text.length - at};
    return (span){rest.bytes, unit_length(rest, kind)};
}

/* For how many bytes the same comes before both. */
static size_t likeness(span text, span part, span donor, span other)
{
    size_t count = 0;
    while (part.bytes - count > text.bytes && other.bytes - count > donor.bytes &&
           *(part.bytes - count - 1) == *(other.bytes - count - 1)) {
        count++;
    }
    return count;
}

/* Of a few that differ from the part, the one that stands in the most similar place. */
static span draw_substitute(span text, span part, span donor, unit kind, uint64_t *random)
{
    span best = draw_unit(donor, kind, random);
    for (size_t tries = draw(random, 40); tries > 0; tries--) {
        span other = draw_unit(donor, kind, random);
        if (!same_span(other, part) &&
            likeness(text, part, donor, other) >= likeness(text, part, donor, best)) {
            best = other;
        }
    }
    return best;
}

static span draw_extreme(uint64_t *random)
{
    static const char *const extremes[] = {"0",
                                           "1",
                                           "2",
                                           "-1",
                                           "255",
                                           "65536",
                                           "2147483647",
                                           "-2147483648",
                                           "4294967295",
                                           "1e308",
                                           "1e-320",
                                           "0.5",
                                           "null",
                                           "9007199254740992",
                                           "9223372036854775807",
                                           "9223372036854775807L",
                                           "\"9223372036854775806\""};
    const char *drawn = extremes[draw(random, COUNT_OF(extremes))];
    return (span){drawn, strlen(drawn)};
}

splice draw_splice(span text, span donor, uint64_t *random)
{
    unit kind = (unit)draw(random, UNIT_COUNT);
    span part = draw_unit(text, kind, random);
    size_t lot = draw(random, 4);
    if (kind == WORD && lot < 2 && isdigit((unsigned char)part.bytes[0])) {
        return (splice){part, draw_extreme(random)};
    }
    span other = draw_substitute(text, part, donor, kind, random);
    if (kind == WORD || kind == GROUP || lot == 0) {
        return (splice){part, other};
    }
    return lot == 1 ? (splice){part, {"", 0}} : (splice){{part.bytes, 0}, other};
}
