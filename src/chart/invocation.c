#include "chart/invocation.h"

#include "chart/actions.h"
#include "chart/letters.h"
#include "chart/model.h"

#include <inttypes.h>

static bool is_scxml_type(const char *type)
{
    return strcmp(type, "scxml") == 0 || strcmp(type, "http://www.w3.org/TR/scxml/") == 0 ||
           strcmp(type, "http://www.w3.org/TR/scxml") == 0;
}

/* NULL once it has raised an error. */
static const chart_def *choose_chart(stint *self, const invoke_spec *spec)
{
    const expression *choice = spec->document ? spec->document : spec->source.computed;
    string *type = NULL;
    string *key = NULL;
    if (!imp_text_value(self, spec->type, &type) ||
        !imp_text_value(self, (text_value){.computed = choice}, &key)) {
        return NULL;
    }
    if (type && !is_scxml_type(type->bytes)) {
        imp_execution_error(self, &spec->where, "services of the type '%s' cannot be invoked",
                            type->bytes);
        return NULL;
    }
    for (uint32_t i = 0; i < spec->chart_count; i++) {
        if (!key || strcmp(spec->charts[i].key, key->bytes) == 0) {
            return spec->charts[i].chart;
        }
    }
    if (key) {
        imp_execution_error(self, &spec->where,
                            "the document neither holds nor names the chart '%.80s'", key->bytes);
    } else {
        imp_execution_error(self, &spec->where, "there is no chart to invoke");
    }
    return NULL;
}

static bool choose_id(stint *self, invocation *made)
{
    const invoke_spec *spec = made->spec;
    if (spec->id) {
        made->id = imp_chart_format(self->chart, "%s", spec->id);
        return true;
    }
    const char *state = self->session->at.def->states[made->state].name;
    made->id = imp_chart_format(self->chart, "%s.%" PRIu64, state, ++self->chart->last_serial);
    return !spec->id_location || imp_model(self)->assign_text(self, spec->id_location, made->id);
}

static bool is_within_limits(stint *self, const invoke_spec *spec)
{
    chart *whole = self->chart;
    const string *words = NULL;
    if (whole->invocation_count == LIMIT_INVOCATIONS) {
        words =
            imp_chart_format(whole, "the chart has %d invocations, the limit", LIMIT_INVOCATIONS);
    } else if (!spec->body && self->session->depth == LIMIT_INVOCATION_DEPTH) {
        words = imp_chart_format(whole,
                                 "charts are invoked %d deep, the limit; does the recursion end?",
                                 LIMIT_INVOCATION_DEPTH);
    } else {
        return true;
    }
    self->host->calls->say(self->host, IMPEL_MESSAGE_LIMIT, spec->where, words->bytes);
    return imp_reported_error(self, words->bytes);
}

void imp_begin_child(chart *whole, invocation *caller, const chart_def *def, uint64_t serial)
{
    pool *memory_pool = &whole->store->pool;
    session *child = pool_take(memory_pool, sizeof *child);
    imp_session_init(child, whole, def);
    child->invoked_by = caller;
    child->serial = serial;
    child->depth = (uint8_t)(caller->parent->depth + 1);
    (void)imp_table_add(&whole->invoked, &memory_pool->allocator, imp_hash_number(child->serial),
                        child);
    list_append(&whole->children, &child->link);
    caller->child = child;
}

static void invoke(stint *self, uint32_t state, const invoke_spec *spec)
{
    chart *whole = self->chart;
    invocation wanted = {.spec = spec, .parent = self->session, .state = state};
    if (!is_within_limits(self, spec) || !choose_id(self, &wanted) ||
        !imp_model(self)->data(self, &spec->arguments, &wanted.arguments)) {
        return;
    }
    const chart_def *def = spec->body ? NULL : choose_chart(self, spec);
    if (!def && !spec->body) {
        return;
    }
    invocation *made = pool_take(&whole->store->pool, sizeof *made);
    *made = wanted;
    list_append(&self->session->invocations, &made->link);
    whole->invocation_count++;
    if (def) {
        imp_begin_child(whole, made, def, ++whole->last_serial);
    } else {
        made->token = make_token(whole, 0);
        self->host->calls->pursue(self->host, spec->body, made->token);
    }
}

