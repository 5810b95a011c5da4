/* Evaluates a chart's expressions. Each function of script.h here has a task, which may throw. */
#include "script/duk_cells.h"
#include "script/duk_data.h"
#include "script/duk_text.h"

typedef enum source_form { FORM_PROGRAM, FORM_VALUE, FORM_PLACE, FORM_NAME } source_form;

/* What makes a function of each form. Strict code cannot assign to what was never declared. */
static const char *const wrappings[][2] = {
    [FORM_PROGRAM] = {"", ""},
    [FORM_VALUE] = {"function(){return(", ")}"},
    [FORM_PLACE] = {"function($impel){'use strict';(", ")=$impel}"},
    [FORM_NAME] = {"function(", "){'use strict'}"}};

/* What a task works on and gives back. Each uses a few of these. */
typedef struct errand {
    const action *action;
    const expression *expression;
    const event_content *content;
    const shape *layout;
    const cell *cells;
    const char *words;
    const string *data;
    uint32_t number;
    bool holds;
} errand;

static void compile(duk_context *js, const expression *source, source_form form)
{
    duk_push_string(js, wrappings[form][0]);
    imp_push_words(js, source->text);
    if (form != FORM_PROGRAM) {
        /* People end an expression as they would a statement. */
        duk_trim(js, -1);
        duk_size_t length = duk_get_length(js, -1);
        if (length != 0 && duk_char_code_at(js, -1, length - 1) == ';') {
            duk_substring(js, -1, 0, length - 1);
        }
    }
    duk_push_string(js, strstr(source->text, "//") ? "\n" : "");
    duk_push_string(js, wrappings[form][1]);
    duk_concat(js, 4);
    duk_push_sprintf(js, "%lu", (unsigned long)source->where.line);
    duk_compile(js, form == FORM_PROGRAM ? 0 : DUK_COMPILE_FUNCTION);
}

static void push_compiled(duk_context *js, const expression *source, source_form form)
{
    script *self = imp_script_of(js);
    self->where = source->where;
    uint64_t hash = imp_hash_number((uintptr_t)source + form);
    void *known = imp_table_find(&self->compiled, hash, NULL, NULL);
    if (known) {
        duk_push_heapptr(js, known);
        return;
    }
    int64_t own_work = self->work - self->upkeep;
    compile(js, source, form);
    self->upkeep = self->work - own_work;
    imp_push_stashed(js, STASH_FUNCTIONS);
    duk_dup(js, -2);
    duk_put_prop_index(js, -2, self->compiled.count);
    duk_pop(js);
    imp_require_memory(
        js, imp_table_add(&self->compiled, &self->allocator, hash, duk_get_heapptr(js, -1)));
}

static void push_value(duk_context *js, const expression *source)
{
    push_compiled(js, source, FORM_VALUE);
    duk_call(js, 0);
}

/* Pops the value. */
static void assign(duk_context *js, const expression *target)
{
    push_compiled(js, target, FORM_PLACE);
    duk_swap_top(js, -2);
    duk_call(js, 1);
    duk_pop(js);
}

/* Pops the value. An id need not be a name that ECMAScript could write. */
static void set_variable(duk_context *js, const char *name)
{
    duk_push_global_object(js);
    imp_push_words(js, name);
    duk_pull(js, -3);
    duk_put_prop(js, -3);
    duk_pop(js);
}

static void declare(duk_context *js, const char *name)
{
    duk_push_global_object(js);
    imp_push_words(js, name);
    if (!duk_has_prop(js, -2)) {
        duk_push_undefined(js);
        set_variable(js, name);
    }
    duk_pop(js);
}

static duk_ret_t import_cells(duk_context *js, void *job)
{
    const errand *given = job;
    duk_push_global_object(js);
    imp_put_cells(js, given->layout, given->cells);
    return 0;
}

bool imp_script_import(script *self, script_host *host, const shape *layout, const cell *cells)
{
    return imp_script_call(self, host, import_cells, &(errand){.layout = layout, .cells = cells});
}

static duk_ret_t declare_named(duk_context *js, void *job)
{
    const errand *given = job;
    declare(js, given->words);
    return 0;
}

bool imp_script_declare(script *self, script_host *host, const char *name)
{
    return imp_script_call(self, host, declare_named, &(errand){.words = name});
}

static void push_assigned(duk_context *js, const action *done)
{
    if (done->value) {
        push_value(js, done->value);
    } else if (done->literal) {
        imp_push_data(js, done->literal, strlen(done->literal));
    } else {
        duk_push_undefined(js);
    }
}

static duk_ret_t perform(duk_context *js, void *job)
{
    const action *done = ((const errand *)job)->action;
    if (done->kind == ACTION_SCRIPT) {
        push_compiled(js, done->value, FORM_PROGRAM);
        duk_call(js, 0);
    } else if (done->kind == ACTION_ASSIGN) {
        push_assigned(js, done);
        assign(js, done->place);
    } else {
        declare(js, done->place->text);
        if (done->value || done->literal) {
            push_assigned(js, done);
            set_variable(js, done->place->text);
        }
    }
    return 0;
}

bool imp_script_perform(script *self, script_host *host, const action *done)
{
    return imp_script_call(self, host, perform, &(errand){.action = done});
}

