/* Duktape itself, and the functions that reach into it. */
#define DUK_COMPILING_DUKTAPE
#include "script/duk.h"

#include "base/limits.h"
#include "base/power.h"
#include "base/root.h"
#include "base/trig.h"
#include "script/duk_survey.h"

static double arc_tangent(double x)
{
    return imp_atan2(x, 1);
}

/* Exact for a power of two. */
static double binary_log(double x)
{
    int exponent = 0;
    return frexp(x, &exponent) == 0.5 ? exponent - 1 : imp_log(x) / imp_log(2);
}

/* A third is not exact, which one step of Newton's method makes up for. */
static double cube_root(double x)
{
    if (x == 0 || !isfinite(x)) {
        return x;
    }
    double root = copysign(imp_power(fabs(x), 1.0 / 3), x);
    return root + (x / (root * root) - root) / 3;
}

/* The C library's results differ from one machine to the next. */
#undef DUK_SIN
#undef DUK_COS
#undef DUK_TAN
#undef DUK_ASIN
#undef DUK_ACOS
#undef DUK_ATAN
#undef DUK_ATAN2
#undef DUK_EXP
#undef DUK_LOG
#undef DUK_LOG2
#undef DUK_LOG10
#undef DUK_POW
#undef DUK_SQRT
#undef DUK_CBRT
#define DUK_SIN imp_sin
#define DUK_COS imp_cos
#define DUK_TAN imp_tan
#define DUK_ASIN imp_asin
#define DUK_ACOS imp_acos
#define DUK_ATAN arc_tangent
#define DUK_ATAN2 imp_atan2
#define DUK_EXP imp_exp
#define DUK_LOG imp_log
#define DUK_LOG2 binary_log
#define DUK_LOG10 imp_log10
#define DUK_POW imp_power
#define DUK_SQRT exact_sqrt
#define DUK_CBRT cube_root

#include <duktape.c> /* NOLINT(bugprone-suspicious-include) */

void imp_halt_duktape(duk_context *js)
{
    js->interrupt_counter = 0;
    if (js->heap->ms_prevent_count == 0) {
        js->heap->ms_prevent_count = 1;
    }
}

void imp_release_duktape(duk_context *js)
{
    js->heap->ms_prevent_count = 0;
}

/* Each instruction of work pays for an item of an array, or for this many bytes of a string. */
enum { BYTES_PER_INSTRUCTION = 8 };

static duk_tval *receiver_of(duk_context *js)
{
    return js->valstack_bottom - 1;
}

/* Without running a getter. Zero for anything but a string or an array. */
static size_t length_of(duk_tval *value)
{
    if (DUK_TVAL_IS_STRING(value)) {
        return DUK_HSTRING_GET_BYTELEN(DUK_TVAL_GET_STRING(value));
    }
    duk_hobject *object = DUK_TVAL_IS_OBJECT(value) ? DUK_TVAL_GET_OBJECT(value) : NULL;
    return object && DUK_HOBJECT_IS_ARRAY(object) ? ((duk_harray *)object)->length : 0;
}

static void pay_to_scan(duk_context *js, size_t distance)
{
    size_t work = DUK_TVAL_IS_STRING(receiver_of(js)) ? distance / BYTES_PER_INSTRUCTION : distance;
    if (imp_script_on_scan(js->heap->heap_udata, work)) {
        (void)duk_range_error(js, "too long");
    }
}

static duk_ret_t scan(duk_context *js, duk_c_function built_in)
{
    pay_to_scan(js, length_of(receiver_of(js)));
    return built_in(js);
}

/* It pays afterwards, for as far as it went, so that finding one match after another is linear.
 * Only an array that is mostly holes can be too long for that to be safe. */
