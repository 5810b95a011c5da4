/* A chart is loaded only into the form that it was saved from, so what does not fit is damage. */
#include "chart/saving.h"

#include "chart/invocation.h"
#include "chart/letters.h"
#include "chart/model.h"
#include "chart/send.h"
#include "script/saving.h"

#include <inttypes.h>

typedef struct chart_reader {
    loader *loader;
    stint turn; /* its session is the one that is being read */
} chart_reader;

static const datum *list_at(const chart_reader *self, const datum *map, const char *key)
{
    return imp_load_datum(self->loader, map, key, DATUM_LIST);
}

static string *string_at(loader *self, const datum *map, const char *key)
{
    return imp_load_string(self, imp_datum_at(map, key));
}

static impel_time time_at(const chart_reader *self, const datum *map, const char *key)
{
    return imp_load_integer(self->loader, map, key, 0, IMPEL_NEVER);
}

static void require(const chart_reader *self, bool holds, const char *fault)
{
    if (!holds) {
        imp_reject_save(self->loader, "the chart '%s' %s", self->turn.session->at.def->spec->name,
                        fault);
    }
}

/* The address of a session has its agent's id, which may now be another. */
static string *address_at(loader *self, const datum *map, const char *key)
{
    string *saved = string_at(self, map, key);
    if (!saved || self->replaces_world ||
        strncmp(saved->bytes, SESSION_PREFIX, strlen(SESSION_PREFIX)) != 0) {
        return saved;
    }
    const char *rest = saved->bytes + strlen(SESSION_PREFIX);
    uint64_t id = 0;
    for (; is_decimal_digit(*rest); rest++) {
        id = id * 10 + (uint64_t)(*rest - '0');
    }
    text moved = {.allocator = &self->scratch->allocator};
    imp_text_printf(&moved, SESSION_PREFIX "%" PRIu64 "%s",
                    id ? self->outside.agent(self->outside.user, id) : 0, rest);
    return id ? imp_string_create(self->store, NO_MAKER, moved.bytes.items, moved.bytes.count)
              : saved;
}

bool imp_load_event(loader *self, const datum *saved, queued_event *into)
{
    const datum *declared = imp_datum_at(saved, "event");
    const datum *words = imp_datum_at(saved, "text");
    *into = (queued_event){.declared = imp_load_wme(self, declared), .data_is_text = words != NULL};
    into->name = string_at(self, saved, "name");
    into->class = (uint8_t)imp_load_integer(self, saved, "class", 0, EVENT_PLATFORM);
    into->data =
        words ? imp_load_string(self, words) : imp_load_tagged(self, imp_datum_at(saved, "values"));
    into->send_id = string_at(self, saved, "send_id");
    into->invoke_id = string_at(self, saved, "invoke_id");
    into->origin = address_at(self, saved, "origin");
    if (!declared && !into->name) {
        imp_reject_save(self, "an event has no name");
    }
    return !declared || (into->declared && into->declared->type->is_event);
}

/* It is only for messages. An edit may have taken its file away. */
static location location_at(const chart_reader *self, const datum *map, const char *key)
{
    const datum *saved = imp_datum_at(map, key);
    location read = {.file = (uint32_t)imp_load_integer(self->loader, saved, "file", 0, INT32_MAX)};
    read.line = (uint32_t)imp_load_integer(self->loader, saved, "line", 0, INT32_MAX);
    read.column = (uint32_t)imp_load_integer(self->loader, saved, "column", 0, INT32_MAX);
    return read.file < self->loader->image->program->file_count
               ? read
               : self->turn.chart->top.at.def->spec->where;
}

/* NULL if its type is gone. */
static letter *read_letter(const chart_reader *self, const datum *saved, bool is_delayed)
{
    queued_event content;
    if (!saved || !imp_load_event(self->loader, saved, &content)) {
        return NULL;
    }
    letter *read = make_letter(self->turn.chart, &content,
                               (uint64_t)load_count(self->loader, saved, "session"));
    read->where = location_at(self, saved, "where");
    require(self,
            is_delayed || read->where.line == 0 ||
                (content.name && content.data && content.data_is_text),
            "has an error with no cause");
    return read;
}

