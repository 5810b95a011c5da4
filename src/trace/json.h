/* JSON in which every value is exact. cJSON holds, prints and parses the trees, but it never
 * converts a number, which it would round and read by the locale: here a number is a raw item that
 * holds its own text. */
#ifndef IMPEL_TRACE_JSON_H
#define IMPEL_TRACE_JSON_H

#include "base/arena.h"
#include "base/text.h"

#include <cjson/cJSON.h>

typedef cJSON json;

/* Beyond this, programs that keep numbers as doubles would round an integer. */
#define JSON_SAFE_INTEGER (INT64_C(1) << 53)

#define JSON_LINE_LIMIT ((size_t)1 << 29)

#define JSON_FOR_EACH(item, parent) \
    for (const json *item = (parent) ? (parent)->child : NULL; item; (item) = (item)->next)

/* Building. The arena must jump if memory runs out. Keys and strings are not copied. */

json *imp_json_object(arena *memory);
json *imp_json_array(arena *memory);
json *imp_json_null(arena *memory);
json *imp_json_bool(arena *memory, bool value);

/* Those that JSON has no safe number for become strings. */
json *imp_json_integer(arena *memory, int64_t value);
json *imp_json_unsigned(arena *memory, uint64_t value);
json *imp_json_real(arena *memory, double value, bool single);

/* Null for NULL. Bytes that are not UTF-8, or hold a NUL, become {"bytes": "caf%E9"}. A NUL must
 * follow them. */
json *imp_json_text(arena *memory, const char *bytes, size_t length);
json *imp_json_string(arena *memory, const char *string);

/* `key` is NULL for an array. Returns the child. */
json *imp_json_add(json *parent, const char *key, json *child);

/* Appends the tree, on one line. False if it does not fit in memory or within JSON_LINE_LIMIT. */
bool imp_json_print(text *out, const json *tree);

/* Reading. Each accepts NULL, and those that convert give false or NULL for another kind of value.
 */

/* A tree for cJSON_Delete; or else NULL, and what is wrong with the line. A NUL must follow it.
 * `scratch` has failed if memory ran out. */
json *imp_json_parse(const char *line, size_t length, text *scratch, const char **problem);

static inline const json *json_get(const json *holder, const char *key)
{
    return cJSON_IsObject(holder) ? cJSON_GetObjectItemCaseSensitive(holder, key) : NULL;
}

static inline size_t json_length(const json *array)
{
    return (size_t)cJSON_GetArraySize(array);
}

static inline bool json_is_number(const json *item)
{
    return cJSON_IsRaw(item);
}

bool imp_json_to_integer(const json *item, int64_t *out);
bool imp_json_to_unsigned(const json *item, uint64_t *out);
bool imp_json_to_real(const json *item, bool single, double *out);

/* A string or bytes, with a NUL after them. The second refuses a NUL among them. */
const char *imp_json_to_text(const json *item, arena *memory, size_t *length);
const char *imp_json_to_string(const json *item, arena *memory);

#endif
