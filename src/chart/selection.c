#include "chart/selection.h"

#include "chart/microstep.h"
#include "chart/model.h"

/* An event, made ready to be compared with many filters. */
typedef struct offer {
    const char *name; /* NULL for no event */
    size_t length;
    const wme_type *type; /* NULL for a signal */
    wme_type *const *program_types;
    cue_set cues; /* of its name, and of its supertypes */
} offer;

static inline offer make_offer(const image *linked, const queued_event *offered)
{
    if (!offered->declared) {
        const string *name = offered->name;
        return (offer){name->bytes, name->length, NULL, linked->types, cue_of(name->bytes)};
    }
    const wme_type *type = offered->declared->type;
    offer made = {type->name, strlen(type->name), type, linked->types, 0};
    for (uint32_t i = 0; i <= type->depth; i++) {
        made.cues |= cue_of(type->lineage[i]->name);
    }
    return made;
}

static inline bool passes(const event_filter *filter, const offer *offered)
{
    if (filter->type != NO_INDEX) {
        const wme_type *wanted = offered->program_types[filter->type];
        return offered->type
                   ? type_is(offered->type, wanted)
                   : wanted->fields.slot_count == 0 && strcmp(wanted->name, offered->name) == 0;
    }
    size_t same = 0;
    size_t most = filter->length < offered->length ? filter->length : offered->length;
    while (same < most && filter->name[same] == offered->name[same]) {
        same++;
    }
    return same == filter->length &&
           (same == offered->length || same == 0 || offered->name[same] == '.');
}

bool imp_filter_matches(const event_filter *filter, const image *linked,
                        const queued_event *offered)
{
    offer made = make_offer(linked, offered);
    return passes(filter, &made);
}

static bool is_for(const transition_spec *spec, const offer *offered)
{
    for (uint32_t i = 0; i < spec->event_count; i++) {
        if (passes(&spec->events[i], offered)) {
            return true;
        }
    }
    return false;
}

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
    tell(self, (chart_news){.kind = NEWS_GUARD_FAILED, .transition = tried, .refusal = why});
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

/* The first that is enabled, from an atomic state outwards. It stops at a state that an earlier
 * search has been through, as that has found whatever lies beyond. */
static const transition_def *search(stint *self, const state_def *state, const offer *offered)
{
    const configuration *at = &self->session->at;
    while ((state->outward_cues & offered->cues) && !at->seats[state->seat].was_searched) {
        at->seats[state->seat].was_searched = true;
        uint32_t count = state->cues & offered->cues ? state->transition_count : 0;
        for (uint32_t i = 0; i < count; i++) {
            const transition_def *tried = &state->transitions[i];
            if ((offered->name ? is_for(tried->spec, offered) : is_due(self, tried)) &&
                is_enabled(self, tried)) {
                return tried;
            }
        }
        if (state->parent == NO_INDEX) {
            break;
        }
        state = &at->def->states[state->parent];
    }
    return NULL;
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
    choice made = {found, NO_INDEX, self->latest};
    if (found->spec->targets.count > 0) {
        made.domain = imp_domain_of(at, found);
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

static void select_transitions(stint *self, selection *made)
{
    const configuration *at = &self->session->at;
    offer offered = self->cause ? make_offer(self->host->mind->image, self->cause)
                                : (offer){.cues = EVENTLESS_CUE};
    const seat *end = at->seats + seat_count(at->def);
    for (seat *each = at->seats; each < end; each++) {
        each->was_searched = false;
        if (each->is_active && at->def->states[each->state].is_atomic) {
            const transition_def *found = search(self, &at->def->states[each->state], &offered);
            if (found) {
                choose(made, at, found);
            }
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

bool imp_try_microstep(stint *self)
{
    pool *spare = &self->chart->store->pool;
    size_t size = seat_count(self->session->at.def) * sizeof(choice);
    selection made = {.choices = pool_take(spare, size)};
    select_transitions(self, &made);
    if (is_overdrawn(self)) {
        made.count = made.cost_count = 0; /* some guards were not tested */
    }
    if (self->cause) {
        tell(self, (chart_news){.kind = made.count > 0 ? NEWS_EVENT_TAKEN : NEWS_EVENT_IGNORED});
    }
    if (made.cost_count > 1) {
        take_in_instalments(self, &made);
    } else if (made.count > 0) {
        imp_take_transitions(self, made.choices, made.count);
    }
    pool_give(spare, made.choices, size);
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
    offer sought = make_offer(host->mind->image, offered);
    chart_forecast first = {.refusal = REFUSED_BY_STATE};
    for (const seat *each = at->seats; each < at->seats + seat_count(at->def); each++) {
        uint32_t state = each->is_active && states[each->state].is_atomic ? each->state : NO_INDEX;
        for (; state != NO_INDEX; state = states[state].parent) {
            for (uint32_t i = 0; i < states[state].transition_count; i++) {
                const transition_def *tried = &states[state].transitions[i];
                if (!is_for(tried->spec, &sought)) {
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
