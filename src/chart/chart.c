/* The main loop, cut into steps so that it can stop when the budget runs out. */
#include "chart/enabling.h"
#include "chart/invocation.h"
#include "chart/letters.h"
#include "chart/matching.h"
#include "chart/microstep.h"
#include "chart/model.h"
#include "chart/replacement.h"
#include "chart/saving.h"
#include "chart/send.h"

chart *imp_chart_create(store *shared, const chart_def *def)
{
    chart *self = pool_take(&shared->pool, sizeof *self);
    *self = (chart){
        .store = shared, .running = &self->top, .place = def->spec->where, .owner = NO_MAKER};
    imp_session_init(&self->top, self, def);
    return self;
}

static inline stint begin_stint(chart *self, chart_host *host)
{
    stint begun = {.chart = self,
                   .host = host,
                   .output = host->output,
                   .is_curious = host->is_curious,
                   .told = {.head = {OUT_STATE, sizeof(out_state)}, .agent = host->agent}};
    switch_to(&begun, &self->top);
    return begun;
}

void imp_chart_destroy(chart *self, chart_host *host)
{
    stint last = begin_stint(self, host);
    imp_session_stop(&last);
    imp_session_clear(&last);
    while (self->waiting.first) {
        free_letter(self, take_letter(&self->waiting));
    }
    imp_table_free(&self->invoked, &self->store->pool.allocator);
    pool_give(&self->store->pool, self, sizeof *self);
}

static void forget_watches(stint *self)
{
    if (self->chart->has_watches) {
        self->chart->has_watches = false;
        self->host->calls->forget_watches(self->host);
    }
}

/* Has the running session react to its current event. */
static inline void react(stint *self, const chart_topic *awaited, bool is_external)
{
    session *reader = self->session;
    self->cause = &reader->current->event;
    if (reader->script) {
        imp_show_event_to_script(self);
    }
    if (is_external && reader->invocations.first) {
        imp_show_event_to_invocations(self);
    }
    if (!imp_try_microstep(self, awaited) && reader->current->where.line > 0) {
        imp_note_unheeded(self, reader->current);
    }
    self->cause = NULL;
    self->told.cause = NO_CAUSE;
}

static void read_letter(stint *self, letter *next, bool is_external)
{
    topic_line room;
    free_letter(self->chart, self->session->current);
    self->session->current = next;
    react(self, recent_topic_of(self->session->at.def, self->chart->store, &next->event, &room),
          is_external);
}

/* The sessions share their watches, so with more than one these add up until the next advance. */
static bool try_eventless(stint *self)
{
    self->session->wake_at = IMPEL_NEVER;
    self->session->is_watching = false;
    if (self->chart->invoked.count == 0) {
        forget_watches(self);
    }
    const chart_topic *eventless = self->session->at.def->eventless;
    return eventless && imp_try_microstep(self, eventless);
}

/* Takes one step of the running session's macrostep. False if that is over. */
static bool continue_macrostep(stint *self)
{
    session *running = self->session;
    const chart_def *next_def = running->invoked_by ? NULL : self->chart->next_def;
    if (!running->has_started) {
        imp_session_start(self);
    } else if (running->is_finished) {
        imp_finish_invoked(self);
    } else if (next_def) {
        self->chart->next_def = NULL;
        imp_change_form(self, next_def);
    } else if (try_eventless(self) || is_overdrawn(self)) {
        return true;
    } else if (running->raised.first) {
        read_letter(self, take_letter(&running->raised), false);
    } else if (running->must_invoke) {
        imp_start_invocations(self);
    } else {
        return false;
    }
    return true;
}

/* False if there is nothing to do. A delayed event waits for the queue to empty, so that those
 * which fell due before it can still cancel it. */
static bool take_step(stint *self)
{
    chart *whole = self->chart;
    self->overdraft = 0;
    while (whole->agenda.first) {
        switch_to(self, LIST_FIRST(&whole->agenda, session, agenda_link));
        if (continue_macrostep(self)) {
            return true;
        }
        take_off_agenda(whole, self->session);
    }
    letter *next = take_letter(&whole->waiting);
    if (!next) {
        return whole->delayed.first && imp_release_delayed(self);
    }
    session *reader = find_session(whole, next->session);
    if (reader) {
        switch_to(self, reader);
        put_on_agenda(whole, reader);
        read_letter(self, next, true);
    } else {
        free_letter(whole, next);
    }
    return true;
}

