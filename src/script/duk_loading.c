/* Reads what duk_saving.c writes. A rejection jumps over Duktape, whose heap goes with the pool. */
#include "script/saving.h"

#include "lang/unicode.h"
#include "script/duk_heap.h"

typedef struct script_reader {
    loader *loader;
    const datum *saved;
    duk_context *js;
    duk_idx_t objects, closer; /* an array of them, and Object.preventExtensions */
    uint32_t object_count;
} script_reader;

/* Other bytes could make a symbol, and some symbols lead to Duktape's own data. */
static bool is_cesu(const datum *words)
{
    for (const char *at = words->bytes; at < words->bytes + words->length;) {
        unsigned char lead = (unsigned char)*at++;
        if ((lead >= 0x80 && lead < 0xC2) || lead > 0xF4) {
            return false;
        }
        for (int left = (lead >= 0xC2) + (lead >= 0xE0) + (lead >= 0xF0); left > 0; left--) {
            if (!continues_character(*at++)) {
                return false;
            }
        }
    }
    return true;
}

static void push_marked(const script_reader *self, const datum *saved)
{
    if (imp_load_flag(self->loader, saved, "undefined")) {
        duk_push_undefined(self->js);
    } else if (imp_load_flag(self->loader, saved, "global")) {
        duk_push_global_object(self->js);
    } else if (imp_load_flag(self->loader, saved, "ioprocessors")) {
        imp_push_stashed(self->js, STASH_PROCESSORS);
    } else {
        int64_t number = imp_load_integer(self->loader, saved, "object", 1, self->object_count);
        duk_get_prop_index(self->js, self->objects, (duk_uarridx_t)number - 1);
    }
}

static void push_saved(const script_reader *self, const datum *saved)
{
    imp_script_of(self->js)->work = 0; /* only the limit on size holds */
    if (!saved || saved->kind == DATUM_NULL) {
        duk_push_null(self->js);
    } else if (saved->kind == DATUM_TRUE || saved->kind == DATUM_FALSE) {
        duk_push_boolean(self->js, saved->kind == DATUM_TRUE);
    } else if (saved->kind == DATUM_REAL) {
        duk_push_number(self->js, canonical_real(saved->real).d);
    } else if (saved->kind == DATUM_TEXT && is_cesu(saved)) {
        duk_push_lstring(self->js, saved->bytes, saved->length);
    } else {
        push_marked(self, imp_load_datum(self->loader, saved, NULL, DATUM_MAP));
    }
}

static const datum *list_at(const script_reader *self, const datum *map, const char *key)
{
    return imp_load_datum(self->loader, map, key, DATUM_LIST);
}

static duk_uint_t unless(const script_reader *self, const datum *saved, const char *key,
                         duk_uint_t attribute)
{
    return imp_load_flag(self->loader, saved, key) ? 0 : attribute;
}

/* Fills the object on top, and pops it. */
static void fill(const script_reader *self, const datum *saved)
{
    enum { DEFINED = DUK_DEFPROP_HAVE_VALUE | DUK_DEFPROP_HAVE_WEC };
    duk_context *js = self->js;
    duk_uarridx_t index = 0;
    FOR_EACH_DATUM (each, list_at(self, saved, "items")) {
        push_saved(self, each);
        duk_put_prop_index(js, -2, index++);
    }
    FOR_EACH_DATUM (each, list_at(self, saved, "properties")) {
        push_saved(self, imp_datum_at(each, "name"));
        push_saved(self, imp_datum_at(each, "value"));
        duk_def_prop(js, -3,
                     DEFINED | unless(self, each, "read_only", DUK_DEFPROP_WRITABLE) |
                         unless(self, each, "hidden", DUK_DEFPROP_ENUMERABLE) |
                         unless(self, each, "permanent", DUK_DEFPROP_CONFIGURABLE));
    }
    if (duk_is_array(js, -1)) {
        duk_push_string(js, "length");
        duk_push_uint(js,
                      (duk_uint_t)imp_load_integer(self->loader, saved, "length", 0, UINT32_MAX));
        duk_def_prop(js, -3,
                     DUK_DEFPROP_HAVE_VALUE | DUK_DEFPROP_HAVE_WRITABLE |
                         unless(self, saved, "fixed_length", DUK_DEFPROP_WRITABLE));
    }
    if (imp_load_flag(self->loader, saved, "closed")) {
        duk_dup(js, self->closer);
        duk_swap_top(js, -2);
        duk_call(js, 1);
    }
    duk_pop(js);
}

static void push_empty(const script_reader *self, const datum *saved)
{
    bool is_bare = imp_load_flag(self->loader, saved, "bare");
    imp_script_of(self->js)->work = 0;
    if (imp_datum_at(saved, "length")) {
        (is_bare ? duk_push_bare_array : duk_push_array)(self->js);
    } else {
        (is_bare ? duk_push_bare_object : duk_push_object)(self->js);
    }
}

static duk_ret_t load(duk_context *js, void *job)
{
    script_reader *self = job;
    const datum *objects = list_at(self, self->saved, "objects");
    duk_get_global_string(js, "Object");
    duk_get_prop_string(js, -1, "preventExtensions");
    self->closer = duk_get_top_index(js);
    self->objects = duk_push_bare_array(js);
    FOR_EACH_DATUM (each, objects) {
        push_empty(self, each);
        duk_put_prop_index(js, self->objects, self->object_count++);
    }
    duk_uarridx_t index = 0;
    FOR_EACH_DATUM (each, objects) {
        duk_get_prop_index(js, self->objects, index++);
        fill(self, each);
    }
    duk_push_global_object(js);
    fill(self, self->saved);
    push_saved(self, imp_datum_at(self->saved, "event"));
    imp_stash(js, STASH_EVENT);
    return 0;
}

void imp_load_script(loader *self, const datum *saved, script *into)
{
    script_reader reader = {.loader = self, .saved = saved, .js = into->js};
    if (!imp_script_call(into, NULL, load, &reader)) {
        imp_reject_save(self, "a chart's variables cannot be made: %s",
                        imp_script_failure(into).words);
    }
}
