/* An object is written once, in the script's list "objects", and referred to by its number. */
#include "script/saving.h"

#include "script/duk_heap.h"
#include "script/duk_survey.h"

typedef struct listed {
    js_value value;
    const char *variable; /* through which it was first reached */
    int64_t number;
} listed;

typedef struct script_writer {
    saver *saver;
    document_writer *out;
    duk_context *js;
    const char *chart_name, *variable;
    js_value globals, processors, xml_methods;
    VEC(const listed *) objects;
    table numbers;
} script_writer;

static js_value stashed(duk_context *js, stash_slot slot)
{
    js_value stash = imp_js_stash(js);
    js_property each;
    for (uint32_t cursor = 0; imp_js_next(js, &stash, &cursor, &each);) {
        if (each.index == (uint32_t)slot) {
            return each.value;
        }
    }
    return (js_value){0};
}

static _Noreturn void refuse(const script_writer *self, const js_value *value)
{
    const char *what = "an object that is not plain data";
    if (value->kind == JS_FUNCTION || value->kind == JS_NATIVE) {
        what = "a function";
    } else if (value->kind == JS_SYMBOL) {
        what = "a symbol";
    } else if (value->kind == JS_ACCESSOR) {
        what = "a getter or a setter";
    } else if (value->prototype && value->prototype == self->xml_methods.object) {
        what = "XML";
    }
    imp_refuse_save(self->saver, "the variable '%.80s' of the chart '%s' holds %s", self->variable,
                    self->chart_name, what);
}

static int64_t number_of(script_writer *self, const js_value *value)
{
    arena *scratch = self->saver->scratch;
    uint64_t hash = imp_hash_number((uintptr_t)value->object);
    listed *found = imp_table_find(&self->numbers, hash, NULL, NULL);
    if (!found) {
        found = ARENA_NEW(scratch, listed);
        *found = (listed){*value, self->variable, (int64_t)self->objects.count + 1};
        (void)VEC_PUSH(&scratch->allocator, &self->objects, found);
        (void)imp_table_add(&self->numbers, &scratch->allocator, hash, found);
    }
    return found->number;
}

/* What is not one of the container's own values is a map of one key. */
static void write_marked(script_writer *self, const char *key, const js_value *value)
{
    imp_begin_map(self->out, key);
    if (value->kind == JS_UNDEFINED) {
        imp_write_bool(self->out, "undefined", true);
    } else if (value->object == self->globals.object) {
        imp_write_bool(self->out, "global", true);
    } else if (value->object == self->processors.object) {
        imp_write_bool(self->out, "ioprocessors", true);
    } else if (value->kind == JS_OBJECT || value->kind == JS_ARRAY) {
        imp_write_integer(self->out, "object", number_of(self, value));
    } else {
        refuse(self, value);
    }
    imp_end_datum(self->out);
}

static void write_value(script_writer *self, const char *key, const js_value *value)
{
    if (value->kind == JS_NULL) {
        imp_write_null(self->out, key);
    } else if (value->kind == JS_BOOLEAN) {
        imp_write_bool(self->out, key, value->number != 0);
    } else if (value->kind == JS_NUMBER) {
        imp_write_real(self->out, key, canonical_real(value->number).d);
    } else if (value->kind == JS_STRING) {
        imp_write_bytes(self->out, key, value->bytes, value->length);
    } else {
        write_marked(self, key, value);
    }
}

static void write_property(script_writer *self, const js_property *written)
{
    imp_begin_map(self->out, NULL);
    if (written->index != JS_NO_INDEX) {
        imp_write_real(self->out, "name", written->index);
    } else {
        write_value(self, "name", &written->name);
    }
    write_value(self, "value", &written->value);
    write_flag(self->out, "read_only", !(written->attributes & DUK_DEFPROP_WRITABLE));
    write_flag(self->out, "hidden", !(written->attributes & DUK_DEFPROP_ENUMERABLE));
    write_flag(self->out, "permanent", !(written->attributes & DUK_DEFPROP_CONFIGURABLE));
    imp_end_datum(self->out);
}

