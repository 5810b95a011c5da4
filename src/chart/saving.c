#include "chart/saving.h"

#include "chart/session.h"
#include "script/saving.h"

static void save_string(saver *self, const char *key, const string *saved)
{
    if (saved) {
        imp_save_object(self, key, &saved->head);
    }
}

void imp_save_event(saver *self, const queued_event *saved)
{
    if (saved->declared) {
        imp_save_object(self, "event", &saved->declared->head);
    }
    save_string(self, "name", saved->name);
    write_nonzero(self->out, "class", saved->class);
    if (saved->data_is_text) {
        imp_save_object(self, "text", (const object *)saved->data);
    } else if (saved->data) {
        imp_save_tagged(self, "values", saved->data);
    }
    save_string(self, "send_id", saved->send_id);
    save_string(self, "invoke_id", saved->invoke_id);
    save_string(self, "origin", saved->origin);
}

static void save_location(saver *self, const char *key, location where)
{
    if (where.line > 0) {
        imp_begin_map(self->out, key);
        write_nonzero(self->out, "file", where.file);
        imp_write_integer(self->out, "line", where.line);
        imp_write_integer(self->out, "column", where.column);
        imp_end_datum(self->out);
    }
}

static void save_letter(saver *self, const char *key, const letter *saved, bool is_delayed)
{
    imp_begin_map(self->out, key);
    imp_save_event(self, &saved->event);
    write_nonzero(self->out, "session", (int64_t)saved->session);
    if (is_delayed) {
        imp_write_integer(self->out, "due", saved->due);
        save_string(self, "target", saved->target);
    }
    save_location(self, "where", saved->where);
    imp_end_datum(self->out);
}

static void save_queue(saver *self, const char *key, const list *queue, bool is_delayed)
{
    if (queue->first) {
        imp_begin_list(self->out, key);
        LIST_FOR_EACH (letter, each, queue, event.link) {
            save_letter(self, NULL, each, is_delayed);
        }
        imp_end_datum(self->out);
    }
}

static void save_seat(saver *self, const configuration *at, const seat *saved)
{
    const state_def *state = &at->def->states[saved->state];
    imp_begin_map(self->out, NULL);
    imp_write_word(self->out, "name", state->name);
    imp_write_integer(self->out, "entered", saved->entered);
    if (saved->token) {
        imp_write_bits(self->out, "body", saved->token);
    }
    write_flag(self->out, "succeeded", saved->outcome == HAS_SUCCEEDED);
    write_flag(self->out, "failed", saved->outcome == HAS_FAILED);
    write_flag(self->out, "must_invoke", saved->must_invoke);
    if (at->def->timer_count > 0) {
        imp_begin_list(self->out, "timers");
        for (uint32_t i = 0; i < state->transition_count; i++) {
            if (state->transitions[i].timer != NO_INDEX) {
                imp_write_integer(self->out, NULL, at->timers[state->transitions[i].timer]);
            }
        }
        imp_end_datum(self->out);
    }
    imp_end_datum(self->out);
}

static void save_histories(saver *self, const configuration *at)
{
    const state_def *states = at->def->states;
    imp_begin_map(self->out, "histories");
    for (uint32_t i = 0; i < at->def->history_count; i++) {
        imp_begin_list(self->out, states[at->def->histories[i]].name);
        for (uint32_t j = 0; j < at->histories[i].count; j++) {
            imp_write_word(self->out, NULL, states[at->histories[i].states[j]].name);
        }
        imp_end_datum(self->out);
    }
    imp_end_datum(self->out);
}

static void save_configuration(saver *self, const configuration *at)
{
    const chart_def *def = at->def;
    imp_begin_list(self->out, "states");
    for (const seat *each = at->seats; each < at->seats + seat_count(def); each++) {
        if (each->is_active) {
            save_seat(self, at, each);
        }
    }
    imp_end_datum(self->out);
    if (def->history_count > 0) {
        save_histories(self, at);
    }
    if (def->cooldown_count > 0) {
        imp_begin_list(self->out, "cooldowns");
        for (uint32_t i = 0; i < def->cooldown_count; i++) {
            imp_write_integer(self->out, NULL, at->cooldowns[i]);
        }
        imp_end_datum(self->out);
    }
    if (def->spec->binds_late) {
        imp_begin_list(self->out, "bound");
        for (uint32_t i = 0; i < def->state_count; i++) {
            if (at->is_bound[i]) {
                imp_write_word(self->out, NULL, def->states[i].name);
            }
        }
        imp_end_datum(self->out);
    }
}

static void save_invocation(saver *self, const invocation *saved)
{
    const state_def *state = &saved->parent->at.def->states[saved->state];
    imp_begin_map(self->out, NULL);
    imp_write_word(self->out, "state", state->name);
    imp_write_integer(self->out, "index", saved->spec - state->spec->invokes);
    save_string(self, "id", saved->id);
    save_string(self, "arguments", saved->arguments);
    if (saved->token) {
        imp_write_bits(self->out, "body", saved->token);
    }
    if (saved->child) {
        uint32_t choice = 0;
        while (saved->spec->charts[choice].chart != saved->child->at.def) {
            choice++;
        }
        imp_write_integer(self->out, "choice", choice);
        imp_write_integer(self->out, "session", (int64_t)saved->child->serial);
    }
    imp_end_datum(self->out);
}

static void save_session(saver *self, const session *saved)
{
    imp_begin_map(self->out, NULL);
    write_nonzero(self->out, "serial", (int64_t)saved->serial);
    save_configuration(self, &saved->at);
    write_flag(self->out, "must_invoke", saved->must_invoke);
    write_flag(self->out, "watching", saved->is_watching);
    write_flag(self->out, "addressed", saved->address != NULL);
    if (saved->wake_at != IMPEL_NEVER) {
        imp_write_integer(self->out, "wake_at", saved->wake_at);
    }
    if (saved->current) {
        save_letter(self, "current", saved->current, false);
    }
    save_queue(self, "raised", &saved->raised, false);
    if (saved->invocations.first) {
        imp_begin_list(self->out, "invocations");
        LIST_FOR_EACH (invocation, each, &saved->invocations, link) {
            save_invocation(self, each);
        }
        imp_end_datum(self->out);
    }
    if (saved->script) {
        imp_save_script(self, "script", saved->script, saved->at.def->spec->name);
    }
    imp_end_datum(self->out);
}

void imp_save_chart(saver *self, const chart *saved)
{
    if (saved->top.at.def->fingerprint) {
        imp_write_bits(self->out, "form", saved->top.at.def->fingerprint);
    }
    write_nonzero(self->out, "serial", (int64_t)saved->last_serial);
    write_flag(self->out, "busy", saved->status == CHART_BUSY);
    write_nonzero(self->out, "excess", saved->excess);
    save_location(self, "place", saved->place);
    save_location(self, "complained", saved->complained);
    imp_begin_list(self->out, "sessions");
    for (const session *each = &saved->top; each; each = next_session(saved, each)) {
        save_session(self, each);
    }
    imp_end_datum(self->out);
    if (saved->agenda.first) {
        imp_begin_list(self->out, "agenda");
        LIST_FOR_EACH (session, each, &saved->agenda, agenda_link) {
            imp_write_integer(self->out, NULL, (int64_t)each->serial);
        }
        imp_end_datum(self->out);
    }
    save_queue(self, "waiting", &saved->waiting, false);
    save_queue(self, "delayed", &saved->delayed, true);
}
