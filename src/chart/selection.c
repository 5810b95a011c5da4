#include "chart/selection.h"

#include "chart/matching.h"
#include "chart/microstep.h"
#include "chart/model.h"

static void wake_by(session *self, impel_time due)
{
    self->wake_at = due < self->wake_at ? due : self->wake_at;
}

static bool is_due(const stint *self, const transition_def *tried)
{
    const configuration *at = &self->session->at;
    switch (tried->spec->trigger) {
    case TRIGGER_TIME:
        if (at->timers[tried->timer] > self->host->now) {
            wake_by(self->session, at->timers[tried->timer]);
            return false;
        }
        return true;
    case TRIGGER_SUCCESS:
        return imp_verdict(at, tried->source) == HAS_SUCCEEDED;
    case TRIGGER_FAILURE:
        return imp_verdict(at, tried->source) == HAS_FAILED;
    case TRIGGER_NONE:
        return true;
    case TRIGGER_EVENT:
        break;
    }
    return false;
}

/* What stands in its way before any test is run. */
static refusal standing_refusal(const configuration *at, const transition_def *tried,
                                impel_time now)
{
    for (uint32_t i = 0; i < tried->spec->joined.count; i++) {
        if (!is_active(at, tried->joined[i])) {
            return REFUSED_BY_STATE;
        }
    }
    bool is_cooling = tried->cooldown != NO_INDEX && at->cooldowns[tried->cooldown] > now;
    return is_cooling ? REFUSED_BY_COOLDOWN : NOT_REFUSED;
}

static bool holds(stint *self, const expression *guard)
{
    if (!guard) {
        return true;
    }
    if (!guard->code || self->cause) {
        return imp_model_for(self, guard)->holds(self, guard);
    }
    self->session->is_watching = self->chart->has_watches = true;
    return imp_routine_holds(self, guard->code, true);
}

static void tell_of_refusal(const stint *self, const transition_def *tried, refusal why)
{
    TELL(self, .kind = NEWS_GUARD_FAILED, .transition = tried, .refusal = why);
}

static void tell_of_event(const stint *self, bool is_taken)
{
    TELL(self, .kind = is_taken ? NEWS_EVENT_TAKEN : NEWS_EVENT_IGNORED);
    if (is_taken || self->cause->class == EVENT_EXTERNAL) {
        self->host->calls->record_event(self->host, self->cause, is_taken);
    }
}

static bool is_enabled(stint *self, const transition_def *tried)
{
    const configuration *at = &self->session->at;
    refusal why = standing_refusal(at, tried, self->host->now);
    if (why == NOT_REFUSED && !holds(self, tried->spec->guard)) {
        why = REFUSED_BY_GUARD;
    } else if (why == NOT_REFUSED && !holds(self, tried->spec->affordable)) {
        why = REFUSED_BY_COST;
    } else if (why == REFUSED_BY_COOLDOWN && !self->cause) {
        wake_by(self->session, at->cooldowns[tried->cooldown]);
    }
    if (why != NOT_REFUSED && (why != REFUSED_BY_STATE || self->cause)) {
        tell_of_refusal(self, tried, why);
    }
    return why == NOT_REFUSED;
}

static const transition_def *first_enabled(stint *self, const state_def *state,
                                           const chart_topic *awaited)
{
    for (uint32_t i = 0; (i = next_waiting(state, awaited, i)) != NO_INDEX; i++) {
        seat *searched = &self->session->at.seats[state->seat];
        searched->was_searched = true;
        const transition_def *tried = &state->transitions[i];
        if ((self->cause ? is_for(tried, self->host->mind->image, self->cause)
                         : is_due(self, tried)) &&
            (tried->is_free || is_enabled(self, tried))) {
            return tried;
        }
    }
    return NULL;
}

/* The first that is enabled, from an atomic state outwards. It stops at a state in which an earlier
 * search has tried any, as that has found whatever lies beyond. */
static const transition_def *search(stint *self, const state_def *state, const chart_topic *awaited)
{
    const configuration *at = &self->session->at;
    for (;; state = &at->def->states[state->parent]) {
        if (state->cues & awaited->cues) {
            if (state->seat >= awaited->seat && at->seats[state->seat].was_searched) {
                return NULL;
            }
            const transition_def *found = first_enabled(self, state, awaited);
            if (found) {
                return found;
            }
        }
        if (state->parent == NO_INDEX || !(state->outward_cues & awaited->cues)) {
            return NULL;
        }
    }
}

typedef struct selection {
    choice *choices;
    uint32_t count, cost_count;
    choice *latest; /* to have a domain, or NULL */
} selection;

/* Whether they would leave some state in common. `earlier` may be NULL. */
static bool conflicts(const chart_def *def, const choice *earlier, uint32_t domain)
{
    return earlier && def->states[earlier->domain].end > domain;
}

/* Of two that conflict, the earlier wins, unless the later leaves from inside its source. The
 * domains chosen so far are apart and in order, so only the last two can matter. */
static void choose(selection *self, const configuration *at, const transition_def *found)
{
    choice made = {found, found->recalls ? imp_recalled_domain(at, found) : found->domain,
                   self->latest};
    if (made.domain != NO_INDEX) {
        choice *rival = self->latest;
        if (conflicts(at->def, rival, made.domain)) {
            if (!state_holds(at->def, rival->transition->source, found->source) ||
                conflicts(at->def, rival->earlier, made.domain)) {
                return;
            }
            rival->transition = NULL;
            made.earlier = rival->earlier;
        }
        self->latest = &self->choices[self->count];
    }
    self->choices[self->count++] = made;
    self->cost_count += found->spec->affordable != NULL;
}