static void write_object(script_writer *self, const listed *written)
{
    const js_value *holder = &written->value;
    self->variable = written->variable;
    imp_begin_map(self->out, NULL);
    imp_write_integer(self->out, "number", written->number);
    write_flag(self->out, "bare", !holder->prototype);
    write_flag(self->out, "closed", !holder->is_extensible);
    uint32_t cursor = 0;
    js_property each;
    bool has_more = imp_js_next(self->js, holder, &cursor, &each);
    if (holder->kind == JS_ARRAY) {
        imp_write_integer(self->out, "length", holder->length);
        write_flag(self->out, "fixed_length", holder->has_fixed_length);
        imp_begin_list(self->out, "items");
        for (uint32_t i = 0; has_more && each.index == i && each.attributes == DUK_DEFPROP_WEC;
             i++) {
            write_value(self, NULL, &each.value);
            has_more = imp_js_next(self->js, holder, &cursor, &each);
        }
        imp_end_datum(self->out);
    }
    imp_begin_list(self->out, "properties");
    for (; has_more; has_more = imp_js_next(self->js, holder, &cursor, &each)) {
        write_property(self, &each);
    }
    imp_end_datum(self->out);
    imp_end_datum(self->out);
}

/* Such as `Math`, `parseInt` and `NaN`. A script may have given one of their names a new value. */
static bool is_built_in(const script_writer *self, const js_property *global)
{
    if (global->attributes & DUK_DEFPROP_ENUMERABLE) {
        return false;
    }
    js_property each;
    for (uint32_t cursor = 0; imp_js_next(self->js, &global->value, &cursor, &each);) {
        if (each.value.kind == JS_NATIVE) {
            return true;
        }
    }
    return global->value.kind == JS_NATIVE ||
           (global->attributes == 0 && global->value.kind < JS_STRING);
}

static bool is_named(const js_property *tested, const char *name)
{
    return tested->name.bytes && strcmp(tested->name.bytes, name) == 0;
}

static void require_untouched(const script_writer *self, const js_value *built_in, bool is_global)
{
    js_property each;
    for (uint32_t cursor = 0; imp_js_next(self->js, built_in, &cursor, &each);) {
        bool is_added = each.attributes & DUK_DEFPROP_ENUMERABLE && each.value.kind != JS_NATIVE;
        if (is_added || each.value.kind == JS_FUNCTION) {
            imp_refuse_save(self->saver, "the chart '%s' has changed the built-in '%.80s'",
                            self->chart_name, self->variable);
        }
        if (is_global && is_named(&each, "prototype")) {
            require_untouched(self, &each.value, false);
        }
    }
}

static void write_variables(script_writer *self)
{
    js_property each;
    imp_begin_list(self->out, "properties");
    for (uint32_t cursor = 0; imp_js_next(self->js, &self->globals, &cursor, &each);) {
        self->variable = each.name.kind == JS_STRING ? each.name.bytes : "this";
        if (!is_built_in(self, &each)) {
            write_property(self, &each);
        } else if (each.value.object != self->globals.object) {
            require_untouched(self, &each.value, true);
        }
    }
    imp_end_datum(self->out);
}

void imp_save_script(saver *self, const char *key, const script *saved, const char *chart_name)
{
    script_writer writer = {.saver = self,
                            .out = self->out,
                            .js = saved->js,
                            .chart_name = chart_name,
                            .globals = imp_js_globals(saved->js),
                            .processors = stashed(saved->js, STASH_PROCESSORS),
                            .xml_methods = stashed(saved->js, STASH_XML_METHODS)};
    js_value event = stashed(saved->js, STASH_EVENT);
    imp_begin_map(self->out, key);
    write_variables(&writer);
    writer.variable = "_event";
    write_value(&writer, "event", &event);
    imp_begin_list(self->out, "objects");
    for (size_t i = 0; i < writer.objects.count; i++) { /* which grows as they are written */
        write_object(&writer, writer.objects.items[i]);
    }
    imp_end_datum(self->out);
    imp_end_datum(self->out);
}
