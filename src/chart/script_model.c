/* The ECMAScript data model, as the engine sees it. */
#include "chart/letters.h"
#include "chart/model.h"
#include "chart/send.h"
#include "script/script.h"

typedef struct bridge {
    script_host host;
    stint *stint;
} bridge;

static stint *stint_of(script_host *host)
{
    return CONTAINER_OF(host, bridge, host)->stint;
}

static bool is_in(script_host *host, const char *state)
{
    return imp_session_is_in(stint_of(host)->session, state);
}

static void call_act(script_host *host, const act_def *act, const cell *arguments, location where)
{
    chart_host *outer = stint_of(host)->host;
    outer->calls->call_act(outer, act, arguments, where);
}

static void spend(script_host *host, uint32_t steps)
{
    spend_steps(stint_of(host), steps);
}

static bridge bridge_to(stint *self)
{
    return (bridge){{.is_in = is_in,
                     .call_act = call_act,
                     .spend = spend,
                     .is_overdrawn = is_overdrawn(self),
                     .entity = self->host->entity,
                     .mind = self->host->mind},
                    self};
}

/* Passes on a result, and raises the error of one that is false. */
static bool check(stint *self, const location *where, bool succeeded)
{
    if (succeeded) {
        return true;
    }
    script_failure failure = imp_script_failure(self->session->script);
    if (!failure.words) {
        return false;
    }
    if (!failure.is_limit) {
        return imp_execution_error(self, where, "%s", failure.words);
    }
    self->host->calls->say(self->host, IMPEL_MESSAGE_LIMIT, *where, failure.words);
    return imp_reported_error(self, failure.words);
}

static bool holds(stint *self, const expression *guard)
{
    bridge way = bridge_to(self);
    bool result = false;
    bool ran = imp_script_test(self->session->script, &way.host, guard, &result);
    return check(self, &guard->where, ran) && result;
}

static bool perform(stint *self, const action *done)
{
    bridge way = bridge_to(self);
    return check(self, &done->where, imp_script_perform(self->session->script, &way.host, done));
}

static bool text_of(stint *self, const expression *value, string **words)
{
    bridge way = bridge_to(self);
    return check(self, &value->where,
                 imp_script_text(self->session->script, &way.host, value, words));
}

static bool assign_text(stint *self, const expression *target, string *words)
{
    bridge way = bridge_to(self);
    return check(self, &target->where,
                 imp_script_assign_text(self->session->script, &way.host, target, words->bytes));
}

static bool data_of(stint *self, const event_content *content, string **data)
{
    const expression *first =
        content->field_count > 0 ? content->fields[0].value : content->computed.value;
    *data = NULL;
    if (!first && !content->literal) {
        return true;
    }
    bridge way = bridge_to(self);
    return check(self, first ? &first->where : &self->chart->place,
                 imp_script_data(self->session->script, &way.host, content, data));
}

static bool open_loop(stint *self, const action *loop, uint32_t *length)
{
    bridge way = bridge_to(self);
    return check(self, &loop->where,
                 imp_script_open_loop(self->session->script, &way.host, loop, length));
}

static bool bind_item(stint *self, const action *loop, uint32_t index)
{
    bridge way = bridge_to(self);
    return check(self, &loop->where,
                 imp_script_bind_item(self->session->script, &way.host, loop, index));
}

static void close_loop(stint *self)
{
    imp_script_close_loop(self->session->script);
}

const model *imp_script_model(void)
{
    static const model calls = {holds,   perform,   text_of,   assign_text,
                                data_of, open_loop, bind_item, close_loop};
    return &calls;
}

/* Those of the behavior, which only the top chart sees; or NULL. */
static const variables *given_variables(const stint *self)
{
    return self->session->invoked_by ? NULL : self->host->variables;
}

script *imp_create_script(stint *self)
{
    const char *id = imp_session_address(self)->bytes + strlen(SESSION_PREFIX);
    return self->session->script = imp_script_create(self->chart->store, self->host->mind,
                                                     self->session->at.def->spec->name, id);
}

void imp_start_script(stint *self)
{
    const chart_spec *spec = self->session->at.def->spec;
    script *made = imp_create_script(self);
    const variables *given = given_variables(self);
    if (given) {
        bridge way = bridge_to(self);
        (void)check(self, &spec->where,
                    imp_script_import(made, &way.host, given->shape, given->cells));
    }
}

void imp_declare_in_script(stint *self, const action *data)
{
    bridge way = bridge_to(self);
    (void)check(self, &data->where,
                imp_script_declare(self->session->script, &way.host, data->place->text));
}

bool imp_take_script_argument(stint *self, const action *data)
{
    const variables *given = given_variables(self);
    for (uint32_t i = 0; given && i < given->shape->member_count; i++) {
        if (strcmp(given->shape->members[i].name, data->place->text) == 0) {
            return true;
        }
    }
    const invocation *caller = self->session->invoked_by;
    bridge way = bridge_to(self);
    return caller && imp_script_take_argument(self->session->script, &way.host, data->place->text,
                                              caller->arguments);
}

void imp_show_event_to_script(stint *self)
{
    static const char *const types[] = {[EVENT_EXTERNAL] = "external",
                                        [EVENT_INTERNAL] = "internal",
                                        [EVENT_PLATFORM] = "platform"};
    const queued_event *current = &self->session->current->event;
    script_event shown = {.name = event_name(current),
                          .type = types[current->class],
                          .send_id = current->send_id,
                          .invoke_id = current->invoke_id,
                          .origin = current->origin,
                          .declared = current->declared,
                          .data = current->data,
                          .data_is_text = current->data_is_text};
    bridge way = bridge_to(self);
    (void)check(self, &self->chart->place,
                imp_script_set_event(self->session->script, &way.host, &shown));
}

void imp_return_to_script(stint *self, const event_content *arguments)
{
    const queued_event *current = &self->session->current->event;
    bridge way = bridge_to(self);
    for (uint32_t i = 0; current->data_is_text && i < arguments->field_count; i++) {
        const event_field *field = &arguments->fields[i];
        if (field->is_location) {
            (void)check(
                self, &field->value->where,
                imp_script_take_back(self->session->script, &way.host, field, current->data));
        }
    }
}
