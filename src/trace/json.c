#include "trace/json.h"

#include "base/number.h"
#include "lang/unicode.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char hex_digits[] = "0123456789ABCDEF";

static json *node(arena *memory, int type, const char *value)
{
    json *made = ARENA_NEW(memory, json);
    made->type = type;
    made->valuestring = (char *)value;
    return made;
}

json *imp_json_object(arena *memory)
{
    return node(memory, cJSON_Object, NULL);
}

json *imp_json_array(arena *memory)
{
    return node(memory, cJSON_Array, NULL);
}

json *imp_json_null(arena *memory)
{
    return node(memory, cJSON_NULL, NULL);
}

json *imp_json_bool(arena *memory, bool value)
{
    return node(memory, value ? cJSON_True : cJSON_False, NULL);
}

json *imp_json_add(json *parent, const char *key, json *child)
{
    if (key) {
        cJSON_AddItemToObjectCS(parent, key, child);
    } else {
        cJSON_AddItemToArray(parent, child);
    }
    return child;
}

bool imp_json_print(text *out, const json *tree)
{
    size_t start = out->bytes.count;
    for (size_t room = 256; room <= JSON_LINE_LIMIT; room *= 2) {
        if (room * 2 <= out->bytes.capacity - start) {
            continue;
        }
        if (!VEC_RESERVE(out->allocator, &out->bytes, start + room)) {
            break;
        }
        if (cJSON_PrintPreallocated((json *)tree, out->bytes.items + start, (int)room, false)) {
            out->bytes.count += strlen(out->bytes.items + start);
            return true;
        }
        out->bytes.items[start] = '\0';
    }
    out->failed = true;
    return false;
}

/* Integers. */

static json *whole_number(arena *memory, bool negative, uint64_t magnitude)
{
    int type = magnitude <= JSON_SAFE_INTEGER ? cJSON_Raw : cJSON_String;
    char *at = ARENA_ARRAY(memory, char, NUMBER_TEXT_SIZE) + NUMBER_TEXT_SIZE - 1;
    do {
        *--at = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude > 0);
    if (negative) {
        *--at = '-';
    }
    return node(memory, type, at);
}

json *imp_json_integer(arena *memory, int64_t value)
{
    return whole_number(memory, value < 0, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

json *imp_json_unsigned(arena *memory, uint64_t value)
{
    return whole_number(memory, false, value);
}

/* A tool that has rewritten the trace may have made 1e3 or 1000.0 of 1000. */
static bool read_whole_real(const json *item, uint64_t *magnitude)
{
    double value = 0;
    if (!json_is_number(item) || !imp_json_to_real(item, false, &value) || value != floor(value) ||
        fabs(value) >= (double)JSON_SAFE_INTEGER) {
        return false;
    }
    *magnitude = (uint64_t)fabs(value);
    return true;
}

static bool read_whole_number(const json *item, bool *negative, uint64_t *magnitude)
{
    if (!json_is_number(item) && !cJSON_IsString(item)) {
        return false;
    }
    *negative = item->valuestring[0] == '-';
    const char *at = item->valuestring + *negative;
    *magnitude = 0;
    do {
        unsigned digit = (unsigned)(*at - '0');
        if (digit > 9 || *magnitude > (UINT64_MAX - digit) / 10) {
            return read_whole_real(item, magnitude);
        }
        *magnitude = *magnitude * 10 + digit;
    } while (*++at);
    return true;
}

bool imp_json_to_integer(const json *item, int64_t *out)
{
    bool negative;
    uint64_t magnitude;
    if (!read_whole_number(item, &negative, &magnitude) ||
        magnitude > (uint64_t)INT64_MAX + negative) {
        return false;
    }
    *out = negative && magnitude > 0 ? -(int64_t)(magnitude - 1) - 1 : (int64_t)magnitude;
    return true;
}

bool imp_json_to_unsigned(const json *item, uint64_t *out)
{
    bool negative;
    return read_whole_number(item, &negative, out) && !negative;
}

/* Floating point. Agents cannot tell one NaN from another. */

json *imp_json_real(arena *memory, double value, bool single)
{
    char *digits = ARENA_ARRAY(memory, char, NUMBER_TEXT_SIZE);
    imp_format_real(value, single, digits);
    return node(memory, isfinite(value) ? cJSON_Raw : cJSON_String, digits);
}

static bool read_non_finite(const char *word, double *out)
{
    if (strcmp(word, "NaN") == 0) {
        *out = (double)NAN;
        return true;
    }
    *out = word[0] == '-' ? -HUGE_VAL : HUGE_VAL;
    return strcmp(word + (word[0] == '-'), "Infinity") == 0;
}

bool imp_json_to_real(const json *item, bool single, double *out)
{
    if (!json_is_number(item)) {
        return cJSON_IsString(item) && read_non_finite(item->valuestring, out);
    }
    const char *digits = item->valuestring;
    double magnitude = imp_parse_real(digits, strlen(digits), single);
    *out = digits[0] == '-' ? -magnitude : magnitude;
    return isfinite(magnitude);
}

/* Strings. */

/* The length of the character there, or zero if JSON, as cJSON has it, cannot hold that byte. */
static size_t character_length(const char *at)
{
    const char *next = at;
    uint32_t code = imp_read_character(&next);
    return code == 0 || (code >= 0x80 && next == at + 1) ? 0 : (size_t)(next - at);
}

static json *escaped_bytes(arena *memory, const char *at, const char *end)
{
    char *escaped = imp_arena_array(memory, (size_t)(end - at) + 1, strlen("%FF"));
    for (char *out = escaped; at < end;) {
        size_t length = *at == '%' ? 0 : character_length(at);
        memcpy(out, at, length);
        out += length;
        at += length;
        if (length == 0) {
            unsigned char byte = (unsigned char)*at++;
            *out++ = '%';
            *out++ = hex_digits[byte / 16];
            *out++ = hex_digits[byte % 16];
        }
    }
    json *wrapper = imp_json_object(memory);
    imp_json_add(wrapper, "bytes", node(memory, cJSON_String, escaped));
    return wrapper;
}

json *imp_json_text(arena *memory, const char *bytes, size_t length)
{
    if (!bytes) {
        return imp_json_null(memory);
    }
    for (size_t at = 0, step; at < length; at += step) {
        step = character_length(bytes + at);
        if (step == 0) {
            return escaped_bytes(memory, bytes, bytes + length);
        }
    }
    return node(memory, cJSON_String, bytes);
}

json *imp_json_string(arena *memory, const char *string)
{
    return imp_json_text(memory, string, string ? strlen(string) : 0);
}

const char *imp_json_to_text(const json *item, arena *memory, size_t *length)
{
    const char *at = cJSON_GetStringValue(json_get(item, "bytes"));
    if (!at) {
        const char *plain = cJSON_GetStringValue(item);
        *length = plain ? strlen(plain) : 0;
        return plain;
    }
    char *bytes = ARENA_ARRAY(memory, char, strlen(at) + 1);
    for (*length = 0; *at; ++*length) {
        bytes[*length] = *at++;
        if (bytes[*length] == '%') {
            char pair[] = {at[0], (char)(at[0] ? at[1] : '\0'), '\0'};
            if (strspn(pair, hex_digits) != 2) {
                return NULL;
            }
            bytes[*length] = (char)strtol(pair, NULL, 16);
            at += 2;
        }
    }
    return bytes;
}

const char *imp_json_to_string(const json *item, arena *memory)
{
    size_t length = 0;
    const char *bytes = imp_json_to_text(item, memory, &length);
    return bytes && strlen(bytes) == length ? bytes : NULL;
}