static void read_queue(const chart_reader *self, const datum *map, const char *key, list *queue)
{
    FOR_EACH_DATUM (each, list_at(self, map, key)) {
        letter *read = read_letter(self, each, false);
        if (read) {
            list_append(queue, &read->event.link);
        }
    }
}

static void read_delayed(const chart_reader *self, const datum *saved)
{
    chart *whole = self->turn.chart;
    impel_time latest = 0;
    FOR_EACH_DATUM (each, list_at(self, saved, "delayed")) {
        letter *read = read_letter(self, each, true);
        require(self, read && find_session(whole, read->session), "delays an event of nobody's");
        read->due = latest = imp_load_integer(self->loader, each, "due", latest, IMPEL_NEVER);
        read->target = address_at(self->loader, each, "target");
        require(self, !read->target || strncmp(read->target->bytes, "#_", 2) == 0,
                "delays an event to no target");
        list_append(&whole->delayed, &read->event.link);
        whole->delayed_count++;
    }
}

static uint32_t state_at(const chart_reader *self, const datum *map, const char *key)
{
    uint32_t state =
        chart_find_state(self->turn.session->at.def, imp_load_name(self->loader, map, key));
    require(self, state != NO_INDEX, "lacks a state that is named");
    return state;
}

static void read_timers(const chart_reader *self, const datum *saved, const state_def *state)
{
    const datum *next = first_in(list_at(self, saved, "timers"));
    for (uint32_t i = 0; i < state->transition_count; i++) {
        if (state->transitions[i].timer != NO_INDEX) {
            require(self, next != NULL, "lacks a timer");
            self->turn.session->at.timers[state->transitions[i].timer] = time_at(self, next, NULL);
            next = next ? next->next : NULL;
        }
    }
}

/* States that exclude each other share a seat. */
static void read_seat(const chart_reader *self, const datum *saved)
{
    session *into = self->turn.session;
    uint32_t index = state_at(self, saved, "name");
    const state_def *state = &into->at.def->states[index];
    require(self,
            !state->is_history && !seat_of(&into->at, index)->is_active &&
                (index == 0 || is_active(&into->at, state->parent)),
            "is in states that cannot be active together");
    seat *taken = seat_of(&into->at, index);
    *taken = (seat){.state = index, .is_active = true};
    taken->entered = load_count(self->loader, saved, "entered");
    taken->token = state->spec->body ? imp_load_bits(self->loader, saved, "body") : 0;
    taken->must_invoke = imp_load_flag(self->loader, saved, "must_invoke");
    if (imp_load_flag(self->loader, saved, "succeeded")) {
        taken->outcome = HAS_SUCCEEDED;
    } else if (imp_load_flag(self->loader, saved, "failed")) {
        taken->outcome = HAS_FAILED;
    }
    read_timers(self, saved, state);
    into->has_started = true;
    into->is_finished |= state->spec->kind == STATE_FINAL && state->parent == 0;
}

static bool is_complete(const configuration *at)
{
    for (const seat *each = at->seats; each < at->seats + seat_count(at->def); each++) {
        const state_def *state = each->is_active ? &at->def->states[each->state] : NULL;
        if (state && !state->is_atomic && !each[1].is_active) {
            return false;
        }
        for (uint32_t i = 0; state && state->is_parallel && i < state->initial_count; i++) {
            if (!is_active(at, state->initial[i])) {
                return false;
            }
        }
    }
    return true;
}

/* Whether a state and those above it, up to `holder`, fit among the ones that have been seated. */
static bool can_seat(const chart_def *def, uint32_t *seated, uint32_t holder, uint32_t state)
{
    if (!state_holds(def, holder, state) || def->states[state].is_history) {
        return false;
    }
    for (; state != holder; state = def->states[state].parent) {
        uint32_t *sitter = &seated[def->states[state].seat - def->states[holder].seat];
        if (*sitter) {
            return *sitter == state;
        }
        *sitter = state;
    }
    return true;
}