void imp_start_invocations(stint *self)
{
    configuration *at = &self->session->at;
    self->session->must_invoke = false;
    for (seat *each = at->seats; each < at->seats + seat_count(at->def); each++) {
        if (each->must_invoke) {
            each->must_invoke = false;
            const state_spec *spec = at->def->states[each->state].spec;
            for (uint32_t i = 0; i < spec->invoke_count; i++) {
                invoke(self, each->state, &spec->invokes[i]);
            }
        }
    }
}

/* Frees the running session, which has stopped, and goes back to its parent. */
static void end_child(stint *self)
{
    session *child = self->session;
    imp_session_clear(self);
    imp_table_remove(&self->chart->invoked, imp_hash_number(child->serial), child);
    list_remove(&self->chart->children, &child->link);
    child->invoked_by->child = NULL;
    switch_to(self, child->invoked_by->parent);
    pool_give(&self->chart->store->pool, child, sizeof *child);
}

static void cancel(stint *self, invocation *cancelled)
{
    if (cancelled->child) {
        cancelled->child->is_cancelled = true;
        switch_to(self, cancelled->child);
        imp_session_stop(self);
        end_child(self);
    } else if (cancelled->token) {
        self->host->calls->abandon(self->host, cancelled->token);
    }
    list_remove(&self->session->invocations, &cancelled->link);
    self->chart->invocation_count--;
    pool_give(&self->chart->store->pool, cancelled, sizeof *cancelled);
}

void imp_cancel_invocations(stint *self, uint32_t state)
{
    invocation *next = LIST_FIRST(&self->session->invocations, invocation, link);
    while (next) {
        invocation *each = next;
        next = LIST_NEXT(each, invocation, link);
        if (each->state == state) {
            cancel(self, each);
        }
    }
}

static void finalize(stint *self, const invoke_spec *spec)
{
    if (spec->copies_back && self->session->script) {
        imp_return_to_script(self, &spec->arguments);
    }
    (void)imp_run_actions(self, spec->finalize);
}

void imp_show_event_to_invocations(stint *self)
{
    const queued_event *current = &self->session->current->event;
    LIST_FOR_EACH (invocation, each, &self->session->invocations, link) {
        if (strings_equal(each->id, current->invoke_id)) {
            finalize(self, each->spec);
        }
        if (each->spec->forwards && each->child) {
            post_to(self->chart, each->child, current);
        }
    }
}

static void report_end(chart *whole, const invocation *ended, const char *how, string *data)
{
    queued_event report = {.name = imp_chart_format(whole, "%s.invoke.%s", how, ended->id->bytes),
                           .data = data,
                           .data_is_text = true,
                           .class = EVENT_PLATFORM,
                           .invoke_id = ended->id};
    post_to(whole, ended->parent, &report);
}

void imp_finish_invoked(stint *self)
{
    const configuration *at = &self->session->at;
    const state_spec *last = at->def->states[at->seats[1].state].spec;
    imp_session_stop(self);
    string *data = NULL;
    bool has_data = imp_model(self)->data(self, &last->outcome, &data);
    report_end(self->chart, self->session->invoked_by, "done", has_data ? data : NULL);
    end_child(self);
}

bool imp_hear_invoked_outcome(chart *self, session *parent, uint64_t token, bool succeeded)
{
    LIST_FOR_EACH (invocation, each, &parent->invocations, link) {
        if (each->token == token) {
            each->token = 0;
            report_end(self, each, succeeded ? "done" : "error", NULL);
            return true;
        }
    }
    return false;
}