static duk_ret_t search(duk_context *js, duk_c_function built_in, bool is_backwards)
{
    double length = (double)length_of(receiver_of(js));
    if (length > LIMIT_SCRIPT_BYTES) {
        return scan(js, built_in);
    }
    double from = duk_get_number_default(js, 1, is_backwards ? length : 0);
    duk_ret_t result_count = built_in(js);
    double found = duk_get_number(js, -1);
    double end = is_backwards ? 0 : length;
    pay_to_scan(js, (size_t)fmin(fabs((found < 0 ? end : found) - from), length));
    return result_count;
}

static duk_ret_t search_string(duk_context *js)
{
    return search(js, duk_bi_string_prototype_indexof_shared, duk_get_current_magic(js) != 0);
}

static duk_ret_t search_array(duk_context *js)
{
    return search(js, duk_bi_array_prototype_indexof_shared, duk_get_current_magic(js) < 0);
}

#define SCANNERS(X)              \
    X(string_prototype_includes) \
    X(string_prototype_replace)  \
    X(string_prototype_split)    \
    X(array_prototype_reverse)   \
    X(array_prototype_shift) X(array_prototype_unshift) X(array_prototype_sort)

#define DEFINE_METERED(name)                         \
    static duk_ret_t metered_##name(duk_context *js) \
    {                                                \
        return scan(js, duk_bi_##name);              \
    }
#define PAIR_METERED(name) {duk_bi_##name, metered_##name},

SCANNERS(DEFINE_METERED)

static duk_c_function metered(duk_c_function built_in)
{
    static const duk_c_function pairs[][2] = {
        {duk_bi_string_prototype_indexof_shared, search_string},
        {duk_bi_array_prototype_indexof_shared, search_array},
        SCANNERS(PAIR_METERED)};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        if (pairs[i][0] == built_in) {
            return pairs[i][1];
        }
    }
    return built_in;
}

static void meter_methods(duk_context *js, int prototype)
{
    duk_hobject *holder = js->builtins[prototype];
    for (uint32_t i = 0; i < DUK_HOBJECT_GET_ENEXT(holder); i++) {
        duk_tval *value = DUK_HOBJECT_E_GET_VALUE_TVAL_PTR(js->heap, holder, i);
        if (DUK_TVAL_IS_OBJECT(value) && DUK_HOBJECT_IS_NATFUNC(DUK_TVAL_GET_OBJECT(value))) {
            duk_hnatfunc *native = (duk_hnatfunc *)DUK_TVAL_GET_OBJECT(value);
            native->func = metered(native->func);
        }
    }
}

void imp_meter_duktape(duk_context *js)
{
    meter_methods(js, DUK_BIDX_STRING_PROTOTYPE);
    meter_methods(js, DUK_BIDX_ARRAY_PROTOTYPE);
}

static js_kind kind_of_object(duk_context *js, duk_hobject *object)
{
    if (DUK_HOBJECT_IS_NATFUNC(object) || DUK_HOBJECT_IS_PROXY(object)) {
        return JS_NATIVE;
    }
    if (DUK_HOBJECT_IS_CALLABLE(object)) {
        return JS_FUNCTION;
    }
    bool is_array = DUK_HOBJECT_IS_ARRAY(object);
    const duk_hobject *prototype = DUK_HOBJECT_GET_PROTOTYPE(js->heap, object);
    int usual = is_array ? DUK_BIDX_ARRAY_PROTOTYPE : DUK_BIDX_OBJECT_PROTOTYPE;
    if (prototype && prototype != js->builtins[usual]) {
        return JS_OTHER;
    }
    if (is_array) {
        return JS_ARRAY;
    }
    return DUK_HOBJECT_GET_CLASS_NUMBER(object) == DUK_HOBJECT_CLASS_OBJECT ? JS_OBJECT : JS_OTHER;
}

static js_value survey_object(duk_context *js, duk_hobject *object)
{
    js_value seen = {.kind = kind_of_object(js, object),
                     .object = object,
                     .prototype = DUK_HOBJECT_GET_PROTOTYPE(js->heap, object),
                     .is_extensible = DUK_HOBJECT_HAS_EXTENSIBLE(object)};
    if (seen.kind == JS_ARRAY) {
        seen.length = ((duk_harray *)object)->length;
        seen.has_fixed_length = ((duk_harray *)object)->length_nonwritable;
    }
    return seen;
}