static void read_history(const chart_reader *self, const datum *saved)
{
    configuration *at = &self->turn.session->at;
    uint32_t history = chart_find_state(at->def, saved->key);
    require(self, history != NO_INDEX && at->def->states[history].is_history, "lacks a history");
    at->histories[at->def->states[history].first_history].count = 0;
    uint32_t holder = at->def->states[history].parent;
    uint32_t room = at->def->states[holder].seat_end - at->def->states[holder].seat;
    uint32_t *seated = ARENA_ARRAY(self->loader->scratch, uint32_t, first_in(saved) ? room : 0);
    FOR_EACH_DATUM (each, list_at(self, saved, NULL)) {
        history_record *kept = imp_history_record(at, self->loader->store, history);
        uint32_t state = state_at(self, each, NULL);
        require(self, kept->count < room && can_seat(at->def, seated, holder, state),
                "remembers states that cannot be active together");
        kept->states[kept->count++] = state;
    }
}

static void read_configuration(const chart_reader *self, const datum *saved)
{
    configuration *at = &self->turn.session->at;
    FOR_EACH_DATUM (each, list_at(self, saved, "states")) {
        read_seat(self, each);
    }
    require(self, is_complete(at), "is in a state but in none of its parts");
    FOR_EACH_DATUM (each, imp_load_datum(self->loader, saved, "histories", DATUM_MAP)) {
        read_history(self, each);
    }
    const datum *next = first_in(list_at(self, saved, "cooldowns"));
    for (uint32_t i = 0; next && i < at->def->cooldown_count; i++, next = next->next) {
        at->cooldowns[i] = time_at(self, next, NULL);
    }
    FOR_EACH_DATUM (each, at->def->spec->binds_late ? list_at(self, saved, "bound") : NULL) {
        at->is_bound[state_at(self, each, NULL)] = true;
    }
}

static void read_child(const chart_reader *self, const datum *saved, invocation *caller)
{
    chart *whole = self->turn.chart;
    const invoke_spec *spec = caller->spec;
    int64_t choice =
        imp_load_integer(self->loader, saved, "choice", 0, (int64_t)spec->chart_count - 1);
    uint64_t serial =
        (uint64_t)imp_load_integer(self->loader, saved, "session", 1, (int64_t)whole->last_serial);
    require(self, !find_session(whole, serial) && caller->parent->depth < LIMIT_INVOCATION_DEPTH,
            "has invoked a chart that it cannot");
    imp_begin_child(whole, caller, spec->charts[choice].chart, serial);
}

static void read_invocation(const chart_reader *self, const datum *saved)
{
    chart *whole = self->turn.chart;
    session *parent = self->turn.session;
    invocation *read = pool_take(&whole->store->pool, sizeof *read);
    *read = (invocation){.parent = parent, .state = state_at(self, saved, "state")};
    const state_spec *state = parent->at.def->states[read->state].spec;
    int64_t index =
        imp_load_integer(self->loader, saved, "index", 0, (int64_t)state->invoke_count - 1);
    read->spec = &state->invokes[index];
    read->id = string_at(self->loader, saved, "id");
    read->arguments = string_at(self->loader, saved, "arguments");
    require(self,
            read->id && is_active(&parent->at, read->state) &&
                whole->invocation_count++ < LIMIT_INVOCATIONS,
            "has an invocation that it cannot");
    list_append(&parent->invocations, &read->link);
    if (read->spec->body) {
        read->token = imp_load_bits(self->loader, saved, "body");
    } else if (imp_datum_at(saved, "session")) {
        read_child(self, saved, read);
    }
}

