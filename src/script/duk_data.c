#include "script/duk_data.h"

#include "script/duk_text.h"
#include "script/duk_xml.h"
#include "scxml/xml.h"

#define MARK "$impel"

/* Runs of white space become one space, and none is left at either end. */
static void push_normalized(duk_context *js, const char *words, size_t length)
{
    char *out = duk_push_fixed_buffer(js, length + 1);
    size_t count = 0;
    for (const char *at = words + strspn(words, XML_BLANKS); *at; at += strspn(at, XML_BLANKS)) {
        size_t word = strcspn(at, XML_BLANKS);
        if (count != 0) {
            out[count++] = ' ';
        }
        memcpy(out + count, at, word);
        count += word;
        at += word;
    }
    imp_push_text(js, out, count);
    duk_remove(js, -2);
}

static void push_marked(duk_context *js, const char *name)
{
    if (strcmp(name, "undefined") == 0) {
        duk_push_undefined(js);
    } else if (!imp_push_xml(js, name, strlen(name))) {
        duk_push_string(js, name);
        duk_to_number(js, -1);
    }
}

/* Replaces each mark within the value on top, which is as deep as JSON may be. */
static void revive(duk_context *js)
{
    if (!duk_is_object(js, -1)) {
        return;
    }
    duk_require_stack(js, 8);
    duk_idx_t holder = duk_get_top_index(js);
    duk_get_prop_string(js, holder, MARK);
    if (duk_is_string(js, -1)) {
        /* The scratch text is about to be used again. */
        text *name = &imp_script_of(js)->result;
        imp_pull_text(js, -1, name);
        push_marked(js, imp_text_string(name));
        duk_replace(js, holder);
    } else {
        duk_enum(js, holder, DUK_ENUM_OWN_PROPERTIES_ONLY);
        while (duk_next(js, -1, true)) {
            revive(js);
            duk_def_prop(js, holder, DUK_DEFPROP_HAVE_VALUE);
        }
    }
    duk_set_top(js, holder + 1);
}

static duk_ret_t parse_json(duk_context *js, void *job)
{
    (void)job;
    duk_json_decode(js, -1);
    return 1;
}

void imp_push_data(duk_context *js, const char *bytes, size_t length)
{
    if (imp_push_xml(js, bytes, length)) {
        return;
    }
    imp_push_text(js, bytes, length);
    if (duk_safe_call(js, parse_json, NULL, 1, 1) == DUK_EXEC_SUCCESS) {
        if (strstr(bytes, MARK)) {
            revive(js);
        }
        return;
    }
    if (!duk_is_syntax_error(js, -1)) {
        (void)duk_throw(js);
    }
    duk_pop(js);
    push_normalized(js, bytes, length);
}

/* Pushes the name of a value that JSON lacks. False if it is no such value. */
static bool push_mark_name(duk_context *js, duk_idx_t value)
{
    double number = duk_get_number_default(js, value, 1);
    if (duk_is_undefined(js, value) || duk_is_function(js, value) || duk_is_symbol(js, value)) {
        duk_push_string(js, "undefined");
    } else if (number == 0 && signbit(number)) {
        duk_push_string(js, "-0");
    } else if (!isfinite(number)) {
        duk_push_number(js, number);
        duk_to_string(js, -1);
    } else {
        return imp_push_xml_text(js, value);
    }
    return true;
}

/* A replacer for JSON.stringify. */
static duk_ret_t mark_value(duk_context *js)
{
    if (push_mark_name(js, 1)) {
        duk_push_bare_object(js);
        duk_swap_top(js, -2);
        duk_put_prop_string(js, -2, MARK);
    }
    return 1;
}

void imp_encode_data(duk_context *js)
{
    duk_idx_t value = duk_get_top_index(js);
    if (!imp_push_xml_text(js, value)) {
        imp_push_stashed(js, STASH_STRINGIFY);
        duk_dup(js, value);
        duk_push_c_function(js, mark_value, 2);
        duk_call(js, 2);
    }
    duk_replace(js, value);
}

static duk_ret_t write_json(duk_context *js, void *job)
{
    (void)job;
    duk_json_encode(js, -1);
    return 1;
}

void imp_display_value(duk_context *js)
{
    duk_idx_t value = duk_get_top_index(js);
    if (imp_push_xml_text(js, value)) {
        duk_replace(js, value);
        return;
    }
    if (duk_is_object(js, value) && !duk_is_function(js, value) && !duk_is_error(js, value)) {
        duk_dup(js, value);
        /* One that holds itself has no JSON, and that of a date or the like is only a string. */
        if (duk_safe_call(js, write_json, NULL, 1, 1) == DUK_EXEC_SUCCESS &&
            strspn(duk_get_string_default(js, -1, ""), "[{") != 0) {
            duk_replace(js, value);
        }
        duk_set_top(js, value + 1);
    }
    duk_to_string(js, value);
}
