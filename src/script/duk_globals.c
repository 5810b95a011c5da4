#include "script/duk_globals.h"

#include "script/duk_cells.h"
#include "script/duk_data.h"
#include "script/duk_text.h"

#define ACT_NAME DUK_HIDDEN_SYMBOL("act")

/* So that the limit on work also bounds the output of one script. */
enum { WORK_PER_ACT = 4096 };

static const char *const system_variables[] = {[STASH_EVENT] = "_event",
                                               [STASH_NAME] = "_name",
                                               [STASH_SESSION_ID] = "_sessionid",
                                               [STASH_PROCESSORS] = "_ioprocessors"};

static duk_ret_t get_system_variable(duk_context *js)
{
    imp_push_stashed(js, (stash_slot)duk_get_current_magic(js));
    return 1;
}

/* A property that was merely not writable would let a <script> fail to set it in silence. */
static duk_ret_t set_system_variable(duk_context *js)
{
    return duk_type_error(js, "%s is read-only", system_variables[duk_get_current_magic(js)]);
}

static void define_system_variables(duk_context *js, duk_idx_t global)
{
    for (duk_int_t slot = 0; slot < (duk_int_t)COUNT_OF(system_variables); slot++) {
        duk_push_string(js, system_variables[slot]);
        duk_push_c_function(js, get_system_variable, 0);
        duk_set_magic(js, -1, slot);
        duk_push_c_function(js, set_system_variable, 1);
        duk_set_magic(js, -1, slot);
        duk_def_prop(js, global, DUK_DEFPROP_HAVE_GETTER | DUK_DEFPROP_HAVE_SETTER);
    }
}

static void push_processors(duk_context *js, const char *session_id)
{
    duk_push_object(js);
    duk_push_object(js);
    duk_push_sprintf(js, "#_scxml_%s", session_id);
    duk_put_prop_string(js, -2, "location");
    duk_freeze(js, -1);
    duk_dup_top(js);
    duk_put_prop_string(js, -3, SCXML_EVENT_PROCESSOR);
    duk_put_prop_string(js, -2, "scxml");
    duk_freeze(js, -1);
}

static duk_ret_t is_in(duk_context *js)
{
    script *self = imp_script_of(js);
    imp_pull_text(js, 0, &self->scratch);
    duk_push_boolean(js, self->host->is_in(self->host, imp_text_string(&self->scratch)));
    return 1;
}

/* Issues the act if the first `count` values are arguments for it. */
static bool try_act(duk_context *js, const act_def *act, duk_idx_t count)
{
    const shape *parameters = &act->parameters;
    if (parameters->member_count != (uint32_t)count) {
        return false;
    }
    cell *arguments = duk_push_fixed_buffer(js, parameters->slot_count * sizeof(cell));
    bool fits = true;
    for (duk_idx_t i = 0; fits && i < count; i++) {
        const member_def *parameter = &parameters->members[i];
        fits = imp_read_cells(js, i, &parameter->type, arguments + parameter->slot);
    }
    if (fits) {
        script *self = imp_script_of(js);
        imp_script_charge(self, WORK_PER_ACT);
        self->host->call_act(self->host, act, arguments, self->where);
    }
    duk_pop(js);
    return fits;
}

static duk_ret_t refuse_act(duk_context *js, const entity_def *entity, const char *name)
{
    text *forms = &imp_script_of(js)->scratch;
    imp_text_clear(forms);
    for (uint32_t i = 0; i < entity->act_count; i++) {
        if (strcmp(entity->acts[i].name, name) == 0) {
            imp_text_printf(forms, "%s%s(", forms->bytes.count ? " or " : "", name);
            imp_describe_types(forms, &entity->acts[i].parameters);
            imp_text_printf(forms, ")");
        }
    }
    return forms->bytes.count
               ? duk_type_error(js, "the arguments do not fit the act %s", imp_text_string(forms))
               : duk_reference_error(js, "no act named '%s' is registered", name);
}

