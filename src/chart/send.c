#include "chart/send.h"

#include "chart/letters.h"
#include "chart/model.h"
#include "script/script.h"

#include <inttypes.h>

/* That of the agent, with the serial of an invoked session after a point. */
string *imp_session_address(stint *self)
{
    session *asked = self->session;
    uint64_t owner = self->chart->owner;
    if (!asked->address) {
        asked->address = asked->serial
                             ? imp_chart_format(self->chart, SESSION_PREFIX "%" PRIu64 ".%" PRIu64,
                                                owner, asked->serial)
                             : imp_chart_format(self->chart, SESSION_PREFIX "%" PRIu64, owner);
    }
    return asked->address;
}

/* A session's address is made before anyone can know it. */
static session *session_at(chart *whole, const string *address)
{
    const char *point = strrchr(address->bytes, '.');
    uint64_t serial = 0;
    for (const char *digit = point ? point + 1 : ""; is_decimal_digit(*digit); digit++) {
        serial = serial * 10 + (uint64_t)(*digit - '0');
    }
    session *found = find_session(whole, serial);
    return found && strings_equal(found->address, address) ? found : NULL;
}

/* The session of this chart that a target means, or NULL. */
static session *find_receiver(stint *self, const string *target)
{
    session *sender = self->session;
    if (!target) {
        return sender;
    }
    if (sender->invoked_by && strcmp(target->bytes, "#_parent") == 0) {
        return sender->invoked_by->parent;
    }
    LIST_FOR_EACH (invocation, each, &sender->invocations, link) {
        if (each->child && strcmp(each->id->bytes, target->bytes + 2) == 0) {
            return each->child;
        }
    }
    return session_at(self->chart, target);
}

static bool dispatch(stint *self, queued_event sent, const string *target, const location *where)
{
    if (target && strcmp(target->bytes, "#_internal") == 0) {
        sent.class = EVENT_INTERNAL;
        imp_raise_event(self->chart, &sent);
        return true;
    }
    sent.origin = imp_session_address(self);
    const session *receiver = find_receiver(self, target);
    if (!receiver) {
        const char *or_else = sent.data ? ", or the data does not fit the event's fields" : "";
        return self->host->calls->send(self->host, target->bytes, &sent) ||
               imp_communication_error(self, where, "nobody is at '%s'%s", target->bytes, or_else);
    }
    const invocation *caller = self->session->invoked_by;
    bool is_report = caller && caller->parent == receiver;
    sent.invoke_id = is_report ? caller->id : NULL;
    if (!is_report || !self->session->is_cancelled) {
        post_to(self->chart, receiver, &sent);
    }
    return true;
}

static void put_off(chart *whole, letter *delayed)
{
    if (++whole->delayed_count > LIMIT_DELAYED_EVENTS) {
        whole->excess = EXCESS_DELAYED;
        whole->place = delayed->where;
    }
    list_link *later = NULL;
    for (list_link *link = list_last(&whole->delayed);
         link && LIST_ITEM(link, letter, event.link)->due > delayed->due;
         link = list_before(&whole->delayed, link)) {
        later = link;
    }
    list_insert(&whole->delayed, later, &delayed->event.link);
}

bool imp_release_delayed(stint *self)
{
    chart *whole = self->chart;
    const letter *first = LIST_FIRST(&whole->delayed, letter, event.link);
    if (!first || first->due > self->host->now) {
        return false;
    }
    letter *due = take_letter(&whole->delayed);
    whole->delayed_count--;
    switch_to(self, find_session(whole, due->session));
    self->send_id = due->event.send_id;
    (void)dispatch(self, due->event, due->target, &due->where);
    self->send_id = NULL;
    free_letter(whole, due);
    return true;
}

/* A time as in CSS, with longer units too. A bare number is in milliseconds. */
static bool parse_delay(const char *written, impel_time *span)
{
    static const struct unit {
        char name[3];
        int milliseconds;
    } units[] = {{"", 1}, {"ms", 1}, {"s", 1000}, {"m", 60000}, {"h", 3600000}, {"d", 86400000}};
    const char *number = written + strspn(written, " ");
    size_t length = strspn(number, "0123456789");
    bool has_digits = length > 0;
    if (number[length] == '.') {
        size_t places = strspn(number + length + 1, "0123456789");
        has_digits |= places > 0;
        length += 1 + places;
    }
    const char *unit = number + length + strspn(number + length, " ");
    for (size_t i = 0; has_digits && i < COUNT_OF(units); i++) {
        if (strcmp(unit, units[i].name) == 0) {
            double exact =
                imp_parse_real(number, length, false) * (double)IMPEL_MS(units[i].milliseconds);
            *span = exact < (double)IMPEL_NEVER ? (impel_time)floor(exact + 0.5) : IMPEL_NEVER;
            return true;
        }
    }
    return *number == '\0';
}

typedef struct parcel {
    queued_event event;
    string *target, *type, *delay;
} parcel;

static bool choose_id(stint *self, const send_spec *spec)
{
    if (spec->id) {
        self->send_id = imp_chart_format(self->chart, "%s", spec->id);
    } else if (spec->id_location) {
        self->send_id = imp_chart_format(self->chart, "send.%" PRIu64, ++self->chart->last_serial);
        return imp_model(self)->assign_text(self, spec->id_location, self->send_id);
    }
    return true;
}

static bool evaluate(stint *self, const send_spec *spec, parcel *made)
{
    return choose_id(self, spec) && imp_text_value(self, spec->event, &made->event.name) &&
           imp_text_value(self, spec->target, &made->target) &&
           imp_text_value(self, spec->type, &made->type) &&
           imp_text_value(self, spec->delay, &made->delay) &&
           imp_model(self)->data(self, &spec->content, &made->event.data);
}

static bool send_parcel(stint *self, parcel *sent, const location *where)
{
    const char *type = sent->type ? sent->type->bytes : "";
    string *target = sent->target && sent->target->length > 0 ? sent->target : NULL;
    impel_time delay = 0;
    if (*type && strcmp(type, "scxml") != 0 && strcmp(type, SCXML_EVENT_PROCESSOR) != 0) {
        return imp_execution_error(self, where, "events of the type '%s' cannot be sent", type);
    }
    if (!sent->event.name || sent->event.name->length == 0) {
        return imp_execution_error(self, where, "the event to send has no name");
    }
    if (target && strncmp(target->bytes, "#_", 2) != 0) {
        return imp_execution_error(self, where, "the target '%s' does not begin with '#_'",
                                   target->bytes);
    }
    if (sent->delay && !parse_delay(sent->delay->bytes, &delay)) {
        return imp_execution_error(self, where, "the delay '%s' is not a time such as 1.5s or 20ms",
                                   sent->delay->bytes);
    }
    sent->event.send_id = self->send_id;
    if (delay == 0) {
        return dispatch(self, sent->event, target, where);
    }
    letter *delayed = make_letter(self->chart, &sent->event, self->session->serial);
    delayed->due = time_after(self->host->now, delay);
    delayed->target = target;
    delayed->where = *where;
    put_off(self->chart, delayed);
    return true;
}

bool imp_run_send(stint *self, const action *done)
{
    parcel made = {.event.data_is_text = true};
    bool is_sent = evaluate(self, done->send, &made) && send_parcel(self, &made, &done->where);
    self->send_id = NULL;
    return is_sent;
}
