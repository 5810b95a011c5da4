#include "chart/letters.h"

letter *imp_raise_event(chart *self, const queued_event *raised)
{
    letter *made = make_letter(self, raised, self->running->serial);
    list_append(&self->running->raised, &made->event.link);
    put_on_agenda(self, self->running);
    return made;
}

static bool raise_error(stint *self, const char *kind, const location *where, string *cause)
{
    if (self->session->at.def->spec->is_scxml) {
        queued_event error = {.name = imp_chart_format(self->chart, "error.%s", kind),
                              .data = cause,
                              .data_is_text = true,
                              .class = EVENT_PLATFORM,
                              .send_id = self->send_id};
        imp_raise_event(self->chart, &error)->where = where ? *where : NOWHERE;
    }
    return false;
}

bool imp_execution_error(stint *self, const location *where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    string *cause = imp_chart_vformat(self->chart, format, arguments);
    va_end(arguments);
    return raise_error(self, "execution", where, cause);
}

bool imp_communication_error(stint *self, const location *where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    string *cause = imp_chart_vformat(self->chart, format, arguments);
    va_end(arguments);
    return raise_error(self, "communication", where, cause);
}

bool imp_reported_error(stint *self, const char *words)
{
    self->fault_count++;
    return raise_error(self, "execution", NULL, imp_chart_format(self->chart, "%s", words));
}

/* An error that only repeats the last is left out, since it may come at every step of a loop. */
void imp_note_unheeded(stint *self, const letter *unheeded)
{
    if (unheeded->where.line == 0 ||
        memcmp(&unheeded->where, &self->chart->complained, sizeof(location)) == 0) {
        return;
    }
    self->chart->complained = unheeded->where;
    const string *words =
        imp_chart_format(self->chart, "%s; no transition takes this %s",
                         unheeded->event.data->bytes, unheeded->event.name->bytes);
    self->host->calls->say(self->host, IMPEL_MESSAGE_NOTICE, unheeded->where, words->bytes);
}

void imp_drop_letters(stint *self)
{
    session *ended = self->session;
    while (ended->raised.first) {
        letter *unread = take_letter(&ended->raised);
        imp_note_unheeded(self, unread);
        free_letter(self->chart, unread);
    }
    free_letter(self->chart, ended->current);
    imp_recall_letters(self, NULL);
}

void imp_recall_letters(stint *self, const string *send_id)
{
    chart *whole = self->chart;
    letter *next = LIST_FIRST(&whole->delayed, letter, event.link);
    while (next) {
        letter *each = next;
        next = LIST_NEXT(each, letter, event.link);
        if (each->session == self->session->serial &&
            (!send_id || strings_equal(each->event.send_id, send_id))) {
            list_remove(&whole->delayed, &each->event.link);
            whole->delayed_count--;
            free_letter(whole, each);
        }
    }
}

void imp_mark_letters(store *shared, const list *queue)
{
    LIST_FOR_EACH (letter, each, queue, event.link) {
        event_mark(shared, &each->event);
        imp_mark_object(shared, (void *)each->target);
    }
}
