/* A view of a heap that leaves it as it is. Duktape's own interface would allocate, collect garbage
 * and call getters, any of which could change what a script does later. */
#ifndef IMPEL_SCRIPT_DUK_SURVEY_H
#define IMPEL_SCRIPT_DUK_SURVEY_H

#include "script/duk.h"

#include <stdint.h>

typedef enum js_kind {
    JS_UNDEFINED,
    JS_NULL,
    JS_BOOLEAN,
    JS_NUMBER,
    JS_STRING,
    JS_OBJECT, /* plain, as is an array: its prototype is the usual one, or it has none */
    JS_ARRAY,
    JS_SYMBOL,
    JS_ACCESSOR,
    JS_FUNCTION,
    JS_NATIVE, /* a function or an accessor that is written in C, or a proxy */
    JS_OTHER
} js_kind;

typedef struct js_value {
    js_kind kind;
    double number;     /* BOOLEAN, NUMBER */
    const char *bytes; /* STRING, in CESU-8 */
    uint32_t length;   /* STRING, ARRAY */
    void *object;      /* NULL unless it has properties */
    const void *prototype;
    bool is_extensible, has_fixed_length;
} js_value;

#define JS_NO_INDEX UINT32_MAX

typedef struct js_property {
    js_value name; /* undefined if it has only an index */
    uint32_t index;
    unsigned attributes; /* as for duk_def_prop */
    js_value value;
} js_property;

js_value imp_js_globals(duk_context *js);
js_value imp_js_stash(duk_context *js);

/* Steps through an object's own properties, from a `cursor` of zero. False at the end. */
bool imp_js_next(duk_context *js, const js_value *holder, uint32_t *cursor, js_property *out);

#endif