static void wake(stint *self, session *sleeper)
{
    if (sleeper->is_watching || sleeper->wake_at <= self->host->now) {
        put_on_agenda(self->chart, sleeper);
    }
}

static void catch_up(stint *self)
{
    chart *whole = self->chart;
    forget_watches(self);
    for (session *each = &whole->top; each; each = next_session(whole, each)) {
        wake(self, each);
    }
    /* A queue that never empties must not hold these up for ever. */
    while (whole->status == CHART_BUSY && imp_release_delayed(self)) {
    }
}

static void report_excess(stint *self)
{
    static const struct {
        int most;
        const char *what;
    } limits[] = {
        [EXCESS_WAITING] = {LIMIT_WAITING_EVENTS, "events wait in its queues"},
        [EXCESS_DELAYED] = {LIMIT_DELAYED_EVENTS, "of its events are delayed"},
        [EXCESS_OVERDRAFT] = {LIMIT_OVERDRAFT, "steps beyond the budget went on one microstep"}};
    chart *whole = self->chart;
    const string *words = imp_chart_format(whole, "the chart fails, as more than %d %s",
                                           limits[whole->excess].most, limits[whole->excess].what);
    self->host->calls->say(self->host, IMPEL_MESSAGE_LIMIT, whole->place, words->bytes);
}

/* False if the chart cannot go on to another. */
static inline bool pay_for_step(chart_host *host)
{
    if (*host->steps_left - 1 > host->reserve) {
        --*host->steps_left;
        return true;
    }
    return host->calls->spend(host, 1) && !host->calls->must_yield(host);
}

/* The status is CHART_AT_REST if nothing stands in the way of another. */
static inline chart_status end_step(stint *self)
{
    chart *whole = self->chart;
    if (is_overdrawn(self)) {
        report_excess(self);
        return CHART_FAILED;
    }
    bool may_go_on = pay_for_step(self->host);
    if (whole->top.is_finished) {
        return imp_verdict(&whole->top.at, 0) == HAS_FAILED ? CHART_FAILED : CHART_SUCCEEDED;
    }
    return may_go_on ? CHART_AT_REST : CHART_BUSY;
}

static chart_status run(stint *self)
{
    chart_status status = CHART_AT_REST;
    while (status == CHART_AT_REST) {
        if (self->chart->excess != NO_EXCESS) {
            report_excess(self);
            status = CHART_FAILED;
        } else if (take_step(self) || is_overdrawn(self)) {
            status = end_step(self);
        } else {
            break;
        }
    }
    switch_to(self, &self->chart->top);
    return status;
}

chart_status imp_chart_advance(chart *self, chart_host *host)
{
    if (self->status == CHART_AT_REST || self->status == CHART_BUSY) {
        stint turn = begin_stint(self, host);
        catch_up(&turn);
        self->status = (uint8_t)run(&turn);
    }
    return (chart_status)self->status;
}

static bool has_queued(const chart *self)
{
    return self->agenda.first || self->waiting.first || self->excess != NO_EXCESS;
}

/* Whether an advance would begin with the event that has just been posted. */
static bool is_receptive(const chart *self, impel_time now)
{
    return self->status == CHART_AT_REST && !has_queued(self) && !self->has_watches &&
           !self->children.first && self->top.wake_at > now && self->top.current;
}

static chart_status take_in_turn(chart *self, chart_host *host, const queued_event *given)
{
    if (!imp_chart_listens(self, given)) {
        return CHART_DEAF;
    }
    imp_chart_post(self, given);
    return imp_chart_advance(self, host);
}

/* The same for a chart that is receptive, without the queue or the agenda. Only a step
 * that leads to more can change whether it is. */
