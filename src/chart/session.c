#include "chart/session.h"

#include "chart/letters.h"
#include "chart/microstep.h"
#include "chart/model.h"
#include "script/script.h"

static size_t bound_count(const chart_def *def)
{
    return def->spec->binds_late ? def->state_count : 0;
}

static size_t block_size(const chart_def *def)
{
    return seat_count(def) * sizeof(seat) +
           ((size_t)def->timer_count + def->cooldown_count) * sizeof(impel_time) +
           def->history_count * sizeof(history_record) + bound_count(def) * sizeof(bool);
}

void imp_configuration_init(configuration *self, store *shared, const chart_def *def)
{
    self->def = def;
    self->seats = memset(pool_take(&shared->pool, block_size(def)), 0, block_size(def));
    self->timers = (void *)(self->seats + seat_count(def));
    self->cooldowns = self->timers + def->timer_count;
    self->histories = (void *)(self->cooldowns + def->cooldown_count);
    self->is_bound = (void *)(self->histories + def->history_count);
    for (uint32_t i = 0; i < seat_count(def); i++) {
        self->seats[i].state = NO_INDEX;
    }
}

static size_t record_size(const chart_def *def, uint32_t history)
{
    const state_def *parent = &def->states[def->states[history].parent];
    return (parent->seat_end - parent->seat) * sizeof(uint32_t);
}

history_record *imp_history_record(configuration *self, store *shared, uint32_t history)
{
    history_record *kept = &self->histories[self->def->states[history].first_history];
    if (!kept->states) {
        kept->states = pool_take(&shared->pool, record_size(self->def, history));
    }
    return kept;
}

void imp_configuration_free(configuration *self, store *shared)
{
    const chart_def *def = self->def;
    for (uint32_t i = 0; i < def->history_count; i++) {
        imp_free(&shared->pool.allocator, self->histories[i].states,
                 record_size(def, def->histories[i]));
    }
    pool_give(&shared->pool, self->seats, block_size(def));
}

/* From the last, which is the last to be entered. */
static verdict verdict_of_regions(const configuration *self, const state_def *parallel)
{
    verdict all = HAS_SUCCEEDED;
    for (uint32_t i = parallel->initial_count; i-- > 0;) {
        if (!is_active(self, parallel->initial[i])) {
            return UNDECIDED;
        }
        verdict one = imp_verdict(self, parallel->initial[i]);
        if (one == HAS_FAILED) {
            return HAS_FAILED;
        }
        all = one == UNDECIDED ? UNDECIDED : all;
    }
    return all;
}

verdict imp_verdict(const configuration *self, uint32_t state)
{
    const state_def *asked = &self->def->states[state];
    verdict inner = UNDECIDED;
    if (!asked->is_atomic && asked->is_parallel) {
        inner = verdict_of_regions(self, asked);
    } else if (!asked->is_atomic && self->seats[asked->seat + 1].is_active) {
        const state_spec *child = self->def->states[self->seats[asked->seat + 1].state].spec;
        if (child->kind == STATE_FINAL) {
            inner = child->fails ? HAS_FAILED : HAS_SUCCEEDED;
        }
    }
    return inner != UNDECIDED ? inner : (verdict)self->seats[asked->seat].outcome;
}

void imp_session_init(session *self, chart *whole, const chart_def *def)
{
    *self = (session){.wake_at = IMPEL_NEVER};
    imp_configuration_init(&self->at, whole->store, def);
    put_on_agenda(whole, self);
}

void imp_session_start(stint *self)
{
    configuration *at = &self->session->at;
    self->session->has_started = true;
    self->chart->owner = self->host->mind->memory.owner;
    imp_start_model(self);
    at->seats[0].state = 0;
    imp_enter_within(self, 0);
}

void imp_session_stop(stint *self)
{
    for (uint32_t i = seat_count(self->session->at.def); i-- > 0;) {
        imp_leave_seat(self, i);
    }
}

void imp_session_clear(stint *self)
{
    session *ended = self->session;
    imp_drop_letters(self);
    take_off_agenda(self->chart, ended);
    imp_script_destroy(ended->script);
    imp_configuration_free(&ended->at, self->chart->store);
}

void imp_session_mark(const session *self, store *shared)
{
    imp_mark_letters(shared, &self->raised);
    if (self->current) {
        event_mark(shared, &self->current->event);
    }
    imp_mark_object(shared, (void *)self->address);
    LIST_FOR_EACH (invocation, each, &self->invocations, link) {
        imp_mark_object(shared, (void *)each->id);
        imp_mark_object(shared, (void *)each->arguments);
    }
}

bool imp_session_is_in(const session *self, const char *state)
{
    uint32_t found = chart_find_state(self->at.def, state);
    return found != NO_INDEX && found != 0 && is_active(&self->at, found);
}

void imp_tell_host(const stint *self, chart_news news)
{
    news.def = self->session->at.def;
    news.is_invoked = self->session->invoked_by != NULL;
    news.event = self->cause;
    self->host->calls->hear(self->host, &news);
}

string *imp_chart_vformat(chart *self, const char *format, va_list arguments)
{
    text words = {.allocator = &self->store->pool.allocator};
    imp_text_vprintf(&words, format, arguments);
    const char *bytes = imp_text_string(&words);
    string *made = imp_string_create(self->store, self->owner, bytes, strlen(bytes));
    imp_text_free(&words);
    return made;
}

string *imp_chart_format(chart *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    string *made = imp_chart_vformat(self, format, arguments);
    va_end(arguments);
    return made;
}