static js_value survey_string(duk_hstring *words)
{
    return (js_value){.kind = DUK_HSTRING_HAS_SYMBOL(words) ? JS_SYMBOL : JS_STRING,
                      .bytes = (const char *)DUK_HSTRING_GET_DATA(words),
                      .length = (uint32_t)DUK_HSTRING_GET_BYTELEN(words)};
}

static js_value survey_value(duk_context *js, duk_tval *value)
{
    if (DUK_TVAL_IS_OBJECT(value)) {
        return survey_object(js, DUK_TVAL_GET_OBJECT(value));
    }
    if (DUK_TVAL_IS_STRING(value)) {
        return survey_string(DUK_TVAL_GET_STRING(value));
    }
    if (DUK_TVAL_IS_NUMBER(value)) {
        return (js_value){.kind = JS_NUMBER, .number = DUK_TVAL_GET_NUMBER(value)};
    }
    if (DUK_TVAL_IS_BOOLEAN(value)) {
        return (js_value){.kind = JS_BOOLEAN, .number = DUK_TVAL_GET_BOOLEAN(value)};
    }
    if (DUK_TVAL_IS_NULL(value)) {
        return (js_value){.kind = JS_NULL};
    }
    return (js_value){.kind = DUK_TVAL_IS_UNDEFINED(value) ? JS_UNDEFINED : JS_OTHER};
}

js_value imp_js_globals(duk_context *js)
{
    return survey_object(js, js->builtins[DUK_BIDX_GLOBAL]);
}

js_value imp_js_stash(duk_context *js)
{
    return survey_value(js, duk_hobject_find_entry_tval_ptr_stridx(js->heap, js->heap->heap_object,
                                                                   DUK_STRIDX_INT_VALUE));
}

/* False if it has been deleted. */
static bool survey_entry(duk_context *js, duk_hobject *holder, uint32_t entry, js_property *out)
{
    duk_hstring *key = DUK_HOBJECT_E_GET_KEY(js->heap, holder, entry);
    if (!key) {
        return false;
    }
    unsigned flags = DUK_HOBJECT_E_GET_FLAGS(js->heap, holder, entry);
    duk_propvalue *held = DUK_HOBJECT_E_GET_VALUE_PTR(js->heap, holder, entry);
    *out = (js_property){.name = survey_string(key),
                         .index = DUK_HSTRING_GET_ARRIDX_SLOW(key),
                         .attributes = flags & DUK_DEFPROP_WEC};
    if (flags & DUK_PROPDESC_FLAG_ACCESSOR) {
        bool is_native = held->a.get && DUK_HOBJECT_IS_NATFUNC(held->a.get);
        out->value.kind = is_native ? JS_NATIVE : JS_ACCESSOR;
    } else {
        out->value = survey_value(js, &held->v);
    }
    return true;
}

bool imp_js_next(duk_context *js, const js_value *holder, uint32_t *cursor, js_property *out)
{
    duk_hobject *object = holder->object;
    uint32_t items = object ? DUK_HOBJECT_GET_ASIZE(object) : 0;
    while (*cursor < items) {
        duk_tval *item = DUK_HOBJECT_A_GET_VALUE_PTR(js->heap, object, *cursor);
        uint32_t index = (*cursor)++;
        if (!DUK_TVAL_IS_UNUSED(item)) {
            *out = (js_property){
                .index = index, .attributes = DUK_DEFPROP_WEC, .value = survey_value(js, item)};
            return true;
        }
    }
    while (object && *cursor - items < DUK_HOBJECT_GET_ENEXT(object)) {
        if (survey_entry(js, object, (*cursor)++ - items, out)) {
            return true;
        }
    }
    return false;
}