static void read_session(chart_reader *self, const datum *saved)
{
    session *into = self->turn.session;
    read_configuration(self, saved);
    require(self, !into->is_finished || into->invoked_by, "has ended");
    if (!into->has_started) {
        return;
    }
    into->must_invoke = imp_load_flag(self->loader, saved, "must_invoke");
    into->is_watching = imp_load_flag(self->loader, saved, "watching");
    self->turn.chart->has_watches |= into->is_watching;
    into->wake_at = imp_datum_at(saved, "wake_at") ? time_at(self, saved, "wake_at") : IMPEL_NEVER;
    into->current = read_letter(self, imp_datum_at(saved, "current"), false);
    read_queue(self, saved, "raised", &into->raised);
    FOR_EACH_DATUM (each, list_at(self, saved, "invocations")) {
        read_invocation(self, each);
    }
    if (imp_load_flag(self->loader, saved, "addressed")) {
        (void)imp_session_address(&self->turn);
    }
    if (into->at.def->spec->model == MODEL_ECMASCRIPT) {
        imp_load_script(self->loader, imp_datum_at(saved, "script"),
                        imp_create_script(&self->turn));
    }
}

/* Each is made as its parent is read. They end up in the order of the save, which is by age. */
static void read_sessions(chart_reader *self, const datum *saved)
{
    chart *whole = self->turn.chart;
    int64_t least = 0;
    FOR_EACH_DATUM (each, list_at(self, saved, "sessions")) {
        int64_t serial = imp_load_integer(self->loader, each, "serial", least, LARGEST_SAVED);
        session *found = find_session(whole, (uint64_t)serial);
        require(self, found != NULL, "has a session that nothing has invoked");
        if (serial > 0) {
            list_remove(&whole->children, &found->link);
            list_append(&whole->children, &found->link);
        }
        self->turn.session = found;
        read_session(self, each);
        least = serial + 1;
    }
}

static void read_agenda(const chart_reader *self, const datum *saved)
{
    chart *whole = self->turn.chart;
    while (whole->agenda.first) {
        take_off_agenda(whole, LIST_FIRST(&whole->agenda, session, agenda_link));
    }
    FOR_EACH_DATUM (each, list_at(self, saved, "agenda")) {
        session *due = find_session(whole, (uint64_t)load_count(self->loader, each, NULL));
        require(self, due != NULL, "is busy with a session that it lacks");
        put_on_agenda(whole, due);
    }
    for (session *each = &whole->top; each; each = next_session(whole, each)) {
        require(self, each->is_on_agenda || (each->has_started && !each->is_finished),
                "has a session that is stuck");
    }
}

const chart_def *imp_load_form(loader *self, const datum *saved, const chart_def *def)
{
    const program *source = self->image->program;
    uint64_t fingerprint = imp_load_bits(self, saved, "form");
    const chart_def *form = def;
    for (uint32_t i = 0; form->original != def->original || form->fingerprint != fingerprint; i++) {
        if (i == source->chart_count) {
            return NULL;
        }
        form = source->charts[i];
    }
    return form;
}

chart *imp_load_chart(loader *self, const datum *saved, const chart_def *def, chart_host *host)
{
    const chart_def *form = imp_load_form(self, saved, def);
    if (!form) {
        return NULL;
    }
    chart *read = imp_chart_create(self->store, form);
    chart_reader reader = {self, {.chart = read, .host = host, .session = &read->top}};
    read->owner = host->mind->memory.owner;
    read->last_serial = (uint64_t)load_count(self, saved, "serial");
    read->status = imp_load_flag(self, saved, "busy") ? CHART_BUSY : CHART_AT_REST;
    read->excess = (uint8_t)imp_load_integer(self, saved, "excess", 0, EXCESS_OVERDRAFT);
    read->place = location_at(&reader, saved, "place");
    read->complained = location_at(&reader, saved, "complained");
    read_sessions(&reader, saved);
    read_agenda(&reader, saved);
    read_queue(&reader, saved, "waiting", &read->waiting);
    read_delayed(&reader, saved);
    if (form != def) {
        imp_chart_replace(read, def);
    }
    return read;
}
