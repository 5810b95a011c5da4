/* cJSON lets through much that is not JSON, and silently changes some of it. So a line is first
 * checked token by token, and each number is disguised as a string, to come out as it was written.
 */
#include "trace/json.h"

#include "base/limits.h"
#include "base/number.h"
#include "lang/unicode.h"

#include <stdatomic.h>
#include <string.h>

enum { DEEPEST = 64, MOST_KEYS = LIMIT_SLOTS };

/* No UTF-8 has this byte, so no true string begins with it. */
#define NUMBER_MARK "\xFF"

static const char not_json[] = "it is not valid JSON";

/* Every parse writes a global of cJSON's, whichever thread it is on. */
static atomic_flag is_parsing = ATOMIC_FLAG_INIT;

static bool skip_digits(const char **at)
{
    const char *start = *at;
    while (is_decimal_digit(**at)) {
        ++*at;
    }
    return *at > start;
}

static bool skip(const char **at, char either, char other)
{
    bool found = **at == either || **at == other;
    *at += found;
    return found;
}

static bool skip_number(const char **at)
{
    skip(at, '-', '-');
    if (!(skip(at, '0', '0') || skip_digits(at)) || (skip(at, '.', '.') && !skip_digits(at))) {
        return false;
    }
    if (skip(at, 'e', 'E')) {
        skip(at, '+', '-');
        return skip_digits(at);
    }
    return true;
}

/* These return a problem, or NULL. */

static const char *skip_string(const char **at)
{
    for (++*at; !skip(at, '"', '"');) {
        const char *start = *at;
        if ((unsigned char)*start < ' ') {
            return not_json;
        }
        if ((unsigned char)*start >= 0x80) {
            imp_read_character(at);
            if (*at == start + 1) {
                return "it is not UTF-8";
            }
        } else if (*start == '\\' && start[1] == 'u') {
            if (strspn(start + 2, "0123456789abcdefABCDEF") < 4) {
                return not_json;
            }
            if (strncmp(start + 2, "0000", 4) == 0) {
                return "a string holds a NUL";
            }
            *at += strlen("\\u0000");
        } else {
            *at += *start == '\\' && start[1] ? 2 : 1;
        }
    }
    return NULL;
}

static const char *disguise_numbers(const char *at, const char *end, text *out)
{
    const char *copied = at;
    for (int depth = 0; at < end;) {
        const char *start = at;
        if (*at == '"') {
            const char *problem = skip_string(&at);
            if (problem) {
                return problem;
            }
        } else if (*at == '-' || is_decimal_digit(*at)) {
            if (!skip_number(&at)) {
                return not_json;
            }
            imp_text_append(out, copied, (size_t)(start - copied));
            imp_text_append(out, "\"" NUMBER_MARK, 2);
            imp_text_append(out, start, (size_t)(at - start));
            imp_text_append(out, "\"", 1);
            copied = at;
        } else if ((unsigned char)*at < ' ' && *at != '\t') {
            return not_json;
        } else {
            depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
            if (depth > DEEPEST) {
                return "it is nested too deeply";
            }
            at++;
        }
    }
    imp_text_append(out, copied, (size_t)(end - copied));
    return NULL;
}

static const char *check_keys(const json *object)
{
    size_t count = 0;
    JSON_FOR_EACH(member, object)
    {
        if (member->string[0] == NUMBER_MARK[0]) {
            return not_json;
        }
        if (++count > MOST_KEYS) {
            return "an object has too many keys";
        }
        for (const json *earlier = object->child; earlier != member; earlier = earlier->next) {
            if (strcmp(earlier->string, member->string) == 0) {
                return "an object has the same key twice";
            }
        }
    }
    return NULL;
}

static const char *unmask_numbers(json *item)
{
    if (item->type == cJSON_String && item->valuestring[0] == NUMBER_MARK[0]) {
        memmove(item->valuestring, item->valuestring + 1, strlen(item->valuestring));
        item->type = cJSON_Raw;
    }
    const char *problem = item->type == cJSON_Object ? check_keys(item) : NULL;
    for (json *child = item->child; child && !problem; child = child->next) {
        problem = unmask_numbers(child);
    }
    return problem;
}

json *imp_json_parse(const char *line, size_t length, text *scratch, const char **problem)
{
    imp_text_clear(scratch);
    *problem = disguise_numbers(line, line + length, scratch);
    if (*problem || scratch->failed) {
        return NULL;
    }
    while (atomic_flag_test_and_set_explicit(&is_parsing, memory_order_acquire)) {
    }
    json *tree =
        cJSON_ParseWithLengthOpts(imp_text_string(scratch), scratch->bytes.count + 1, NULL, true);
    atomic_flag_clear_explicit(&is_parsing, memory_order_release);
    *problem = tree ? unmask_numbers(tree) : not_json;
    if (*problem) {
        cJSON_Delete(tree);
        return NULL;
    }
    return tree;
}