static void select_transitions(stint *self, const chart_topic *awaited, selection *made)
{
    const configuration *at = &self->session->at;
    for (uint32_t i = awaited->seat; i < awaited->seat_end;) {
        seat *each = &at->seats[i++];
        if (!each->is_active) {
            continue;
        }
        each->was_searched = false;
        const state_def *state = &at->def->states[each->state];
        if (!(state->family_cues & awaited->cues)) {
            i = state->next_seat;
        } else if (state->is_atomic) {
            const transition_def *found = search(self, state, awaited);
            if (found) {
                choose(made, at, found);
            }
            i = state->next_seat;
        }
    }
}

/* Several that have costs were each found affordable alone. All but the first therefore follow in
 * microsteps of their own, if they still are. */
static void take_in_instalments(stint *self, const selection *made)
{
    VEC(choice) postponed = {0};
    const impel_allocator *spare = &self->chart->store->pool.allocator;
    bool is_paying = false;
    for (choice *each = made->choices; each < made->choices + made->count; each++) {
        if (each->transition && each->transition->spec->affordable) {
            if (is_paying) {
                (void)VEC_PUSH(spare, &postponed, *each);
                each->transition = NULL;
            }
            is_paying = true;
        }
    }
    imp_take_transitions(self, made->choices, made->count);
    for (size_t i = 0; i < postponed.count; i++) {
        const transition_def *costly = postponed.items[i].transition;
        if (holds(self, costly->spec->affordable)) {
            imp_take_transitions(self, &postponed.items[i], 1);
        } else {
            tell_of_refusal(self, costly, REFUSED_BY_COST);
        }
    }
    VEC_FREE(spare, &postponed);
}

bool imp_try_microstep(stint *self, const chart_topic *awaited)
{
    enum { FEW = 16 };
    choice few[FEW];
    pool *spare = &self->chart->store->pool;
    size_t most = awaited && awaited->seat_end > 0 ? awaited->seat_end - awaited->seat : 0;
    selection made = {.choices = most <= FEW ? few : pool_take(spare, most * sizeof(choice))};
    if (awaited) {
        select_transitions(self, awaited, &made);
    }
    if (is_overdrawn(self)) {
        made.count = made.cost_count = 0; /* some guards were not tested */
    }
    if (self->cause) {
        tell_of_event(self, made.count > 0);
    }
    if (made.cost_count > 1) {
        take_in_instalments(self, &made);
    } else if (made.count > 0) {
        imp_take_transitions(self, made.choices, made.count);
    }
    if (most > FEW) {
        pool_give(spare, made.choices, most * sizeof(choice));
    }
    return made.count > 0;
}

/* A guard in another model is as false as it was. */
static bool gives_way(stint *self, const transition_def *tried)
{
    const transition_spec *spec = tried->spec;
    return (spec->guard || spec->affordable) && (!spec->guard || spec->guard->code) &&
           is_due(self, tried) &&
           standing_refusal(&self->session->at, tried, self->host->now) == NOT_REFUSED &&
           holds(self, spec->guard) && holds(self, spec->affordable);
}

bool imp_any_guard_gives_way(stint *self)
{
    const configuration *at = &self->session->at;
    for (const seat *each = at->seats; each < at->seats + seat_count(at->def); each++) {
        const state_def *state = each->is_active ? &at->def->states[each->state] : NULL;
        for (uint32_t i = 0; state && i < state->transition_count; i++) {
            if (gives_way(self, &state->transitions[i])) {
                return true;
            }
        }
    }
    return false;
}

static bool would_hold(chart_host *host, const expression *guard, const queued_event *offered)
{
    if (!guard || !guard->code) {
        return true;
    }
    host->vm->registers.items[0] = ref_cell(offered->declared);
    return host->calls->test(host, guard->code, false) == VM_TRUE;
}

static chart_forecast foresee(const configuration *at, chart_host *host,
                              const transition_def *tried, const queued_event *offered,
                              bool skips_guards)
{
    chart_forecast made = {standing_refusal(at, tried, host->now), tried, 0};
    if (made.refusal == REFUSED_BY_COOLDOWN) {
        made.ready_at = at->cooldowns[tried->cooldown];
    } else if (made.refusal != NOT_REFUSED) {
        return made;
    } else if (!skips_guards && !would_hold(host, tried->spec->guard, offered)) {
        made.refusal = REFUSED_BY_GUARD;
    } else if (!would_hold(host, tried->spec->affordable, offered)) {
        made.refusal = REFUSED_BY_COST;
    }
    return made;
}

chart_forecast imp_chart_forecast(const chart *self, chart_host *host, const queued_event *offered,
                                  bool skips_guards)
{
    const configuration *at = &self->top.at;
    const state_def *states = at->def->states;
    topic_line room;
    const chart_topic *awaited = topic_of(at->def, offered, &room);
    chart_forecast first = {.refusal = REFUSED_BY_STATE};
    if (!awaited) {
        return first;
    }
    for (uint32_t n = awaited->seat; n < awaited->seat_end; n++) {
        const seat *each = &at->seats[n];
        uint32_t state = each->is_active && states[each->state].is_atomic ? each->state : NO_INDEX;
        for (; state != NO_INDEX; state = states[state].parent) {
            for (uint32_t i = 0; (i = next_waiting(&states[state], awaited, i)) != NO_INDEX; i++) {
                const transition_def *tried = &states[state].transitions[i];
                if (!is_for(tried, host->mind->image, offered)) {
                    continue;
                }
                chart_forecast made = foresee(at, host, tried, offered, skips_guards);
                if (made.refusal == NOT_REFUSED) {
                    return made;
                }
                first = first.transition ? first : made;
            }
        }
    }
    return first;
}