/* Gives a field to the location that is the expression, or else to the variable of its name. */
static duk_ret_t take_field(duk_context *js, void *job)
{
    errand *given = job;
    imp_push_data(js, given->data->bytes, given->data->length);
    if (duk_is_object(js, -1)) {
        imp_push_words(js, given->words);
        duk_get_prop_desc(js, -2, 0);
        given->holds = duk_is_object(js, -1);
    }
    if (!given->holds) {
        return 0;
    }
    duk_get_prop_string(js, -1, "value");
    if (given->expression) {
        assign(js, given->expression);
    } else {
        set_variable(js, given->words);
    }
    return 0;
}

bool imp_script_take_argument(script *self, script_host *host, const char *name,
                              const string *arguments)
{
    errand job = {.words = name, .data = arguments};
    return arguments && imp_script_call(self, host, take_field, &job) && job.holds;
}

bool imp_script_take_back(script *self, script_host *host, const event_field *field,
                          const string *data)
{
    errand job = {.words = field->name, .expression = field->value, .data = data};
    return !data || imp_script_call(self, host, take_field, &job);
}

static duk_ret_t assign_words(duk_context *js, void *job)
{
    const errand *given = job;
    imp_push_words(js, given->words);
    assign(js, given->expression);
    return 0;
}

bool imp_script_assign_text(script *self, script_host *host, const expression *target,
                            const char *words)
{
    errand job = {.expression = target, .words = words};
    return imp_script_call(self, host, assign_words, &job);
}

static duk_ret_t test(duk_context *js, void *job)
{
    errand *given = job;
    push_value(js, given->expression);
    given->holds = duk_to_boolean(js, -1);
    return 0;
}

bool imp_script_test(script *self, script_host *host, const expression *guard, bool *holds)
{
    errand job = {.expression = guard};
    bool finished = imp_script_call(self, host, test, &job);
    *holds = finished && job.holds;
    return finished;
}

/* For a task that leaves a text in the script's `result`. */
static bool call_for_text(script *self, script_host *host, duk_safe_call_function task, errand job,
                          string **out)
{
    bool finished = imp_script_call(self, host, task, &job);
    *out = finished ? imp_script_keep(self, &self->result) : NULL;
    return finished;
}

static duk_ret_t display(duk_context *js, void *job)
{
    const errand *given = job;
    push_value(js, given->expression);
    imp_display_value(js);
    imp_pull_text(js, -1, &imp_script_of(js)->result);
    return 0;
}

bool imp_script_text(script *self, script_host *host, const expression *value, string **words)
{
    return call_for_text(self, host, display, (errand){.expression = value}, words);
}

static void push_fields(duk_context *js, const event_content *content)
{
    duk_push_bare_object(js);
    for (uint32_t i = 0; i < content->field_count; i++) {
        const event_field *field = &content->fields[i];
        if (field->is_location) {
            push_compiled(js, field->value, FORM_PLACE);
            duk_pop(js);
        }
        imp_push_words(js, field->name);
        push_value(js, field->value);
        duk_put_prop(js, -3);
    }
}

static duk_ret_t encode(duk_context *js, void *job)
{
    const event_content *content = ((const errand *)job)->content;
    if (content->computed.value) {
        push_value(js, content->computed.value);
    } else {
        push_fields(js, content);
    }
    imp_encode_data(js);
    imp_pull_text(js, -1, &imp_script_of(js)->result);
    return 0;
}

bool imp_script_data(script *self, script_host *host, const event_content *content, string **data)
{
    if (content->computed.value || content->field_count != 0) {
        return call_for_text(self, host, encode, (errand){.content = content}, data);
    }
    const char *literal = content->literal;
    *data = literal ? imp_string_create(self->store, NO_MAKER, literal, strlen(literal)) : NULL;
    return true;
}

static void declare_loop_variable(duk_context *js, const expression *name)
{
    if (name) {
        push_compiled(js, name, FORM_NAME);
        duk_pop(js);
        declare(js, name->text);
    }
}

static duk_ret_t open_loop(duk_context *js, void *job)
{
    errand *given = job;
    push_value(js, given->action->value);
    if (!duk_is_array(js, -1)) {
        return duk_type_error(js, "<foreach> needs an array");
    }
    declare_loop_variable(js, given->action->place);
    declare_loop_variable(js, given->action->counter);
    given->number = (uint32_t)duk_get_length(js, -1);
    imp_push_stashed(js, STASH_LOOPS);
    duk_push_bare_array(js);
    for (uint32_t i = 0; i < given->number; i++) {
        duk_get_prop_index(js, -3, i);
        duk_put_prop_index(js, -2, i);
    }
    duk_put_prop_index(js, -2, imp_script_of(js)->loop_depth);
    return 0;
}

bool imp_script_open_loop(script *self, script_host *host, const action *loop, uint32_t *length)
{
    errand job = {.action = loop};
    if (!imp_script_call(self, host, open_loop, &job)) {
        return false;
    }
    self->loop_depth++;
    *length = job.number;
    return true;
}

static duk_ret_t bind_item(duk_context *js, void *job)
{
    const errand *given = job;
    imp_push_stashed(js, STASH_LOOPS);
    duk_get_prop_index(js, -1, imp_script_of(js)->loop_depth - 1);
    duk_get_prop_index(js, -1, given->number);
    assign(js, given->action->place);
    if (given->action->counter) {
        duk_push_uint(js, given->number);
        assign(js, given->action->counter);
    }
    return 0;
}

bool imp_script_bind_item(script *self, script_host *host, const action *loop, uint32_t index)
{
    return imp_script_call(self, host, bind_item, &(errand){.action = loop, .number = index});
}

/* The copy stays until another takes its place, so that the last failure does too. */
void imp_script_close_loop(script *self)
{
    self->loop_depth--;
}