static inline chart_status take_at_once(stint *self, const queued_event *given, topic_line *room,
                                        bool *receptive)
{
    chart *whole = self->chart;
    const chart_def *def = whole->top.at.def;
    const chart_topic *awaited = recent_topic_of(def, whole->store, given, room);
    if (!awaited && !def->hears_all) {
        return CHART_DEAF;
    }
    self->overdraft = 0;
    write_letter(whole->top.current, given, 0);
    react(self, awaited, true);
    if (def->eventless || whole->top.must_invoke) {
        put_on_agenda(whole, &whole->top);
    }
    chart_status status = end_step(self);
    if (status == CHART_AT_REST && (has_queued(whole) || whole->delayed.first)) {
        status = run(self);
        *receptive = is_receptive(whole, self->host->now);
    }
    whole->status = (uint8_t)status;
    return status;
}

chart_status imp_chart_take(chart *self, chart_host *host, event_source *source)
{
    stint turn = begin_stint(self, host);
    topic_line room;
    chart_status latest = CHART_DEAF;
    bool receptive = is_receptive(self, host->now);
    do {
        chart_status status;
        if (receptive) {
            status = take_at_once(&turn, source->event, &room, &receptive);
        } else {
            status = take_in_turn(self, host, source->event);
            turn = begin_stint(self, host);
            receptive = is_receptive(self, host->now);
        }
        latest = status == CHART_DEAF ? latest : status;
        source->move_on(source, status);
    } while (source->event);
    return latest;
}

bool imp_chart_watch_again(chart *self, chart_host *host)
{
    stint turn = begin_stint(self, host);
    bool rests = !has_queued(self);
    for (session *each = &self->top; rests && each; each = next_session(self, each)) {
        switch_to(&turn, each);
        rests = !each->is_watching || !imp_any_guard_gives_way(&turn);
    }
    self->running = &self->top;
    return rests;
}

void imp_chart_post(chart *self, const queued_event *posted)
{
    if (self->excess == NO_EXCESS) {
        post_to(self, &self->top, posted);
    }
}

void imp_chart_raise(chart *self, wme *raised)
{
    if (self->excess == NO_EXCESS) {
        imp_raise_event(self, &(queued_event){.declared = raised, .class = EVENT_INTERNAL});
    }
}

/* NULL if none has it. */
static seat *seat_with(const configuration *at, uint64_t token)
{
    uint32_t count = seat_count(at->def);
    for (uint32_t i = 0; i < count; i++) {
        seat *each = &at->seats[(token % TOKEN_HINTS + i) % count];
        if (each->token == token) {
            return each;
        }
    }
    return NULL;
}

const step_def *imp_chart_body(const chart *self, uint64_t token)
{
    for (const session *each = &self->top; token && each; each = next_session(self, each)) {
        const seat *pursuer = seat_with(&each->at, token);
        if (pursuer) {
            return each->at.def->states[pursuer->state].spec->body;
        }
        LIST_FOR_EACH (invocation, call, &each->invocations, link) {
            if (call->token == token) {
                return call->spec->body;
            }
        }
    }
    return NULL;
}

static bool hear_outcome(chart *self, session *hearer, uint64_t token, bool succeeded)
{
    seat *pursuer = seat_with(&hearer->at, token);
    if (!pursuer) {
        return imp_hear_invoked_outcome(self, hearer, token, succeeded);
    }
    pursuer->token = 0;
    pursuer->outcome = succeeded ? HAS_SUCCEEDED : HAS_FAILED;
    put_on_agenda(self, hearer);
    return true;
}

void imp_chart_hear_outcome(chart *self, uint64_t token, bool succeeded)
{
    session *hearer = &self->top;
    while (hearer && !hear_outcome(self, hearer, token, succeeded)) {
        hearer = next_session(self, hearer);
    }
}

void imp_chart_replace(chart *self, const chart_def *def)
{
    if (self->top.has_started) {
        self->next_def = def == self->top.at.def ? NULL : def;
        put_on_agenda(self, &self->top);
    } else {
        imp_configuration_free(&self->top.at, self->store);
        imp_configuration_init(&self->top.at, self->store, def);
    }
}

void imp_chart_mark(const chart *self)
{
    imp_mark_letters(self->store, &self->waiting);
    imp_mark_letters(self->store, &self->delayed);
    for (const session *each = &self->top; each; each = next_session(self, each)) {
        imp_session_mark(each, self->store);
    }
}