static duk_ret_t call_act(duk_context *js)
{
    const entity_def *entity = imp_script_of(js)->host->entity;
    duk_idx_t count = duk_get_top(js);
    duk_push_current_function(js);
    duk_get_prop_string(js, -1, ACT_NAME);
    const char *name = duk_to_string(js, -1);
    for (uint32_t i = 0; i < entity->act_count; i++) {
        if (strcmp(entity->acts[i].name, name) == 0 && try_act(js, &entity->acts[i], count)) {
            return 0;
        }
    }
    return refuse_act(js, entity, name);
}

/* The `get` trap of `act`. */
static duk_ret_t find_act(duk_context *js)
{
    duk_push_c_function(js, call_act, DUK_VARARGS);
    duk_dup(js, 1);
    duk_put_prop_string(js, -2, ACT_NAME);
    return 1;
}

static void push_acts(duk_context *js)
{
    duk_push_bare_object(js);
    duk_push_bare_object(js);
    duk_push_c_function(js, find_act, 2);
    duk_put_prop_string(js, -2, "get");
    duk_push_proxy(js, 0);
}

/* Like a built-in, it is not enumerable: the globals that are, are the chart's variables. */
static void define_built_in(duk_context *js, duk_idx_t global, const char *name)
{
    duk_push_string(js, name);
    duk_swap_top(js, -2);
    duk_def_prop(js, global, DUK_DEFPROP_HAVE_VALUE | DUK_DEFPROP_ATTR_WC);
}

duk_ret_t imp_define_globals(duk_context *js, void *job)
{
    const script_identity *identity = job;
    duk_push_global_object(js);
    duk_idx_t global = duk_get_top_index(js);
    /* These are Duktape's own. The first shows addresses, and the second recurses too far. */
    duk_del_prop_string(js, global, "Duktape");
    duk_del_prop_string(js, global, "CBOR");
    duk_del_prop_string(js, global, "performance");

    duk_get_global_string(js, "JSON");
    duk_get_prop_string(js, -1, "stringify");
    imp_stash(js, STASH_STRINGIFY);
    duk_push_bare_array(js);
    imp_stash(js, STASH_FUNCTIONS);
    duk_push_bare_array(js);
    imp_stash(js, STASH_LOOPS);

    imp_push_words(js, identity->name);
    imp_stash(js, STASH_NAME);
    imp_push_words(js, identity->session_id);
    imp_stash(js, STASH_SESSION_ID);
    push_processors(js, identity->session_id);
    imp_stash(js, STASH_PROCESSORS);
    define_system_variables(js, global);

    duk_push_c_function(js, is_in, 1);
    define_built_in(js, global, "In");
    push_acts(js);
    define_built_in(js, global, "act");
    return 0;
}

static void push_event_data(duk_context *js, const script_event *current)
{
    if (current->declared) {
        duk_push_object(js);
        imp_put_cells(js, &current->declared->type->fields, current->declared->fields);
    } else if (!current->data) {
        duk_push_undefined(js);
    } else if (current->data_is_text) {
        imp_push_data(js, current->data->bytes, current->data->length);
    } else {
        imp_push_tagged(js, current->data);
    }
}

static duk_ret_t set_event(duk_context *js, void *job)
{
    const script_event *current = job;
    const char *const fields[][2] = {
        {"name", current->name},
        {"type", current->type},
        {"sendid", current->send_id ? current->send_id->bytes : NULL},
        {"origin", current->origin ? current->origin->bytes : NULL},
        {"origintype", current->origin ? SCXML_EVENT_PROCESSOR : NULL},
        {"invokeid", current->invoke_id ? current->invoke_id->bytes : NULL}};
    duk_push_object(js);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        imp_push_words(js, fields[i][1]);
        duk_put_prop_string(js, -2, fields[i][0]);
    }
    /* If its data cannot be read, it is still this event and not the last. */
    duk_dup_top(js);
    imp_stash(js, STASH_EVENT);
    push_event_data(js, current);
    duk_put_prop_string(js, -2, "data");
    duk_freeze(js, -1);
    return 0;
}

bool imp_script_set_event(script *self, script_host *host, const script_event *current)
{
    script_event job = *current;
    return imp_script_call(self, host, set_event, &job);
}
